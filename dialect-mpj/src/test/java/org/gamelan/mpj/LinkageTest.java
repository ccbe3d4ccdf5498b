package org.gamelan.mpj;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import mpi.Group;
import mpi.MPI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each member of MPJ Express resolves here as the JVM would resolve it for an old class file. */
class LinkageTest {
  private static final MethodHandles.Lookup OUTSIDER = MethodHandles.publicLookup();

  static List<Arguments> lines() throws IOException {
    var lines = new ArrayList<Arguments>();
    try (var in = LinkageTest.class.getResourceAsStream("/signatures.txt")) {
      String owner = "";
      for (String line : new String(in.readAllBytes(), UTF_8).lines().skip(1).toList()) {
        owner = line.startsWith(" ") ? owner : line.replaceAll(".*class (\\S+).*", "$1");
        lines.add(Arguments.of(owner, line));
      }
    }
    return lines;
  }

  @ParameterizedTest
  @MethodSource("lines")
  void resolves(String ownerName, String line) throws ReflectiveOperationException {
    Class<?> owner = OUTSIDER.accessClass(named(ownerName));
    int modifiers = line.startsWith(" ") ? resolveMember(owner, line) : checkClass(owner, line);
    assertThat(Modifier.isFinal(modifiers)).as("final").isEqualTo(line.contains("final "));
    assertThat(Modifier.isAbstract(modifiers)).as("abstract").isEqualTo(line.contains("abstract "));
  }

  private static int checkClass(Class<?> type, String line) throws ClassNotFoundException {
    List<String> parts = List.of(line.split(" extends | implements ", -1));
    for (String supertype : parts.subList(1, parts.size())) {
      assertThat(type).isAssignableTo(named(supertype));
    }
    return type.getModifiers();
  }

  private static int resolveMember(Class<?> owner, String line)
      throws ReflectiveOperationException {
    String declaration = line.replaceAll("static |final |abstract ", "").strip();
    List<String> head = List.of(declaration.replaceAll("\\(.*", "").split(" ", -1));
    var parameters = new ArrayList<Class<?>>();
    for (String name : declaration.replaceAll("^[^(]*\\(?|\\)", "").split(", ", -1)) {
      if (!name.isEmpty()) {
        parameters.add(named(name));
      }
    }
    boolean isStatic = line.contains("static ");
    String name = head.getLast();
    Class<?> result = head.size() == 1 ? void.class : named(head.getFirst());
    var type = MethodType.methodType(result, parameters);
    if (head.size() == 1) {
      return owner.getConstructor(type.parameterArray()).getModifiers();
    }
    MethodHandle handle;
    if (line.contains("(")) {
      handle =
          isStatic
              ? OUTSIDER.findStatic(owner, name, type)
              : OUTSIDER.findVirtual(owner, name, type);
    } else {
      handle =
          isStatic
              ? OUTSIDER.findStaticGetter(owner, name, result)
              : OUTSIDER.findGetter(owner, name, result);
    }
    MethodHandleInfo member = OUTSIDER.revealDirect(handle);
    return member.getModifiers();
  }

  private static Class<?> named(String name) throws ClassNotFoundException {
    if (name.endsWith("[]")) {
      return named(name.substring(0, name.length() - 2)).arrayType();
    }
    return name.contains(".") ? Class.forName(name) : Class.forPrimitiveName(name);
  }

  @Test
  void constantsHaveTheValuesThatOldClassFilesHold() {
    assertThat(new int[] {MPI.IDENT, MPI.SIMILAR, MPI.UNEQUAL, MPI.CONGRUENT, Group.EMPTY})
        .containsExactly(0, 1, 2, 3, 3);
    assertThat(
            new int[] {
              MPI.UNDEFINED, MPI.ANY_SOURCE, MPI.ANY_TAG, MPI.PROC_NULL, MPI.GRAPH, MPI.CART
            })
        .containsExactly(-1, -2, -2, -3, 1, 2);
    assertThat(
            new int[] {
              MPI.BYTE.baseType, MPI.DOUBLE2.baseType, MPI.OBJECT.baseType, MPI.LB.baseType
            })
        .containsExactly(1, 8, 12, -1);
  }
}
