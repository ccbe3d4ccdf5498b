package org.gamelan.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.jvm.OwnCommand;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program that was started with {@code -Dgamelan.np} into the launcher of its own ranks.
 */
public final class SelfLaunch {
  private SelfLaunch() {}

  /**
   * Runs this process's command as a job, and returns its status. The library calls it by name.
   *
   * @param lib null if the program brings the launcher along
   */
  public static int run(@Nullable Path lib, int ranks, boolean isMpj) throws InterruptedException {
    return Main.guarded(
        "Gamelan",
        printer -> {
          var line = new ArrayList<>(List.of("-np", Integer.toString(ranks)));
          OwnCommand own = OwnCommand.current();
          var options = new ArrayList<>(own.options());
          options.removeIf(Mpjrun::isIdeAgent);
          if (options.removeIf(SelfLaunch::isDebugger)) {
            printer.accept("the debugger stays with this process, and will not stop in the ranks.");
          }
          line.addAll(options);
          line.add("--");
          printer.accept(
              "gamelan.np is " + ranks + ", so each rank now runs main from its beginning.");
          if (!isMpj) {
            line.add("java");
          }
          line.addAll(own.program());
          return Main.runJob(
              isMpj ? Mpjrun.parse(line, Set.of(), printer) : Mpiexec.parseOne(line, printer),
              lib == null ? Installation.embedded() : new Installation(lib));
        });
  }

  /** A debugger's port takes one process. */
  private static boolean isDebugger(String option) {
    return option.startsWith("-agentlib:jdwp")
        || option.startsWith("-Xrunjdwp")
        || (option.startsWith("-javaagent:") && option.contains("debugger-agent"))
        || (option.startsWith("-javaagent:") && option.contains("javaagent-shaded"));
  }
}
