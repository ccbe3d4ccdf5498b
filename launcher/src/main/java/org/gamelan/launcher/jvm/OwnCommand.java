package org.gamelan.launcher.jvm;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;

/**
 * The {@code java} command that started this process.
 *
 * @param options the JVM's options, with its paths
 * @param program what it runs, and the arguments
 */
public record OwnCommand(List<String> options, List<String> program) {
  /** Reads it from the system, which keeps the words apart; only Windows does not. */
  public static OwnCommand current() throws IOException {
    List<String> words = Platform.LINUX ? fromProc() : fromJdk();
    JavaLine line = JavaLine.parse(words, Path.of(""));
    if (line.kind() == JavaLine.Kind.NOTHING) {
      throw new LaunchException(
          1, "gamelan.np needs a program that the java command started. Use mpiexec.");
    }
    var options = new ArrayList<>(line.options().others());
    options.addAll(
        List.of("-cp", ToolOptions.join(List.of(), line.options().classPath(System.getenv()))));
    if (!line.options().modulePath().isEmpty()) {
      options.addAll(
          List.of("--module-path", ToolOptions.join(List.of(), line.options().modulePath())));
    }
    if (line.kind() == JavaLine.Kind.JAR || line.kind() == JavaLine.Kind.MODULE) {
      options.add(line.kind() == JavaLine.Kind.JAR ? "-jar" : "-m");
    }
    var program = new ArrayList<>(line.arguments());
    program.addFirst(line.target());
    return new OwnCommand(options, program);
  }

  /** The JDK reads only the first page of this file, and an IDE's class path is longer. */
  private static List<String> fromProc() throws IOException {
    var encoding = Charset.forName(System.getProperty("native.encoding"));
    var words =
        List.of(
            new String(Files.readAllBytes(Path.of("/proc/self/cmdline")), encoding)
                .split("\0", -1));
    return words.subList(1, words.size() - 1);
  }

  private static List<String> fromJdk() {
    return ProcessHandle.current()
        .info()
        .arguments()
        .map(List::of)
        .orElseGet(OwnCommand::fromProperties);
  }

  /** The JVM has joined the program's arguments with spaces, so they are split at spaces. */
  private static List<String> fromProperties() {
    var words = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    String classPath = System.getProperty("java.class.path", "");
    String command = System.getProperty("sun.java.command", "");
    if (classPath.endsWith(".jar") && command.startsWith(classPath)) {
      words.addAll(List.of("-jar", classPath));
      command = command.substring(classPath.length());
    } else {
      words.addAll(List.of("-cp", classPath));
      if (System.getProperty("jdk.module.main") != null) {
        words.add("-m");
      }
    }
    Stream.of(command.split(" ")).filter(word -> !word.isEmpty()).forEach(words::add);
    return words;
  }
}
