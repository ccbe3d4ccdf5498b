import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;

/**
 * Copies a jar, which must be on the class path, with its classes in today's class-file format.
 * Picocli is compiled for Java 5, and the JVM caches no class that old: parsing a command line
 * would take longer than all the rest of the launcher's start.
 */
void main(String[] fromAndTo) throws IOException {
  var resolver = ClassHierarchyResolver.ofClassLoading(ClassLoader.getSystemClassLoader());
  var format =
      ClassFile.of(
          ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
          ClassFile.ClassHierarchyResolverOption.of(resolver));
  ClassTransform newVersion =
      (builder, element) ->
          builder.with(
              element instanceof ClassFileVersion
                  ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                  : element);
  var upgrade =
      newVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
  try (var from = new ZipFile(fromAndTo[0]);
      var to = new ZipOutputStream(new FileOutputStream(fromAndTo[1]))) {
    for (ZipEntry entry : Collections.list(from.entries())) {
      String name = entry.getName();
      byte[] bytes = from.getInputStream(entry).readAllBytes();
      boolean isCode = name.endsWith(".class") && !name.startsWith("META-INF/");
      to.putNextEntry(new ZipEntry(name));
      to.write(isCode ? format.transformClass(format.parse(bytes), upgrade) : bytes);
    }
  }
}
