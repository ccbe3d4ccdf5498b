package org.gamelan.launcher.jvm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;

/** Arguments for {@code javac} that add the library and a dialect to the user's. */
public final class Javac {
  private static final Set<String> VERSION_OPTIONS =
      Set.of("--release", "-source", "--source", "-target", "--target");

  private final Installation installation;
  private final Dialect dialect;

  /** A compiler for programs in the library's own API or the given dialect. */
  public Javac(Installation installation, Dialect dialect) {
    this.installation = installation;
    this.dialect = dialect;
  }

  /** The whole argument list for what a user gave to {@code mpijavac}. */
  public List<String> arguments(List<String> words, Map<String, String> environment) {
    var expanded = new ArrayList<String>();
    for (String word : words) {
      expanded.addAll(
          word.startsWith("@") ? ArgumentFile.read(Path.of(word.substring(1))) : List.of(word));
    }
    var options = new ToolOptions(expanded);
    return arguments(
        options.classPath(environment), options.modulePath(), options.others(), Path.of(""));
  }

  /** {@code import module} needs the library as a module, which Java 8 cannot have. */
  List<String> arguments(
      List<String> classPath, List<String> modulePath, List<String> others, Path directory) {
    var arguments = new ArrayList<String>();
    List<String> ours = new ArrayList<>(installation.classPath(dialect));
    ours.add(installation.annotations());
    if (!targetsJava8(others)) {
      arguments.add("--module-path");
      arguments.add(ToolOptions.join(ours, ToolOptions.locate(modulePath, directory)));
      arguments.add("--add-modules=org.gamelan");
      ours = List.of(installation.jar(dialect));
    }
    arguments.add("--class-path");
    arguments.add(ToolOptions.join(ours, ToolOptions.locate(classPath, directory)));
    arguments.addAll(others);
    return arguments;
  }

  private static boolean targetsJava8(List<String> options) {
    for (int i = 0; i < options.size(); i++) {
      String[] parts = options.get(i).split("=", 2);
      if (VERSION_OPTIONS.contains(parts[0])) {
        String version =
            parts.length > 1 ? parts[1] : options.get(Math.min(i + 1, options.size() - 1));
        if (version.equals("8") || version.equals("1.8")) {
          return true;
        }
      }
    }
    return false;
  }
}
