import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Interfaces;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Superclass;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.InnerClassesAttribute;
import java.lang.classfile.attribute.SignatureAttribute;

/**
 * Copies a dialect's jar as a multi-release jar, so that a compiler of Java 8 or later can read it.
 * JVMs from 25 on load the real classes. Older compilers see each class's signatures in a Java 8
 * class file, whose methods only say that they need Java 25.
 */
void main(String[] fromAndTo) throws IOException {
  try (var from = new JarFile(fromAndTo[0]);
      var to = new ZipOutputStream(new FileOutputStream(fromAndTo[1]))) {
    for (ZipEntry entry : Collections.list(from.entries())) {
      String name = entry.getName();
      if (name.equals(JarFile.MANIFEST_NAME)) {
        Manifest manifest = from.getManifest();
        manifest.getMainAttributes().put(java.util.jar.Attributes.Name.MULTI_RELEASE, "true");
        begin(to, name, entry);
        manifest.write(to);
        continue;
      }
      byte[] bytes = from.getInputStream(entry).readAllBytes();
      boolean isClass = name.endsWith(".class");
      begin(to, isClass ? "META-INF/versions/25/" + name : name, entry);
      to.write(bytes);
      if (isClass && !name.endsWith("package-info.class")) {
        begin(to, name, entry);
        to.write(face(ClassFile.of().parse(bytes)));
      }
    }
  }
}

/** Keeps the time, so that equal jars give equal copies. */
void begin(ZipOutputStream to, String name, ZipEntry original) throws IOException {
  var entry = new ZipEntry(name);
  entry.setTime(original.getTime());
  to.putNextEntry(entry);
}

byte[] face(ClassModel real) {
  return ClassFile.of()
      .build(
          real.thisClass().asSymbol(),
          face -> {
            face.withVersion(ClassFile.JAVA_8_VERSION, 0).withFlags(real.flags().flagsMask());
            for (var element : real) {
              switch (element) {
                case Superclass parent
                    when parent.superclassEntry().name().equalsString("java/lang/Record") -> {}
                case Superclass _, Interfaces _, SignatureAttribute _, InnerClassesAttribute _ ->
                    face.with(element);
                case FieldModel field when isVisible(field.flags().flagsMask()) -> face.with(field);
                case MethodModel method when isShown(method) -> refuse(face, method);
                default -> {}
              }
            }
          });
}

boolean isVisible(int flags) {
  return (flags & (ClassFile.ACC_PUBLIC | ClassFile.ACC_PROTECTED)) != 0;
}

/** A static initializer stays, so that reading a constant explains itself too. */
boolean isShown(MethodModel method) {
  return isVisible(method.flags().flagsMask()) || method.methodName().equalsString("<clinit>");
}

void refuse(ClassBuilder face, MethodModel method) {
  var error = ClassDesc.of(UnsupportedClassVersionError.class.getName());
  var takesText = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_String);
  String text =
      "Gamelan runs on Java 25 or later. Start the program with mpjrun or mpiexec, which find one.";
  face.transformMethod(
      method,
      (builder, element) -> {
        if (element instanceof CodeAttribute) {
          builder.withCode(
              code ->
                  code.new_(error)
                      .dup()
                      .ldc(text)
                      .invokespecial(error, ConstantDescs.INIT_NAME, takesText)
                      .athrow());
        } else {
          builder.with(element);
        }
      });
}
