package org.gamelan.launcher.jvm;

import java.io.File;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.reflect.Member;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;

/** Finds out, after a failure, whether a program was compiled against the other dialect. */
final class WrongDialect {
  private static final int MOST_CLASSES = 2000;

  /** A class of package mpi, and one of its members. */
  private record Use(String owner, String member) {}

  private WrongDialect() {}

  /** Advice, if the program uses more names that this dialect lacks than names the other lacks. */
  static Optional<String> advice(
      Installation installation, Dialect dialect, List<String> files, String mainClass) {
    try (var program = loader(files);
        var given = loader(installation.classPath(dialect));
        var other = loader(installation.classPath(dialect.other()))) {
      Set<Use> uses = uses(program, mainClass.replace('.', '/'));
      return missing(uses, given) > missing(uses, other)
          ? Optional.of(dialect.other().advice())
          : Optional.empty();
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty(); // The failure's own report has to do.
    }
  }

  private static URLClassLoader loader(List<String> files) throws IOException {
    var places = new ArrayList<URL>();
    for (String file : files) {
      places.add(new File(file).toURI().toURL());
    }
    return new URLClassLoader(places.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
  }

  /** What the main class uses of package mpi, and the program's classes that it reaches. */
  private static Set<Use> uses(URLClassLoader program, String mainClass) throws IOException {
    var uses = new HashSet<Use>();
    var seen = new HashSet<>(Set.of(mainClass));
    var waiting = new ArrayDeque<>(seen);
    for (int read = 0; read < MOST_CLASSES && !waiting.isEmpty(); ) {
      URL file = program.findResource(waiting.removeFirst() + ".class");
      if (file == null) {
        continue;
      }
      read++;
      for (PoolEntry entry : parse(file).constantPool()) {
        if (entry instanceof MemberRefEntry member && isMpi(member.owner().asInternalName())) {
          uses.add(new Use(member.owner().asInternalName(), member.name().stringValue()));
        } else if (entry instanceof ClassEntry type
            && !isMpi(type.asInternalName())
            && seen.add(type.asInternalName())) {
          waiting.add(type.asInternalName());
        }
      }
    }
    return uses;
  }

  private static boolean isMpi(String name) {
    return name.startsWith("mpi/");
  }

  private static ClassModel parse(URL file) throws IOException {
    try (var in = file.openStream()) {
      return ClassFile.of().parse(in.readAllBytes());
    }
  }

  private static long missing(Set<Use> uses, ClassLoader dialect) {
    return uses.stream().filter(use -> !exists(use, dialect)).count();
  }

  private static boolean exists(Use use, ClassLoader dialect) {
    try {
      Class<?> owner = Class.forName(use.owner().replace('/', '.'), false, dialect);
      return use.member().equals("<init>")
          || Stream.<Member>concat(Stream.of(owner.getMethods()), Stream.of(owner.getFields()))
              .anyMatch(member -> member.getName().equals(use.member()));
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
