package org.gamelan.system.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.platform.commons.support.ReflectionSupport;

/** Compiles and runs snippets, in this JVM wherever ranks can be threads. */
final class Programs {
  private static final String RANKS_MPI = "ranksMpi";

  private Programs() {}

  static void compile(Snippet snippet, Path folder) throws IOException {
    Path source = folder.resolve(snippet.className() + ".java");
    Files.writeString(
        source, snippet.needsProcesses() ? snippet.program() : forThreads(snippet, folder));
    Path lib = ROOT.resolve("lib");
    var messages = new ByteArrayOutputStream();
    var arguments =
        Stream.of(
            "-proc:none",
            "-g",
            "--module-path=" + lib.resolve("gamelan.jar") + ":" + lib.resolve("jspecify.jar"),
            "--add-modules=org.gamelan",
            "--class-path=" + lib.resolve(snippet.is("mpj") ? "mpj.jar" : "mpi.jar"),
            source.toString());
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).withFailMessage("%s does not compile:%n%s", snippet, messages).isZero();
  }

  /**
   * Where the program would join a launcher's job, it gets a rank of a job of threads. Its files go
   * to the folder.
   */
  private static String forThreads(Snippet snippet, Path folder) {
    String program =
        snippet
            .program()
            .replace("Path.of(\"", "Path.of(\"" + folder + "/")
            .replaceAll("Mpi\\.run\\((?=\\s*\\w+(\\s*->|::))", "$0" + snippet.ranks() + ", ");
    return program.contains("Mpi.start()")
        ? program.replace("Mpi.start()", RANKS_MPI) + "org.gamelan.Mpi " + RANKS_MPI + ";\n"
        : program;
  }

  static Result run(Snippet snippet, Path folder) throws Exception {
    if (snippet.needsProcesses()) {
      return Command.bin(snippet.is("mpj") ? "mpjrun" : "mpiexec", "-np", snippet.ranks())
          .with("-cp", folder, snippet.className())
          .in(folder)
          .run();
    }
    PrintStream out = System.out;
    PrintStream err = System.err;
    var printed = new ByteArrayOutputStream();
    var warned = new ByteArrayOutputStream();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      System.setOut(new PrintStream(printed, true, UTF_8));
      System.setErr(new PrintStream(warned, true, UTF_8));
      Class<?> program = loader.loadClass(snippet.className());
      if (snippet.program().contains("Mpi.start()")) {
        Mpi.run(snippet.ranks(), world -> runMain(program, Mpi.of(world)));
      } else {
        runMain(program, null);
      }
      return new Result(0, printed.toString(UTF_8), warned.toString(UTF_8));
    } catch (MpiException e) {
      return new Result(1, printed.toString(UTF_8), e.getMessage());
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }

  private static void runMain(Class<?> program, Mpi mpi) throws ReflectiveOperationException {
    Object instance = ReflectionSupport.newInstance(program);
    if (mpi != null) {
      ReflectionSupport.makeAccessible(program.getDeclaredField(RANKS_MPI)).set(instance, mpi);
    }
    var main = ReflectionSupport.findMethod(program, "main", String[].class);
    if (main.isPresent()) {
      ReflectionSupport.invokeMethod(main.get(), instance, (Object) new String[0]);
    } else {
      ReflectionSupport.invokeMethod(program.getDeclaredMethod("main"), instance);
    }
  }
}
