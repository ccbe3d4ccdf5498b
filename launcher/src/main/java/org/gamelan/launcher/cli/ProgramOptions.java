package org.gamelan.launcher.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.Program;
import org.gamelan.launcher.place.Hosts;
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
      description = "The hosts to run on. Each must be this machine.")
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

  int ranks(int defaultRanks) {
    return ranks == null ? defaultRanks : ranks;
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
   * @param defaultRanks its size, unless an option gives one
   * @param shared the variables of the job's first program
   */
  Program program(
      List<String> jvmOptions, List<String> words, int defaultRanks, Map<String, String> shared) {
    int count = ranks(defaultRanks);
    if (count < 1) {
      throw LaunchException.usage("-n is " + count + ", but a program needs at least 1 rank.");
    }
    Path folder = Path.of(directory).toAbsolutePath();
    if (!Files.isDirectory(folder)) {
      throw LaunchException.usage("--wdir names " + folder + ", which is not a folder.");
    }
    return new Program(count, jvmOptions, words, folder, environment(shared));
  }

  /** How many ranks the named hosts are meant for. A list chooses among the hosts of a file. */
  OptionalInt slots() {
    int cores = Runtime.getRuntime().availableProcessors();
    if (!hostLists.isEmpty()) {
      return OptionalInt.of(Hosts.ofList(String.join(",", hostLists)).slotsOnThisMachine(cores));
    }
    return hostFile == null
        ? OptionalInt.empty()
        : OptionalInt.of(Hosts.ofFile(Path.of(hostFile)).slotsOnThisMachine(cores));
  }

  /** A name alone needs no work, since ranks inherit the launcher's environment. */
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
      }
    }
    return environment;
  }
}
