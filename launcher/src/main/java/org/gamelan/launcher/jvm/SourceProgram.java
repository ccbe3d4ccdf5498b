package org.gamelan.launcher.jvm;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.tools.JavaCompiler;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.LaunchException;

/**
 * A program given as a source file, compiled once for all its ranks.
 *
 * @param root the top of its source tree, where its sibling sources and its resources are
 */
record SourceProgram(String mainClass, Path root) {
  /** Compiles a file, and the files of its tree that it uses, into a new folder. */
  static SourceProgram compile(
      Path file, Dialect dialect, Function<Dialect, List<String>> options, Path classes)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (var files = compiler.getStandardFileManager(null, null, null)) {
      // The compiler would search the launcher's own jars for plug-ins.
      files.setLocation(StandardLocation.CLASS_PATH, List.of());
      var sources = files.getJavaFileObjects(file);
      // Syntax errors are left for the real compilation to print.
      var parser = (JavacTask) compiler.getTask(null, files, _ -> {}, null, null, sources);
      SourceProgram program = describe(file, parser.parse().iterator().next());
      Files.createDirectory(classes);
      var errors = new StringWriter();
      if (program.compiles(file, options.apply(dialect), classes, errors)) {
        System.err.print(errors);
        return program;
      }
      if (Files.readString(file, StandardCharsets.ISO_8859_1).contains("mpi.")
          && program.compiles(file, options.apply(dialect.other()), classes, Writer.nullWriter())) {
        throw new LaunchException(1, file + " does not compile here. " + dialect.other().advice());
      }
      System.err.print(errors);
      throw new LaunchException(1, file + " does not compile, so no rank was started.");
    } catch (IllegalArgumentException e) {
      throw new LaunchException(LaunchException.USAGE, "cannot compile: " + e.getMessage());
    }
  }

  private boolean compiles(Path file, List<String> options, Path classes, Writer messages)
      throws IOException {
    var all = new ArrayList<>(options);
    all.addAll(List.of("-g", "-proc:none", "-Xprefer:source", "-Xlint:-options"));
    all.addAll(List.of("-XDstringConcat=inline", "--source-path", root.toString()));
    all.addAll(List.of("-d", classes.toString()));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (var files = compiler.getStandardFileManager(null, null, null)) {
      return compiler
          .getTask(messages, files, null, all, null, files.getJavaFileObjects(file))
          .call();
    }
  }

  private static SourceProgram describe(Path file, CompilationUnitTree unit) {
    String name = mainClassName(unit, file.getFileName().toString().replace(".java", ""));
    Path folder = file.toAbsolutePath().resolve("..").normalize();
    if (unit.getPackageName() == null) {
      return new SourceProgram(name, folder);
    }
    String packageName = unit.getPackageName().toString();
    Path packagePath = Path.of(packageName.replace('.', '/'));
    String up = "../".repeat(folder.endsWith(packagePath) ? packagePath.getNameCount() : 0);
    return new SourceProgram(packageName + "." + name, folder.resolve(up).normalize());
  }

  /** The first class with a main method, or else the class that is named like the file. */
  private static String mainClassName(CompilationUnitTree unit, String fileName) {
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree type) {
        for (Tree member : type.getMembers()) {
          if (member instanceof MethodTree method && method.getName().contentEquals("main")) {
            return type.getSimpleName().toString();
          }
        }
      }
    }
    return fileName;
  }
}
