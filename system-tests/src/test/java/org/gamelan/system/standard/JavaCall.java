package org.gamelan.system.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A chain of public methods, from a class that programs can see. */
record JavaCall(String start, List<Method> methods) {
  private static final String DIALECT = "mpi.";
  private static final List<String> EXPORTED = exportedPackages();

  /** Throws unless each step names exactly one public method of what the step before returns. */
  static JavaCall parse(String text) {
    int end = text.indexOf('.', text.startsWith(DIALECT) ? DIALECT.length() : 0);
    String start = text.substring(0, end);
    Class<?> type = find(start);
    var methods = new ArrayList<Method>();
    for (String step : text.substring(end + 1).split("\\.", -1)) {
      List<Method> fitting =
          Stream.of(type.getMethods())
              .filter(method -> !method.isBridge() && fits(method, step))
              .toList();
      assertThat(fitting).as("the methods for %s in %s", step, text).hasSize(1);
      methods.add(fitting.getFirst());
      type = fitting.getFirst().getReturnType();
    }
    return new JavaCall(start, methods);
  }

  private static boolean fits(Method method, String step) {
    return step.equals(method.getName()) || step.equals(signature(method).replace(" ", ""));
  }

  private static String signature(Method method) {
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", method.getName() + "(", ")"));
  }

  private static Class<?> find(String name) {
    Stream<String> fullNames =
        name.startsWith(DIALECT)
            ? Stream.of(name)
            : EXPORTED.stream().map(each -> each + "." + name);
    List<Class<?>> found =
        fullNames
            .flatMap(JavaCall::load)
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .toList();
    assertThat(found).as("the exported classes named %s", name).hasSize(1);
    return found.getFirst();
  }

  private static Stream<Class<?>> load(String name) {
    try {
      return Stream.of(Class.forName(name, false, JavaCall.class.getClassLoader()));
    } catch (ClassNotFoundException notInThatPackage) {
      return Stream.empty();
    }
  }

  private static List<String> exportedPackages() {
    return ModuleFinder.of(Path.of("../lib/gamelan.jar"))
        .find("org.gamelan")
        .orElseThrow()
        .descriptor()
        .exports()
        .stream()
        .filter(exports -> !exports.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .toList();
  }

  @Override
  public String toString() {
    return methods.stream()
        .map(JavaCall::signature)
        .collect(Collectors.joining(".", start + ".", ""));
  }
}
