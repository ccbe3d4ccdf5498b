package org.gamelan.launcher.jvm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.lang.model.SourceVersion;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;

/** Works out what the first word of a program is, and the command that runs it as a rank. */
public final class RankCommands {
  private static final List<String> EXECUTABLE_ENDINGS =
      Platform.WINDOWS ? List.of(".exe", ".cmd", ".bat", "") : List.of("");

  private final Installation installation;
  private final Dialect dialect;
  private final HostShare share;

  /** Commands for a host on which the given number of ranks run. */
  public RankCommands(Installation installation, Dialect dialect, int ranksOnHost) {
    this.installation = installation;
    this.dialect = dialect;
    share = new HostShare(ranksOnHost, Runtime.getRuntime().availableProcessors());
  }

  /**
   * The command for a program's words.
   *
   * @param jvmOptions options for {@code java} that stood before the program
   * @param directory where its ranks run
   * @param variables what its ranks get on top of the launcher's environment
   * @param classes a folder to make if there is a source file to compile
   */
  public RankCommand resolve(
      List<String> jvmOptions,
      List<String> words,
      Path directory,
      Map<String, String> variables,
      Path classes)
      throws IOException {
    Map<String, String> environment =
        Platform.WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new HashMap<>();
    environment.putAll(System.getenv());
    environment.putAll(variables);
    String first = words.getFirst();
    var rest = new ArrayList<>(words.subList(1, words.size()));
    Jdk jdk = Jdk.own();
    if (first.endsWith(".java")) {
      rest.addFirst(first);
    } else if (first.endsWith(".jar")) {
      rest.addAll(0, List.of("-jar", first));
    } else if (!first.equals("java")) {
      Optional<Path> executable = findExecutable(first, directory, environment);
      if (executable.isEmpty()) {
        rest.addFirst(className(first));
      } else if (executable.get().endsWith(Platform.executable("java"))) {
        jdk = Jdk.at(executable.get());
      } else if (!jvmOptions.isEmpty()) {
        throw LaunchException.usage(
            jvmOptions.getFirst() + " is an option of java, but " + first + " is no Java program.");
      } else {
        rest.addFirst(executable.get().toString());
        return new RankCommand(rest, false, Optional::empty);
      }
    }
    rest.addAll(0, jvmOptions);
    var command = new JavaCommand(installation, dialect, rest, directory, environment);
    return new RankCommand(command.build(jdk, share, classes), true, command::advice);
  }

  /** The file that a word runs as a command, if any. */
  public static Optional<Path> findExecutable(
      String word, Path directory, Map<String, String> environment) {
    if (Files.isRegularFile(directory.resolve(word + ".class"))) {
      return Optional.empty();
    }
    var places = new ArrayList<String>();
    if (!word.contains("/") && !word.contains(File.separator)) {
      places.addAll(List.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)));
    }
    places.add("");
    places.add(System.getProperty("user.dir"));
    for (String place : places) {
      for (String ending : EXECUTABLE_ENDINGS) {
        Path file = directory.resolve(place.replace("\"", "")).resolve(word + ending);
        if (Files.isRegularFile(file) && Files.isExecutable(file)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }

  private static String className(String word) {
    String name = word.endsWith(".class") ? word.substring(0, word.lastIndexOf('.')) : word;
    if (SourceVersion.isName(name)) {
      return name;
    }
    throw new LaunchException(
        LaunchException.NOT_FOUND,
        Files.isRegularFile(Path.of(word))
            ? word + " is not executable. For a script, run: chmod +x " + word
            : "there is no command \"" + word + "\", and it is not the name of a Java class.");
  }
}
