package org.gamelan.junit;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Runs a test on ranks that are processes, under the launcher on the test's own class path. */
final class ProcessRanks {
  private static final int SECONDS_TO_END = 5;

  private ProcessRanks() {}

  static void run(int ranks, String[] options, Call call, String testId) throws Throwable {
    try (var exchange = Exchange.create()) {
      exchange.putPaths(call);
      Class<?> testClass = call.instance().getClass();
      var command = new ArrayList<>(launcher());
      command.addAll(List.of("-n", Integer.toString(ranks)));
      command.addAll(inheritedOptions(testClass));
      command.addAll(List.of(options));
      command.addAll(List.of(RankProcess.class.getName(), exchange.folder().toString(), testId));
      Path errors = exchange.folder().resolve("errors");
      var builder = new ProcessBuilder(command).redirectError(errors.toFile());
      builder.environment().put("CLASSPATH", classPath(testClass));
      int status = await(builder.start());
      String report = new String(Files.readAllBytes(errors), Charset.defaultCharset());
      if (status != 0) {
        var failure = exchange.firstFailure().map(first -> first.named(ranks));
        if (failure.isEmpty()) {
          throw new MpiException(
              ErrorClass.PROC_ABORTED, "the job ended with status " + status + ".\n" + report);
        }
        // What the ranks wrote, without the launcher's report of the same failure.
        System.err.print(report.split("(?m)^mpiexec: ", 2)[0]);
        throw failure.get();
      }
      System.err.print(report);
    }
  }

  private static List<String> launcher() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--enable-native-access=ALL-UNNAMED",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "-Dgamelan.ends.with.parent=true",
        "org.gamelan.launcher.cli.Main",
        "mpiexec");
  }

  /** Assertions, and Gamelan's settings. */
  private static List<String> inheritedOptions(Class<?> testClass) {
    var options = new ArrayList<String>();
    if (testClass.desiredAssertionStatus()) {
      options.add("-ea");
    }
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith("gamelan.")) {
        options.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    return options;
  }

  /**
   * Everything that the test can load: runners use the class path, modules, or their own loader.
   */
  private static String classPath(Class<?> testClass) throws URISyntaxException {
    var urls =
        new ArrayList<>(List.of(testClass.getProtectionDomain().getCodeSource().getLocation()));
    for (var loader = testClass.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader listed) {
        urls.addAll(List.of(listed.getURLs()));
      }
    }
    var entries = new LinkedHashSet<String>();
    for (URL url : urls) {
      entries.add(Path.of(url.toURI()).toString());
    }
    for (String property : List.of("jdk.module.path", "java.class.path")) {
      entries.add(System.getProperty(property, ""));
    }
    // A runner that patches the tests into a module names their folder nowhere else.
    String file = testClass.getName().replace('.', '/') + ".class";
    URL found = testClass.getResource("/" + file);
    if (found != null && found.getProtocol().equals("file")) {
      String path = Path.of(found.toURI()).toString();
      entries.addFirst(path.substring(0, path.length() - file.length()));
    }
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }

  /** Shows the job's output as it comes. An interrupt, as from a time limit, ends the job. */
  private static int await(Process job) throws IOException, InterruptedException {
    try {
      job.getOutputStream().close();
      Thread copier = Thread.ofPlatform().daemon().start(() -> show(job));
      int status = job.waitFor();
      copier.join();
      return status;
    } finally {
      job.destroy();
      if (!job.waitFor(SECONDS_TO_END, TimeUnit.SECONDS)) {
        job.destroyForcibly();
      }
    }
  }

  private static void show(Process job) {
    try {
      job.getInputStream().transferTo(System.out);
    } catch (IOException e) {
      // The job was ended.
    }
  }
}
