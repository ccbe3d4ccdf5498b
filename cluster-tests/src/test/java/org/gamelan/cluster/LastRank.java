package org.gamelan.cluster;

import java.io.IOException;
import java.time.Duration;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.settings.Setting;

/** A job whose last rank does what the argument says, while the others wait for it. */
final class LastRank {
  private LastRank() {}

  public static void main(String[] arguments) throws InterruptedException, IOException {
    Mpi mpi = Mpi.start();
    Communicator world = mpi.world();
    world.barrier();
    if (world.rank() == world.size() - 1) {
      switch (arguments[0]) {
        case "throw" -> throw new IllegalStateException("out of tune");
        case "exit" -> System.exit(0);
        case "abort" -> world.abort(7, "enough");
        case "deadlock" -> world.receive(new int[1], 0, 0);
        case "cores" ->
            IO.println(Setting.CORES.count().orElse(Runtime.getRuntime().availableProcessors()));
        case "size" -> IO.println("size " + world.size());
        case "child" -> runChild();
        default -> {
          IO.println("asleep");
          Thread.sleep(Duration.ofMinutes(5));
        }
      }
    }
    world.barrier();
    mpi.close();
  }

  private static void runChild() throws InterruptedException, IOException {
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    new ProcessBuilder(
            java,
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classPath,
            LastRank.class.getName(),
            "size")
        .inheritIO()
        .start()
        .waitFor();
  }
}
