package org.gamelan.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The worker in MPJ's API. Its package mpi is not Open MPI's, so it is compiled apart. */
final class MpjWorker {
  private static final String MAIN = "org.gamelan.benchmarks.worker.MpjCalls";
  static final Path JDK_BIN = Path.of(System.getProperty("java.home"), "bin");

  private final Path root;
  private final Path jobs;
  private final List<String> jvmOptions;

  /** Takes the project's folder, that of the other workers' classes, and the ranks' options. */
  MpjWorker(Path root, Path jobs, List<String> jvmOptions) {
    this.jvmOptions = jvmOptions;
    this.root = root;
    this.jobs = jobs;
  }

  List<String> onGamelan(int ranks) throws IOException, InterruptedException {
    return launch(ranks, root.resolve("bin/mpjrun").toString());
  }

  /** Multicore mode: the ranks are threads of one JVM, and no socket is opened. */
  List<String> onMpjExpress(Path prefix, int ranks) throws IOException, InterruptedException {
    Path home = install(prefix);
    return launch(
        ranks,
        "env",
        "MPJ_HOME=" + home,
        "PATH=" + JDK_BIN + ":" + System.getenv("PATH"),
        // It looks up this host's name, which must not go to a name server.
        "JAVA_TOOL_OPTIONS=-Djdk.net.hosts.file=/etc/hosts",
        "java",
        "-jar",
        home.resolve("lib/starter.jar").toString(),
        "-dev",
        "multicore");
  }

  private List<String> launch(int ranks, String... launcher)
      throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(launcher));
    command.addAll(jvmOptions);
    Collections.addAll(command, "-np", Integer.toString(ranks), "-cp", path(compile(), jobs), MAIN);
    return command;
  }

  private Path compile() throws IOException, InterruptedException {
    Path classes = root.resolve("benchmarks/target/mpj");
    Path library = root.resolve("lib/mpj.jar");
    long compiled = classes.resolve(MAIN.replace('.', '/') + ".class").toFile().lastModified();
    var command = new ArrayList<>(List.of(JDK_BIN.resolve("javac").toString(), "-proc:none"));
    Collections.addAll(command, "-cp", path(library, jobs), "-d", classes.toString());
    boolean stale = jobs.toFile().lastModified() > compiled;
    try (Stream<Path> files = Files.walk(root.resolve("benchmarks/src/mpj"))) {
      for (Path source : files.filter(Files::isRegularFile).toList()) {
        stale = stale || source.toFile().lastModified() > compiled;
        command.add(source.toString());
      }
    }
    if (stale) {
      Installer.run(command, "compile the MPJ worker", "a JDK");
    }
    return classes;
  }

  /** Unpacks Debian's packages, and returns the MPJ_HOME in them. */
  private static Path install(Path prefix) throws IOException, InterruptedException {
    Path home = prefix.resolve("usr/share/mpj");
    Path logging = home.resolve("lib/log4j-1.2.jar");
    if (!Files.exists(logging)) {
      Files.createDirectories(prefix);
      String unpack =
          "apt-get download libmpj-java liblog4j1.2-java && for p in *.deb; do dpkg -x $p .; done";
      Installer.run(
          List.of("env", "-C", prefix.toString(), "sh", "-c", unpack),
          "unpack MPJ Express into " + prefix,
          "Debian");
      Files.delete(home.resolve("conf"));
      Files.createSymbolicLink(home.resolve("conf"), prefix.resolve("etc/mpj"));
      Files.copy(
          prefix.resolve("usr/share/java/log4j-1.2.jar"),
          logging,
          StandardCopyOption.REPLACE_EXISTING);
    }
    return home;
  }

  static String path(Path first, Path second) {
    return first + File.pathSeparator + second;
  }
}
