package org.gamelan.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.Program;
import org.gamelan.launcher.place.Hosts;
import org.gamelan.launcher.place.Slots;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that each program of a job has for itself. */
final class ProgramOptions {
  @Option(
      names = {"-n", "-np", "--np", "--n", "-c"},
      paramLabel = "N",
      description =
          "How many ranks run the program. Default: one per slot of the hosts, or per core.")
  private @Nullable Integer ranks;

  @Option(
      names = {"--wdir", "-wdir", "-wd", "--wd"},
      paramLabel = "FOLDER",
      description = "The ranks' working directory.")
  private String directory = "";

  @Option(
      names = {"-H", "--host", "-host", "-hosts", "--hosts"},
      paramLabel = "HOST[:SLOTS],...",
      description = "The hosts to run on. Default: those of the Slurm allocation, or this one.")
  private List<String> hostLists = new ArrayList<>();

  @Option(
      names = {"--hostfile", "-hostfile", "--machinefile", "-machinefile", "-machinesfile", "-f"},
      paramLabel = "FILE",
      description = "The same, with a host on each line.")
  private @Nullable String hostFile;

  @Option(
      names = "-x",
      paramLabel = "NAME[=VALUE]",
      description = "Sets an environment variable. Before the first program, it does so for all.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = {"-env", "-genv"},
      arity = "2",
      hidden = true)
  private List<String> namesAndValues = new ArrayList<>();

  @Option(
      names = {"-iface", "--iface"},
      hidden = true)
  void useInterface(String name) {
    Collections.addAll(namesAndValues, Setting.INTERFACES.variable(), name);
  }

  /** The number of ranks that was asked for. */
  OptionalInt ranks() {
    if (ranks != null && ranks < 1) {
      throw LaunchException.usage("-n is " + ranks + ", but a program needs at least 1 rank.");
    }
    return ranks == null ? OptionalInt.empty() : OptionalInt.of(ranks);
  }

  void setRanks(int count) {
    ranks = count;
  }

  boolean namesHosts() {
    return hostFile != null || !hostLists.isEmpty();
  }

  void setHostFile(@Nullable String file) {
    hostFile = file;
  }

  /**
   * The program that runs the words.
   *
   * @param shared the variables of the job's first program
   */
  Program program(
      List<String> jvmOptions, List<String> words, int count, Map<String, String> shared) {
    return new Program(
        count, jvmOptions, words, Path.of(directory).toAbsolutePath(), environment(shared));
  }

  /** The hosts that were named. A list wins over a file. */
  Optional<Slots> hosts() {
    if (!hostLists.isEmpty()) {
      return Optional.of(Hosts.ofList(String.join(",", hostLists)));
    }
    return Optional.ofNullable(hostFile).map(file -> Hosts.ofFile(Path.of(file)));
  }

  /** A name alone stands for the launcher's value, which other hosts then get in any case. */
  private Map<String, String> environment(Map<String, String> shared) {
    var environment = new HashMap<>(shared);
    var settings = new ArrayList<>(variables);
    for (int i = 0; i < namesAndValues.size(); i += 2) {
      settings.add(namesAndValues.get(i) + "=" + namesAndValues.get(i + 1));
    }
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      if (equals == 0) {
        throw LaunchException.usage("-x " + setting + " has no name. Write -x NAME=VALUE.");
      } else if (equals > 0) {
        environment.put(setting.substring(0, equals), setting.substring(equals + 1));
      } else {
        Optional.ofNullable(System.getenv(setting))
            .ifPresent(value -> environment.put(setting, value));
      }
    }
    return environment;
  }
}
