package org.gamelan.launcher.jvm;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Sees whether a class path asks for the MPJ dialect, by holding MPJ Express or our own mpj.jar.
 */
final class ClassPathDialect {
  private static final String MPJ_CLASS = "mpi/User_function.class";
  private static final String OPENMPI_CLASS = "mpi/UserFunction.class";

  private boolean hasMpj;
  private boolean hasOpenMpi;

  private ClassPathDialect() {}

  /** A path with both, such as our whole lib folder, asks for neither. */
  static boolean asksForMpj(List<String> files) {
    var found = new ClassPathDialect();
    for (String file : files) {
      found.look(new File(file));
    }
    return found.hasMpj && !found.hasOpenMpi;
  }

  private void look(File file) {
    if (file.isDirectory()) {
      hasMpj |= new File(file, MPJ_CLASS).exists();
      hasOpenMpi |= new File(file, OPENMPI_CLASS).exists();
      return;
    }
    hasMpj |= file.getName().equals("mpj.jar");
    try (var jar = new JarFile(file, false)) {
      hasMpj |= jar.getEntry(MPJ_CLASS) != null;
      hasOpenMpi |= jar.getEntry(OPENMPI_CLASS) != null;
      Manifest manifest = jar.getManifest();
      String linked =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      hasMpj |= linked != null && linked.contains("mpj.jar");
    } catch (IOException e) {
      // The JVM passes over what it cannot read, too.
    }
  }
}
