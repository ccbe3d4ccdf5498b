package org.gamelan.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.gamelan.system.Command;

/** The programs that the tests run, as plain {@code java} commands. */
final class Programs {
  private static final Path LIB = Command.ROOT.resolve("lib");

  /** Constants of the examples, with values that keep the tests short. */
  private static final Map<String, Integer> SIZES =
      Map.of("STEPS", 40, "UNKNOWNS", 200, "KEYS_PER_RANK", 20_000, "NUMBERS_PER_PIECE", 100);

  private static final List<String> QUICK_AND_QUIET =
      List.of(
          "--enable-native-access=ALL-UNNAMED",
          "-XX:-UsePerfData",
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC");

  private final Path examples;
  private final Path mpj;

  /** Compiles small copies of the examples, and the MPJ program into the folder. */
  Programs(Path folder) {
    examples = folder.resolve("examples");
    mpj = folder.resolve("mpj");
    Command compiler = Command.bin("mpijavac", "-d", examples);
    ExampleTour.NAMES.forEach(name -> compiler.with(smallCopy(name + ".java", folder)));
    compiler.run().succeeded();
    Command.of(tool("javac"), "-d", mpj, "-cp", LIB.resolve("mpj.jar"), "src/test/mpj/MpjSum.java")
        .run()
        .succeeded();
  }

  private static Path smallCopy(String file, Path folder) {
    try {
      String text = Files.readString(Command.ROOT.resolve("examples").resolve(file));
      for (var size : SIZES.entrySet()) {
        text = text.replaceFirst("(int " + size.getKey() + " = )[\\d_]+", "$1" + size.getValue());
      }
      return Files.writeString(folder.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A class of these tests. It finds the examples, and Open MPI's API. */
  Object[] java(Class<?> main, Object... arguments) {
    var location = Programs.class.getProtectionDomain().getCodeSource().getLocation();
    Path tests = Path.of(URI.create(location.toString()));
    return java(
        QUICK_AND_QUIET,
        List.of(LIB.resolve("mpi.jar"), tests, examples),
        main.getName(),
        arguments);
  }

  /** The program in MPJ Express's API, with no option at all. It prints a sum and its arguments. */
  Object[] mpjSum(Object... arguments) {
    return java(List.of(), List.of(LIB.resolve("mpj.jar"), mpj), "MpjSum", arguments);
  }

  Path mpjClasses() {
    return mpj;
  }

  private static Object[] java(
      List<String> options, List<Path> classPath, String main, Object... arguments) {
    String path =
        LIB.resolve("gamelan.jar")
            + classPath.stream().map(entry -> ":" + entry).collect(Collectors.joining());
    var words = new ArrayList<Object>(List.of(tool("java"), "-cp", path));
    words.addAll(options);
    words.add(main);
    Collections.addAll(words, arguments);
    return words.toArray();
  }

  private static Path tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }
}
