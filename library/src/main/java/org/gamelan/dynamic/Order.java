package org.gamelan.dynamic;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gamelan.info.Info;
import org.gamelan.settings.Setting;

/**
 * One program that a user wants spawned.
 *
 * @param ranks {@code maxprocs}
 * @param words what to run, and its arguments
 */
public record Order(int ranks, List<String> words, Info hints) {
  private static final String RANGE = "\\s*(-?\\d{1,9})(?::(-?\\d{1,9})(?::(-?\\d{1,9}))?)?\\s*";
  private static final String NAME = "[A-Za-z_]\\w*";

  /** How many ranks start: the most that the hint "soft" allows. */
  public int ranksToStart() {
    if (ranks < 0) {
      throw DynamicErrors.badRequest(ranks + " ranks were asked for. Give 1 or more.");
    }
    String soft = hints.get("soft").orElse(null);
    return soft == null
        ? ranks
        : Arrays.stream(soft.split(",", -1)).mapToInt(this::largestIn).max().orElseThrow();
  }

  /** The largest count that a range such as 2:10:2 allows, or 0. */
  private int largestIn(String range) {
    Matcher parts = Pattern.compile(RANGE).matcher(range);
    if (parts.matches()) {
      long first = Long.parseLong(parts.group(1));
      long last = parts.group(2) == null ? first : Long.parseLong(parts.group(2));
      long step = parts.group(3) == null ? 1 : Long.parseLong(parts.group(3));
      if (step != 0 && (last - first) * step >= 0) {
        long top = Math.min(ranks, Math.max(first, last));
        long largest = top - Math.floorMod(top - first, Math.abs(step));
        return (int) (largest < Math.min(first, last) ? 0 : Math.max(0, largest));
      }
    }
    throw DynamicErrors.badHint("soft", range, "counts and ranges, such as 1,2:10:2");
  }

  /** With paths made absolute, and all that the program inherits from this process. */
  SpawnRequest.Part resolve(int index) {
    if (words.getFirst().isEmpty()) {
      throw DynamicErrors.badRequest("the program's name is empty.");
    } else if (Stream.concat(words.stream(), hints.toMap().values().stream())
        .anyMatch(word -> word.contains("\0"))) {
      throw DynamicErrors.badRequest("a command, an argument or a hint holds the character NUL.");
    }
    try {
      Path directory = Path.of(hints.get("wdir").orElse("")).toAbsolutePath();
      List<String> path = absolute(hints.get("path").orElse(""));
      var classPath = new LinkedHashSet<>(path);
      classPath.addAll(absolute(System.getProperty("jdk.module.path", "")));
      String own = System.getProperty("java.class.path", "");
      classPath.addAll(absolute(own.isEmpty() ? "." : own));
      var command = new ArrayList<>(words);
      command.set(0, locate(words.getFirst(), directory, classPath));
      return new SpawnRequest.Part(
          ranksToStart(),
          command,
          directory.toString(),
          hints.get("host").orElse(""),
          hints.get("hostfile").map(file -> Path.of(file).toAbsolutePath().toString()).orElse(""),
          environment(index, path, classPath));
    } catch (InvalidPathException e) {
      throw DynamicErrors.badRequest(e.getMessage() + ".");
    }
  }

  private static List<String> absolute(String path) {
    return path.isEmpty()
        ? List.of()
        : Stream.of(path.split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().normalize().toString())
            .toList();
  }

  /** A file may also lie where this process runs, or beside its classes or source. */
  private static String locate(String program, Path directory, Set<String> classPath) {
    if (program.endsWith(".java") || program.endsWith(".jar") || program.contains("/")) {
      var places = new ArrayList<>(List.of(directory, Path.of("").toAbsolutePath()));
      classPath.forEach(entry -> places.add(Path.of(entry)));
      sourceFile().ifPresent(file -> places.add(file.resolveSibling("")));
      for (Path place : places) {
        if (Files.isRegularFile(place.resolve(program))) {
          return place.resolve(program).toString();
        }
      }
    }
    return program;
  }

  /** The source file that plain {@code java} has compiled into this process's memory, if any. */
  private static Optional<Path> sourceFile() {
    return Optional.ofNullable(System.getProperty("jdk.launcher.sourcefile"))
        .map(file -> Path.of(file).toAbsolutePath());
  }

  /** What to run for a main class. One that exists only in memory is compiled again. */
  public static String programOf(Class<?> main) {
    ClassLoader loader = main.getClassLoader();
    if (loader == null
        || !loader.getClass().getName().startsWith("com.sun.tools.javac.launcher.")) {
      return main.getName();
    } else if (main.getEnclosingClass() != null) {
      throw DynamicErrors.cannotSpawn(
          main.getName()
              + " is a nested class in a source file that java runs, so no other process can load it. Start the program with mpiexec, or give that class a file of its own.");
    }
    return main.getName().replace('.', '/') + ".java";
  }

  private Map<String, String> environment(int index, List<String> path, Set<String> classPath) {
    var environment = new HashMap<String, String>();
    for (Setting setting : Setting.all()) {
      if (setting.origin() == Setting.Origin.PROPERTY && setting != Setting.NP) {
        environment.put(setting.variable(), setting.value());
      }
    }
    environment.put("CLASSPATH", String.join(File.pathSeparator, classPath));
    if (!path.isEmpty()) {
      environment.put(
          "PATH",
          String.join(File.pathSeparator, path)
              + File.pathSeparator
              + System.getenv().getOrDefault("PATH", ""));
    }
    for (String line : hints.get("env").orElse("").lines().toList()) {
      String[] pair = line.split("=", 2);
      if (pair.length < 2 || !pair[0].matches(NAME)) {
        throw DynamicErrors.badHint("env", line, "NAME=VALUE on each line");
      }
      environment.put(pair[0], pair[1]);
    }
    String number = hints.get("appnum").orElse(Integer.toString(index));
    if (!number.matches("\\d{1,9}")) {
      throw DynamicErrors.badHint("appnum", number, "a number from 0");
    }
    environment.put(Spawner.PROGRAM_VARIABLE, number);
    return environment;
  }
}
