package org.gamelan.launcher.remote;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.gamelan.launcher.Platform;
import org.gamelan.launcher.jvm.ArgumentFile;
import org.gamelan.launcher.place.Host;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;

/**
 * The command that gives a shell on another host. What it runs there is always plain {@code
 * /bin/sh}, which reads its script from standard input, so no login shell ever parses a path.
 *
 * @param words the command and the user's options for it
 * @param outlivesCtrlC whether it ignores the SIGINT that a terminal sends to the whole job
 */
public record RemoteShell(List<String> words, boolean outlivesCtrlC) {
  /** One task that shares all that the job has on its node. */
  private static final List<String> STEP =
      List.of(
          "--nodes=1",
          "--ntasks=1",
          "--ntasks-per-node=1",
          "--overlap",
          "--whole",
          "--cpu-bind=none",
          "--mpi=none",
          "--export=ALL",
          "--chdir=/",
          "--input=all",
          "--job-name=gamelan");

  /** These shape the user's own steps, and would narrow or garble that one. */
  private static final Pattern STEP_VARIABLES =
      Pattern.compile(
          "(SLURM|SRUN)_(CPUS_PER_TASK|TRES_PER_TASK|CPU_BIND.*|EXACT|EXCLUSIVE|HOSTFILE"
              + "|DISTRIBUTION|LABELIO|UNBUFFEREDIO|STD.*MODE|OUTPUT|ERROR|INPUT)");

  /** The command that an option names, or else the setting, or else the usual one. */
  public static RemoteShell choose(@Nullable String option, boolean inAllocation) {
    List<String> words = ArgumentFile.split(option != null ? option : Setting.REMOTE_SHELL.value());
    return new RemoteShell(words.isEmpty() ? List.of(inAllocation ? "srun" : "ssh") : words, false);
  }

  /** The same command, for a job whose hosts have something to send after Ctrl-C. */
  public RemoteShell outlivingCtrlC() {
    return new RemoteShell(words, !Platform.WINDOWS);
  }

  /** The command's name, without its folder. */
  public String name() {
    return new File(words.getFirst()).getName();
  }

  public boolean isSrun() {
    return name().equals("srun");
  }

  /** The user's options come first, since ssh keeps the first value that it is given. */
  ProcessBuilder command(Host host, Duration patience) {
    var command = new ArrayList<>(words);
    if (isSrun()) {
      command.addAll(STEP);
      command.add("--nodelist=" + host.name());
    } else {
      if (name().equals("ssh")) {
        Collections.addAll(command, "-T", "-x", "-o", "BatchMode=yes");
        Collections.addAll(command, "-o", "ConnectTimeout=" + Math.max(1, patience.toSeconds()));
      }
      command.addAll(address(host));
    }
    command.add("/bin/sh");
    if (outlivesCtrlC) {
      command.addAll(0, List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
    }
    var builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(STEP_VARIABLES.asMatchPredicate());
    return builder;
  }

  /** A command by which the user can try the same login. */
  String trial(Host host) {
    var command = new ArrayList<>(words);
    command.addAll(isSrun() ? List.of("-N1", "-n1", "-w", host.name()) : address(host));
    return String.join(" ", command) + " true";
  }

  private static List<String> address(Host host) {
    var words = new ArrayList<String>();
    if (!host.user().isEmpty()) {
      Collections.addAll(words, "-l", host.user());
    }
    if (host.port() > 0) {
      Collections.addAll(words, "-p", Integer.toString(host.port()));
    }
    words.add(host.name());
    return words;
  }
}
