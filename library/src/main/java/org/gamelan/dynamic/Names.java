package org.gamelan.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
import org.gamelan.os.Os;
import org.gamelan.settings.Setting;
import org.gamelan.transport.tcp.Reception;
import org.jspecify.annotations.Nullable;

/**
 * The name service: a private folder with a file for each service and job. Jobs therefore never
 * write the same file, and may use the same names.
 */
public final class Names {
  /** {@code MPI_MAX_PORT_NAME}, and the same for a service. */
  private static final int LONGEST = 1024;

  private static final long PAUSE_NANOS = 20_000_000;

  /** The file's lines: where its process can be seen, that process, and the port. */
  private record Entry(Path file, String place, long pid, String port, long written) {
    boolean isStale() {
      return place.equals(here()) && ProcessHandle.of(pid).isEmpty();
    }

    /**
     * Where its process cannot be seen, its port may be. A firewall could refuse too, so it stays.
     */
    boolean seemsDead() {
      if (place.equals(here())) {
        return false;
      }
      try {
        PortName name = PortName.parse(port);
        return Reception.refuses(name.card(), name.machine() == PortName.thisMachine());
      } catch (MpiException | IllegalArgumentException notAPort) {
        return false;
      }
    }
  }

  private final LocalRank local;
  private final Map<Path, String> published = new ConcurrentHashMap<>();

  private Names(LocalRank local) {
    this.local = local;
    local.atEnd(_ -> published.forEach(Names::withdraw));
  }

  public static Names of(LocalRank local) {
    return local.shared(Names.class, () -> new Names(local));
  }

  /** {@code MPI_Publish_name}. */
  public void publish(String service, String port) {
    Path file = ownFile(service);
    String name = checked(port, ErrorClass.PORT, "port").trim();
    try {
      var _ = entries(service);
      Path draft = Files.createTempFile(folder(), "draft", "");
      try {
        Files.writeString(draft, here() + "\n" + Os.CURRENT.pid() + "\n" + name);
        Files.createLink(file, draft);
      } finally {
        Files.delete(draft);
      }
      published.put(file, name);
    } catch (FileAlreadyExistsException e) {
      throw DynamicErrors.publishedTwice(service);
    } catch (IOException e) {
      throw DynamicErrors.badFolder(location(), e.toString());
    }
  }

  /** {@code MPI_Unpublish_name}. */
  public void unpublish(String service, String port) {
    Path file = ownFile(service);
    if (!withdraw(file, checked(port, ErrorClass.PORT, "port").trim())) {
      throw DynamicErrors.notPublishedHere(service);
    }
    published.remove(file);
  }

  private static boolean withdraw(Path file, String port) {
    return read(file).filter(entry -> entry.port.equals(port)).isPresent()
        && file.toFile().delete();
  }

  /** {@code MPI_Lookup_name}: this job's own port, or else the one that was published last. */
  public String lookUp(String service, Info hints) {
    Path own = ownFile(service);
    var patience =
        new Patience(
            local.engine(), hints, 0, _ -> DynamicErrors.unknownService(service, location()));
    while (true) {
      Optional<Entry> best =
          entries(service).stream()
              .filter(entry -> !entry.seemsDead())
              .max(
                  Comparator.comparingLong(
                      it -> it.file.equals(own) ? Long.MAX_VALUE : it.written));
      if (best.isPresent()) {
        return best.get().port;
      }
      patience.run();
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  /** Those of processes that are seen to have died are deleted on the way. */
  private static List<Entry> entries(String service) {
    var live = new ArrayList<Entry>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(), key(service) + "*")) {
      for (Path file : files) {
        Entry entry = read(file).orElse(null);
        if (entry != null && entry.isStale()) {
          Files.deleteIfExists(file);
        } else if (entry != null) {
          live.add(entry);
        }
      }
    } catch (IOException e) {
      throw DynamicErrors.badFolder(location(), e.toString());
    }
    return live;
  }

  private static Optional<Entry> read(Path file) {
    try {
      String[] lines = Files.readString(file).split("\n", 3);
      long written = Files.getLastModifiedTime(file).to(TimeUnit.MICROSECONDS);
      return lines.length < 3
          ? Optional.empty()
          : Optional.of(new Entry(file, lines[0], Long.parseLong(lines[1]), lines[2], written));
    } catch (IOException | NumberFormatException withdrawnOrForeign) {
      return Optional.empty();
    }
  }

  private Path ownFile(String service) {
    local.engine().checkUsable();
    return location().resolve(key(service) + Long.toHexString(local.jobId()));
  }

  private static String key(String service) {
    return UUID.nameUUIDFromBytes(checked(service, ErrorClass.SERVICE, "service").getBytes(UTF_8))
        + ".";
  }

  private static String checked(@Nullable String name, ErrorClass errorClass, String what) {
    if (name == null || name.isEmpty() || name.length() > LONGEST) {
      throw DynamicErrors.badName(errorClass, what, LONGEST);
    }
    return name;
  }

  private static String here() {
    return (Os.CURRENT.machine() + Os.CURRENT.compartment()).replace("\n", "");
  }

  private static Path location() {
    String named = Setting.NAMES_FOLDER.value();
    return named.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "gamelan", "names")
        : Path.of(named).toAbsolutePath();
  }

  /** Whoever could write there could lead a client to a port of their own. */
  private static Path folder() throws IOException {
    Path folder = location();
    if (!FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
      return Files.createDirectories(folder);
    }
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Set<PosixFilePermission> rights = Files.getPosixFilePermissions(folder);
    if (rights.contains(PosixFilePermission.GROUP_WRITE)
        || rights.contains(PosixFilePermission.OTHERS_WRITE)) {
      throw DynamicErrors.badFolder(folder, "other users can write to it");
    }
    return folder;
  }
}
