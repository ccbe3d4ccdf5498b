package org.gamelan.starter;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JDK that is recent enough for Gamelan. */
final class Jdk {
  static final boolean WINDOWS = File.separatorChar == '\\';

  private static final int OLDEST = 25;
  private static final String EXE = WINDOWS ? ".exe" : "";
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"((\\d{1,6}).*)\"");

  private final File home;
  private final String version;

  private Jdk(File home, String version) {
    this.home = home;
    this.version = version;
  }

  File java() {
    return new File(home, "bin/java" + EXE);
  }

  String version() {
    return version;
  }

  /** The running one, or else JAVA_HOME, or else one on PATH or in the usual folders. */
  static Optional<Jdk> find() {
    List<File> homes = new ArrayList<>();
    homes.add(new File(System.getProperty("java.home")));
    homes.addAll(listedIn("JAVA_HOME"));
    for (File folder : listedIn("PATH")) {
      try {
        homes.add(
            new File(new File(folder, "javac" + EXE).getCanonicalPath(), "../..")
                .toPath()
                .normalize()
                .toFile());
      } catch (IOException | IllegalArgumentException e) {
        // Not a folder that a JDK could be in.
      }
    }
    for (File folder :
        System.getenv("GAMELAN_JDK_FOLDERS") == null
            ? usualFolders()
            : listedIn("GAMELAN_JDK_FOLDERS")) {
      File[] children = folder.listFiles();
      for (File child : children == null ? new File[0] : children) {
        homes.addAll(
            Arrays.asList(
                child,
                new File(child, "Contents/Home"),
                new File(child, "libexec/openjdk.jdk/Contents/Home")));
      }
    }
    return homes.stream().map(Jdk::at).filter(Optional::isPresent).map(Optional::get).findFirst();
  }

  private static List<File> listedIn(String variable) {
    String list = System.getenv(variable);
    return Stream.of((list == null ? "" : list).split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> new File(entry.replace("\"", "")))
        .collect(Collectors.toList());
  }

  private static List<File> usualFolders() {
    List<File> folders = new ArrayList<>();
    for (String name :
        Arrays.asList(".jdks", ".sdkman/candidates/java", "Library/Java/JavaVirtualMachines")) {
      folders.add(new File(System.getProperty("user.home"), name));
    }
    for (File programs : listedIn("ProgramFiles")) {
      for (String vendor :
          Arrays.asList(
              "Java", "Eclipse Adoptium", "Microsoft", "Zulu", "Amazon Corretto", "BellSoft")) {
        folders.add(new File(programs, vendor));
      }
    }
    Stream.of(
            "/usr/lib/jvm",
            "/usr/lib64/jvm",
            "/usr/java",
            "/opt",
            "/opt/java",
            "/opt/homebrew/opt",
            "/usr/local/opt",
            "/Library/Java/JavaVirtualMachines")
        .map(File::new)
        .forEach(folders::add);
    return folders;
  }

  private static Optional<Jdk> at(File home) {
    if (!new File(home, "bin/javac" + EXE).canExecute()) {
      return Optional.empty();
    }
    try {
      for (String line : Files.readAllLines(new File(home, "release").toPath())) {
        Matcher version = VERSION.matcher(line);
        if (version.matches() && Integer.parseInt(version.group(2)) >= OLDEST) {
          return Optional.of(new Jdk(home, version.group(1)));
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
