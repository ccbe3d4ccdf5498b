package org.gamelan.system.standard;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;

/** What JaCoCo saw the unit tests of some modules run. */
final class Coverage {
  private final ExecFileLoader records = new ExecFileLoader();

  /** Reads the file at that place in each module. */
  Coverage(String file, String... modules) throws IOException {
    for (String module : modules) {
      records.load(Path.of("..", module, file).toFile());
    }
  }

  /** A method that has only ever thrown from its first line does not count. */
  boolean hasRun(Method method) {
    Class<?> owner = method.getDeclaringClass();
    String name = owner.getName().replace('.', '/') + ".class";
    var classes = new CoverageBuilder();
    try (InputStream code = owner.getClassLoader().getResourceAsStream(name)) {
      new Analyzer(records.getExecutionDataStore(), classes).analyzeClass(code, name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String descriptor =
        MethodType.methodType(method.getReturnType(), method.getParameterTypes())
            .descriptorString();
    return classes.getClasses().stream()
        .flatMap(type -> type.getMethods().stream())
        .filter(
            each -> each.getName().equals(method.getName()) && each.getDesc().equals(descriptor))
        .anyMatch(each -> each.getMethodCounter().getCoveredCount() > 0);
  }
}
