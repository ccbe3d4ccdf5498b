package mpi;

import java.util.Arrays;
import java.util.Set;
import org.gamelan.Mpi;
import org.gamelan.dialect.Lifetime;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;

/** This process's MPI, from each {@code MPI.Init} to the next {@code MPI.Finalize}. */
final class World {
  private static final Set<String> DEVICES =
      Set.of("smpdev", "niodev", "hybdev", "mxdev", "native");

  static final Lifetime<Mpi> LIFETIME =
      new Lifetime<>(DialectErrors::notStarted, DialectErrors::finished);

  private World() {}

  /** Does nothing if MPI is running. */
  static synchronized void start() {
    if (LIFETIME.isRunning()) {
      return;
    } else if (!Mpi.isLaunched()) {
      throw DialectErrors.noLauncher();
    }
    Mpi mpi = Mpi.start();
    mpi.allowShortText();
    MPI.COMM_WORLD.attach(mpi.world());
    MPI.COMM_SELF.attach(mpi.self());
    LIFETIME.begin(mpi, mpi.world().rank());
  }

  static synchronized void finish() {
    LIFETIME.end(Mpi::closeTogether, Errors.caller());
  }

  /** The arguments after those that a launcher put first. Their values are never used. */
  static String[] userArguments(String @Nullable [] args) {
    String[] all = args == null ? new String[0] : args;
    boolean led = all.length >= 3 && DEVICES.contains(String.valueOf(all[2])) && isNumber(all[0]);
    int leading =
        !led || !Setting.MPJ_ARGUMENTS.isOn()
            ? 0
            : all[2].equals("hybdev") && all.length >= 8 ? 8 : 3;
    return Arrays.copyOfRange(all, leading, all.length);
  }

  private static boolean isNumber(String word) {
    return !word.isEmpty() && Character.isDigit(word.charAt(0));
  }

  static Mpi mpi() {
    return LIFETIME.get();
  }
}
