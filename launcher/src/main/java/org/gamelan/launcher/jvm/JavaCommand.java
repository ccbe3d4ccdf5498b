package org.gamelan.launcher.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.startup.pmi.RankMain;

/** Rewrites one {@code java} command so that it runs as a rank. */
final class JavaCommand {
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final Installation installation;
  private final Dialect launchersDialect;
  private final JavaLine line;
  private final Path directory;
  private final Map<String, String> environment;
  private final List<String> options;
  private final List<String> classPath;
  private final List<String> modulePath;
  private String mainClass = "";

  JavaCommand(
      Installation installation,
      Dialect dialect,
      List<String> words,
      Path directory,
      Map<String, String> environment) {
    this.installation = installation;
    launchersDialect = dialect;
    this.directory = directory;
    this.environment = environment;
    line = JavaLine.parse(words, directory);
    options = new ArrayList<>(line.options().others());
    classPath = new ArrayList<>(line.options().classPath(environment));
    modulePath = new ArrayList<>(line.options().modulePath());
  }

  /** The whole command. A source file is compiled into the folder {@code classes} on the way. */
  List<String> build(Jdk jdk, HostShare share, Path classes) throws IOException {
    List<String> target =
        switch (line.kind()) {
          case CLASS -> asRank(line.target());
          case SOURCE -> asRank(prepareSource(classes));
          case JAR -> asRank(prepareJar());
          case MODULE -> prepareModule();
          case NOTHING -> List.of();
        };
    if (!modulePath.isEmpty()) {
      options.add("--module-path=" + ToolOptions.join(List.of(), modulePath));
      if (String.join(" ", options).matches("(?s).*--add-modules[ =][^ ]*org\\.gamelan.*")) {
        options.add("--enable-native-access=org.gamelan");
      }
    }
    List<String> users = new ArrayList<>(options);
    for (String variable : OPTION_VARIABLES) {
      users.addAll(ArgumentFile.split(environment.getOrDefault(variable, "")));
    }
    var command = new ArrayList<String>();
    command.add(jdk.java().toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(share.options(users));
    Optional<Path> hints = installation.compilerHints();
    if (hints.isPresent() && !HostShare.mentions(users, "CompileCommandFile")) {
      command.add("-XX:CompileCommandFile=".concat(hints.get().toString()));
    }
    Dialect dialect = dialect();
    Optional<Path> cache = installation.rankCache(dialect);
    if (jdk.isOwn() && cache.isPresent()) {
      command.addAll(StartupCache.options(cache.get(), users, share));
    }
    command.addAll(options);
    command.add("-cp");
    command.add(ToolOptions.join(installation.classPath(dialect), classPath));
    command.addAll(target);
    command.addAll(line.arguments());
    return command;
  }

  /** Which launcher to use instead, if the program is for the other dialect. */
  Optional<String> advice() {
    return WrongDialect.advice(
            installation, dialect(), ToolOptions.locate(classPath, directory), mainClass)
        .map(
            advice ->
                dialect() == launchersDialect
                    ? advice
                    : advice + " Take MPJ's jar off the class path.");
  }

  /** Some run MPJ's programs under mpirun, with its jar on the class path. */
  private Dialect dialect() {
    return launchersDialect == Dialect.MPJ
            || ClassPathDialect.asksForMpj(ToolOptions.locate(classPath, directory))
        ? Dialect.MPJ
        : Dialect.OPENMPI;
  }

  private List<String> asRank(String name) {
    mainClass = name;
    return List.of(RankMain.class.getName(), mainClass);
  }

  private String prepareSource(Path classes) throws IOException {
    List<String> shared = takeCompilerOptions();
    var program =
        SourceProgram.compile(
            targetFile(),
            dialect(),
            each ->
                new Javac(installation, each).arguments(classPath, modulePath, shared, directory),
            classes);
    classPath.addFirst(classes.toString());
    classPath.add(program.root().toString());
    return program.mainClass();
  }

  /** The options that matter to the compiler too; {@code --source} matters to it alone. */
  private List<String> takeCompilerOptions() {
    var shared = new ArrayList<String>();
    String source = Integer.toString(Runtime.version().feature());
    for (int i = 0; i < options.size(); i++) {
      String option = options.get(i);
      if (option.equals("--source")) {
        options.remove(i);
        source = options.remove(i--);
      } else if (option.equals("--add-modules") || option.equals("--add-exports")) {
        shared.addAll(options.subList(i, i + 2));
      } else if (option.equals("--enable-preview")
          || option.startsWith("--add-modules=")
          || option.startsWith("--add-exports=")) {
        shared.add(option);
      }
    }
    shared.addAll(List.of("--source", source));
    return shared;
  }

  private String prepareJar() {
    Path jar = targetFile();
    var program = JarProgram.read(jar);
    if (launchersDialect != Dialect.MPJ) {
      classPath.clear(); // Like java; MPJ Express keeps it.
    }
    classPath.addFirst(jar.toAbsolutePath().toString());
    options.addAll(program.options());
    return program.mainClass();
  }

  private List<String> prepareModule() {
    modulePath.addAll(0, installation.classPath(dialect()));
    options.add("--add-modules=org.gamelan");
    return List.of("--module", line.target());
  }

  /** The file to run: in the ranks' working directory, or else in the launcher's. */
  private Path targetFile() {
    Path given = Path.of(line.target());
    Path inDirectory = directory.resolve(given);
    if (Files.isRegularFile(inDirectory) && !inDirectory.equals(given.toAbsolutePath())) {
      return inDirectory;
    }
    if (Files.isRegularFile(given)) {
      return given;
    }
    throw new LaunchException(LaunchException.NOT_FOUND, "there is no file " + inDirectory + ".");
  }
}
