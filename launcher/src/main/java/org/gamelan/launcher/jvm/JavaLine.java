package org.gamelan.launcher.jvm;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What follows the word {@code java}, taken apart as {@code java} does it.
 *
 * @param target the class, source file, jar or module to run; empty for {@link Kind#NOTHING}
 */
public record JavaLine(ToolOptions options, Kind kind, String target, List<String> arguments) {
  enum Kind {
    CLASS,
    SOURCE,
    JAR,
    MODULE,
    /** A line such as {@code java -version}. */
    NOTHING
  }

  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          "--add-exports",
          "--add-modules",
          "--add-opens",
          "--add-reads",
          "--describe-module",
          "-d",
          "--enable-native-access",
          "--limit-modules",
          "--patch-module",
          "--source",
          "--upgrade-module-path");

  private static final Set<String> WHOLE_OPTIONS =
      Set.of(
          "-jar",
          "-m",
          "--module",
          "-server",
          "-client",
          "-showversion",
          "-esa",
          "-dsa",
          "-ea",
          "-da");
  private static final List<String> OPTION_STARTS =
      List.of(
          "-D",
          "-X",
          "@",
          "-ea:",
          "-da:",
          "-enable",
          "-disable",
          "-verbose",
          "-agentlib:",
          "-agentpath:",
          "-javaagent:",
          "-splash:",
          "--enable-preview",
          "--finalization=",
          "--illegal-",
          "--sun-misc-",
          "--show-",
          "--disable-@files");

  /** Whether a word is an option of {@code java}. */
  public static boolean isOption(String word) {
    return WHOLE_OPTIONS.contains(word)
        || takesValue(word.split("=", 2)[0])
        || OPTION_STARTS.stream().anyMatch(word::startsWith);
  }

  /** Whether the next word is this option's value. */
  public static boolean takesValue(String word) {
    return TAKE_A_VALUE.contains(word) || ToolOptions.isPathOption(word);
  }

  /**
   * The options with MPJ Express's class path: all that they give, since an IDE adds its own to the
   * user's, or else CLASSPATH; then the working directory.
   */
  public static List<String> withOneClassPath(List<String> options) {
    var parsed = new ToolOptions(options);
    var merged = new ArrayList<>(parsed.others());
    if (!parsed.modulePath().isEmpty()) {
      merged.add("--module-path=" + ToolOptions.join(List.of(), parsed.modulePath()));
    }
    List<String> given = parsed.allClassPaths();
    merged.addFirst(
        "--class-path="
            + ToolOptions.join(
                given.isEmpty() ? parsed.classPath(System.getenv()) : given, List.of(".")));
    return merged;
  }

  /** Argument files are looked for in the directory, and only before the target. */
  static JavaLine parse(List<String> words, Path directory) {
    var rest = new ArrayDeque<>(words);
    var options = new ArrayList<String>();
    Kind kind = Kind.CLASS;
    int fromFile = 0;
    boolean isValue = false;
    while (!rest.isEmpty()) {
      String word = rest.removeFirst();
      if (fromFile > 0) {
        fromFile--;
      } else if (word.startsWith("@")) {
        List<String> inserted = ArgumentFile.read(directory.resolve(word.substring(1)));
        inserted.reversed().forEach(rest::addFirst);
        fromFile = inserted.size();
        continue;
      }
      if (isValue) {
        options.add(word);
        isValue = false;
      } else if (word.equals("-jar")) {
        kind = Kind.JAR;
      } else if (word.equals("-m") || word.equals("--module")) {
        kind = Kind.MODULE;
      } else if (word.startsWith("--module=")) {
        String module = word.substring(word.indexOf('=') + 1);
        return new JavaLine(new ToolOptions(options), Kind.MODULE, module, List.copyOf(rest));
      } else if (word.startsWith("-")) {
        options.add(word);
        isValue = takesValue(word);
      } else {
        Kind found = kind == Kind.CLASS && word.endsWith(".java") ? Kind.SOURCE : kind;
        return new JavaLine(new ToolOptions(options), found, word, List.copyOf(rest));
      }
    }
    return new JavaLine(new ToolOptions(options), Kind.NOTHING, "", List.of());
  }
}
