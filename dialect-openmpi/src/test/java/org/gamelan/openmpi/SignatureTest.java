package org.gamelan.openmpi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ConstantValueAttribute;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import mpi.MPIException;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Class files compiled against Open MPI's jar link against this one. */
class SignatureTest {
  private static final int COMPARED =
      Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

  static Stream<Named<List<String>>> types() throws IOException {
    String list = new String(resource("signatures.txt"), UTF_8).replaceAll("#.*\n", "");
    return Arrays.stream(list.split("\n(?! )"))
        .map(type -> type.lines().map(String::strip).toList())
        .map(lines -> Named.of(lines.getFirst(), lines));
  }

  @ParameterizedTest
  @MethodSource("types")
  void hasEveryMember(List<String> lines) throws Exception {
    List<String> heading = List.of(lines.getFirst().split(" : |,", -1));
    Class<?> type = Class.forName("mpi." + heading.getFirst().replaceAll(".* ", ""));

    assertThat(Modifier.isPublic(type.getModifiers())).isTrue();
    assertThat(describe(type)).isEqualTo(heading.getFirst());
    assertThat(supertypes(type)).containsAll(heading.subList(1, heading.size()));
    assertThat(members(type)).containsAll(lines.subList(1, lines.size()));
  }

  private static Stream<String> supertypes(Class<?> type) {
    return Stream.concat(
            Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass),
            Arrays.stream(type.getInterfaces()))
        .map(SignatureTest::name);
  }

  /** Those of a public class only, since reflection cannot call the others. */
  private static List<String> members(Class<?> type) throws IOException {
    var members = new ArrayList<String>();
    for (Field field : type.getFields()) {
      if (isVisible(field)) {
        members.add(
            modifiers(field) + name(field.getType()) + " " + field.getName() + constant(field));
      }
    }
    Stream.<Executable[]>of(type.getConstructors(), type.getMethods(), type.getDeclaredMethods())
        .flatMap(Arrays::stream)
        .filter(SignatureTest::isVisible)
        .forEach(member -> members.add(describe(member)));
    return members;
  }

  private static boolean isVisible(Member member) {
    return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        && Modifier.isPublic(member.getDeclaringClass().getModifiers());
  }

  private static String describe(Class<?> type) {
    return type.isInterface()
        ? "interface " + name(type)
        : (Modifier.toString(type.getModifiers() & COMPARED) + " class " + name(type)).strip();
  }

  private static String describe(Executable member) {
    return modifiers(member)
        + (member instanceof Method method
            ? name(method.getReturnType()) + " " + method.getName()
            : name(member.getDeclaringClass()))
        + Arrays.stream(member.getParameterTypes())
            .map(SignatureTest::name)
            .collect(joining(",", "(", ")"))
        + (List.of(member.getExceptionTypes()).contains(MPIException.class) ? " !" : "");
  }

  private static String constant(Field field) throws IOException {
    byte[] classFile = resource(field.getDeclaringClass().getName().replace('.', '/') + ".class");
    return ClassFile.of().parse(classFile).fields().stream()
        .filter(each -> each.fieldName().equalsString(field.getName()))
        .flatMap(each -> each.attributes().stream())
        .map(
            each ->
                each instanceof ConstantValueAttribute value
                    ? " = " + value.constant().constantValue()
                    : "")
        .collect(joining());
  }

  private static String modifiers(Member member) {
    return (Modifier.toString(member.getModifiers() & COMPARED) + " ").stripLeading();
  }

  private static String name(Class<?> type) {
    return type.getTypeName().replaceAll("^(java\\.lang|java\\.nio|mpi)\\.", "");
  }

  private static byte[] resource(String name) throws IOException {
    try (var in = SignatureTest.class.getResourceAsStream("/" + name)) {
      return in.readAllBytes();
    }
  }
}
