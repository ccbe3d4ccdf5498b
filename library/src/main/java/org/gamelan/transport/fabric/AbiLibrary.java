package org.gamelan.transport.fabric;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gamelan.settings.Setting;

/** A native MPI library with the standard's binary interface (MPI 5.0, chapter 20), not started. */
public final class AbiLibrary {
  static final String FILE = "libmpi_abi.so.1";
  static final int ABI_VERSION = 1;

  private static final int MAX_LIBRARY_VERSION_STRING = 8192;
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM_CLOEXEC = 0x80001;

  private final String name;
  private final SymbolLookup symbols;

  @SuppressWarnings("restricted")
  private AbiLibrary(String name) {
    this.name = name;
    try {
      symbols = SymbolLookup.libraryLookup(name, Arena.global());
    } catch (IllegalArgumentException e) {
      throw FabricErrors.cannotLoad(name, name.contains("/") && Files.exists(Path.of(name)));
    }
  }

  /** Loads the library that the settings name, for good. Throws if it is none of that kind. */
  public static AbiLibrary load() {
    if (!"Linux".equals(System.getProperty("os.name")) || !Setting.OS.value().equals("auto")) {
      throw FabricErrors.needsLinux();
    }
    AbiLibrary library = Surroundings.keepingSignals(() -> new AbiLibrary(wanted()));
    library.checkVersion();
    return library;
  }

  private static String wanted() {
    String given = Setting.FABRIC_LIBRARY.value();
    if (given.isEmpty()) {
      return FILE;
    }
    return Files.isDirectory(Path.of(given)) ? Path.of(given, FILE).toString() : given;
  }

  /** A library with its vendor's own handles may have this function too, and then says -1. */
  private void checkVersion() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment major = arena.allocate(JAVA_INT);
      function("MPI_Abi_get_version").call(major.address(), arena.allocate(JAVA_INT).address(), 0);
      if (major.get(JAVA_INT, 0) != ABI_VERSION) {
        throw FabricErrors.otherAbi(name, major.get(JAVA_INT, 0));
      }
    }
  }

  /** Makes a socket on which the library will speak PMI-1, and returns its other end. */
  public int offerPmiSocket() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment ends = arena.allocate(JAVA_INT, 2);
      NativeCall socketpair = NativeCall.inLibc("socketpair");
      if (socketpair.call(AF_UNIX, SOCK_STREAM_CLOEXEC, 0, ends.address(), 0, 0, 0, 0) != 0) {
        throw FabricErrors.cannotServe();
      }
      Surroundings.set("PMI_FD", Integer.toString(ends.getAtIndex(JAVA_INT, 0)));
      return ends.getAtIndex(JAVA_INT, 1);
    }
  }

  NativeCall function(String function) {
    return new NativeCall(
        function, symbols.find(function).orElseThrow(() -> FabricErrors.lacks(name, function)));
  }

  /** The file, and the first line of what the library says of itself. */
  public String description() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MAX_LIBRARY_VERSION_STRING);
      function("MPI_Get_library_version")
          .call(text.address(), arena.allocate(JAVA_INT).address(), 0);
      String first = text.getString(0).lines().findFirst().orElse("");
      return name + " (" + first.strip().replaceAll("\\s+", " ") + ")";
    }
  }
}
