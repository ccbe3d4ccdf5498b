package org.gamelan.launcher.jvm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.gamelan.launcher.LaunchException;

/**
 * What a jar's manifest asks for. {@code java -jar} ignores the class path, where the library has
 * to go, so the jar is run by its main class instead.
 */
record JarProgram(String mainClass, List<String> options) {
  static JarProgram read(Path file) {
    Attributes attributes;
    try (var jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      attributes = manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      throw new LaunchException(1, file + " cannot be read as a jar: " + e.getMessage());
    }
    String mainClass = attributes.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new LaunchException(
          1, file + " names no Main-Class. Name one yourself: java -cp " + file + " CLASS");
    }
    var options = new ArrayList<String>();
    for (String name : List.of("Add-Exports", "Add-Opens")) {
      String packages = attributes.getValue(name);
      for (String opened : ArgumentFile.split(packages == null ? "" : packages)) {
        options.add("--" + name.toLowerCase(Locale.ROOT) + "=" + opened + "=ALL-UNNAMED");
      }
    }
    return new JarProgram(mainClass.strip(), options);
  }
}
