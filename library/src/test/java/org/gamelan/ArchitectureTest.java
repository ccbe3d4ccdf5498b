package org.gamelan;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "org.gamelan";

  /**
   * Bottom to top. Packages on one line may not use each other. A sub-package belongs to its parent
   * unless it is listed. The root package is above them all.
   */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("error", "event"),
          List.of("settings"),
          List.of("os"),
          List.of("memory"),
          List.of("info", "attribute"),
          List.of("datatype.layout"),
          List.of("datatype"),
          List.of("cursor"),
          List.of("pack", "reduction", "codec"),
          List.of("transport"),
          List.of("messaging"),
          List.of("request"),
          List.of("group"),
          List.of("endpoint"),
          List.of("collective", "partition"),
          List.of("members"),
          List.of("values"),
          List.of("creation", "recovery"),
          List.of("dynamic"),
          List.of("communicator"),
          List.of("topology", "window"),
          List.of("file"),
          List.of("dialect", "tool"),
          List.of("diagnosis", "profile"),
          List.of("startup"),
          List.of(""));

  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .importUrl(Mpi.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesDependOnlyDownward() {
    assertThat(
            LIBRARY.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(ArchitectureTest::isForbidden)
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(
            LIBRARY.stream()
                .map(JavaClass::getPackage)
                .distinct()
                .filter(each -> !each.isAnnotatedWith("org.jspecify.annotations.NullMarked"))
                .map(each -> each.getName()))
        .isEmpty();
  }

  @Test
  void noStaticFieldIsMutable() {
    fields()
        .that()
        .areStatic()
        .and()
        .doNotHaveModifier(JavaModifier.SYNTHETIC)
        .should()
        .beFinal()
        .because("ranks can be threads of one JVM")
        .check(LIBRARY);
  }

  private static boolean isForbidden(Dependency dependency) {
    String target = dependency.getTargetClass().getBaseComponentType().getPackageName();
    if (!target.startsWith(ROOT)) {
      return false;
    }
    String from = subject(dependency.getOriginClass().getPackageName());
    String to = subject(target);
    return !from.equals(to) && height(to) >= height(from);
  }

  private static String subject(String packageName) {
    if (packageName.equals(ROOT)) {
      return "";
    }
    String name = packageName.substring(ROOT.length() + 1);
    while (height(name) < 0) {
      assertThat(name).as("%s needs a place among the layers", packageName).contains(".");
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return name;
  }

  private static int height(String subject) {
    return LAYERS.stream().map(layer -> layer.contains(subject)).toList().indexOf(true);
  }
}
