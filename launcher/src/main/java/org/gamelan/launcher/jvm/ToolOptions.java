package org.gamelan.launcher.jvm;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gamelan.launcher.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options of {@code java} or {@code javac}, with the two search paths set apart. */
final class ToolOptions {
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final Set<String> MODULE_PATH = Set.of("-p", "--module-path");

  private final List<String> others = new ArrayList<>();
  private final List<String> allClassPaths = new ArrayList<>();
  private @Nullable String classPath;
  private @Nullable String modulePath;

  ToolOptions(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      int equals = word.startsWith("--") ? word.indexOf('=') : -1;
      String name = equals < 0 ? word : word.substring(0, equals);
      if (!isPathOption(name)) {
        others.add(word);
        continue;
      }
      if (equals < 0 && i + 1 == words.size()) {
        throw new LaunchException(LaunchException.USAGE, word + " must be followed by a path.");
      }
      String value = equals < 0 ? words.get(++i) : word.substring(equals + 1);
      if (CLASS_PATH.contains(name)) {
        classPath = value;
        allClassPaths.addAll(entries(value));
      } else {
        modulePath = value;
      }
    }
  }

  static boolean isPathOption(String word) {
    return CLASS_PATH.contains(word) || MODULE_PATH.contains(word);
  }

  static String join(List<String> first, List<String> then) {
    var entries = new ArrayList<>(first);
    entries.addAll(then);
    return String.join(File.pathSeparator, entries);
  }

  /** The entries as files, with {@code lib/*} spelled out. */
  static List<String> locate(List<String> entries, Path directory) {
    var located = new ArrayList<String>();
    for (String entry : entries) {
      if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
        File folder = directory.resolve(entry.replace('*', '.')).toFile();
        File[] jars = folder.listFiles((_, name) -> name.endsWith(".jar") || name.endsWith(".JAR"));
        if (jars != null) {
          Arrays.stream(jars).map(File::toString).sorted().forEach(located::add);
        }
      } else {
        located.add(directory.resolve(entry).toString());
      }
    }
    return located;
  }

  List<String> others() {
    return others;
  }

  /** The user's class path: the option, or else CLASSPATH, or else the working directory. */
  List<String> classPath(Map<String, String> environment) {
    return entries(classPath != null ? classPath : environment.getOrDefault("CLASSPATH", "."));
  }

  /** The entries of every class-path option, where {@code java} heeds only the last. */
  List<String> allClassPaths() {
    return allClassPaths;
  }

  List<String> modulePath() {
    return modulePath == null ? List.of() : entries(modulePath);
  }

  private static List<String> entries(String path) {
    var entries = new ArrayList<String>();
    for (String entry : path.split(File.pathSeparator, -1)) {
      entries.add(entry.isEmpty() ? "." : entry);
    }
    return entries;
  }
}
