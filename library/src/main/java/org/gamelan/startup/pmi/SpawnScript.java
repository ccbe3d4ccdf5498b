package org.gamelan.startup.pmi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.gamelan.dynamic.DynamicErrors;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.startup.OwnLauncher;

/**
 * The shell script that each rank of a spawned job runs under another launcher. What is seen to be
 * missing is refused here, since such a launcher would end the parents too.
 */
final class SpawnScript {
  private SpawnScript() {}

  static String of(List<SpawnRequest.Part> parts) {
    var script = new StringBuilder();
    long end = 0;
    for (SpawnRequest.Part part : parts) {
      require(Files.isDirectory(Path.of(part.directory())), "folder " + part.directory());
      end += part.ranks();
      script.append("if [ \"${PMI_RANK-$PMI_ID}\" -lt ").append(end).append(" ]; then\n");
      part.environment()
          .forEach((name, value) -> script.append("export " + name + "=" + quoted(value) + "\n"));
      script.append("cd ").append(quoted(part.directory())).append(" || exit\nexec");
      command(part).forEach(word -> script.append(' ').append(quoted(word)));
      script.append("\nfi\n");
    }
    return script.toString();
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  private static List<String> command(SpawnRequest.Part part) {
    String program = part.words().getFirst();
    String classPath = part.environment().getOrDefault("CLASSPATH", "");
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    if (program.endsWith(".java") || program.endsWith(".jar")) {
      require(Files.isRegularFile(Path.of(program)), "file " + program);
      command.addAll(program.endsWith(".jar") ? jar(program, classPath) : source(program));
    } else if (hasClass(program, classPath)) {
      command.add(program);
    } else if (!program.equals("java")) {
      require(isCommand(program, part), "class or command " + program);
      return part.words();
    }
    command.addAll(part.words().subList(1, part.words().size()));
    return command;
  }

  /** With {@code -jar}, the library would not be on the class path. */
  private static List<String> jar(String file, String classPath) {
    try (var jar = new JarFile(file)) {
      Manifest manifest = jar.getManifest();
      String main = manifest == null ? null : manifest.getMainAttributes().getValue("Main-Class");
      require(main != null, "Main-Class in " + file);
      return List.of("-cp", file + File.pathSeparator + classPath, String.valueOf(main));
    } catch (IOException e) {
      throw DynamicErrors.cannotSpawn(file + " cannot be read: " + e.getMessage() + ".");
    }
  }

  private static List<String> source(String file) {
    try {
      if (!Files.readString(Path.of(file), ISO_8859_1).contains("import module org.gamelan")) {
        return List.of(file);
      }
    } catch (IOException e) {
      throw DynamicErrors.cannotSpawn(file + " cannot be read: " + e.getMessage() + ".");
    }
    String library = OwnLauncher.home(OwnLauncher.class).toString();
    return List.of(
        "-p", library, "--add-modules=org.gamelan", "--enable-native-access=org.gamelan", file);
  }

  private static boolean hasClass(String name, String classPath) {
    String file = name.replace('.', '/') + ".class";
    return ClassLoader.getSystemResource(file) != null
        || entries(classPath).anyMatch(folder -> Files.isRegularFile(folder.resolve(file)));
  }

  private static boolean isCommand(String name, SpawnRequest.Part part) {
    String path = part.environment().getOrDefault("PATH", System.getenv().getOrDefault("PATH", ""));
    return entries(path)
        .map(folder -> folder.resolve(name))
        .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }

  private static Stream<Path> entries(String path) {
    return Stream.of(path.split(File.pathSeparator, -1)).map(Path::of);
  }

  private static void require(boolean exists, String what) {
    if (!exists) {
      throw DynamicErrors.cannotSpawn("there is no " + what + ".");
    }
  }
}
