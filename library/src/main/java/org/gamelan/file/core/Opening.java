package org.gamelan.file.core;

import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.MpiException;
import org.gamelan.file.FileMode;
import org.gamelan.file.core.Storage.Caches;
import org.gamelan.file.transfer.Steps;
import org.gamelan.file.transfer.Tuning;
import org.gamelan.info.Info;
import org.gamelan.os.DiskErrors;
import org.gamelan.os.OpenFile;
import org.gamelan.window.core.Setup;
import org.jspecify.annotations.Nullable;

/** Opens a file on every rank of a communicator, or fails on every rank. */
public final class Opening {
  private final Disks disks;
  private final Communicator team;
  private final Path path;
  private final Agreement agreement;
  private Set<FileMode> modes = Set.of();
  private Tuning tuning;
  private @Nullable OpenFile file;

  private Opening(Disks disks, Communicator team, Path path) {
    this.disks = disks;
    this.team = team;
    this.path = path;
    this.agreement = new Agreement(team, path);
    this.tuning = Hints.usual(team.size());
  }

  /** Collective. */
  public static Core open(
      Communicator parent,
      @Nullable Path path,
      @Nullable Collection<FileMode> modes,
      @Nullable Info hints) {
    return open(new Disks(), parent, path, modes, hints);
  }

  static Core open(
      Disks disks,
      Communicator parent,
      @Nullable Path path,
      @Nullable Collection<FileMode> modes,
      @Nullable Info hints) {
    parent.members().checkOneGroup();
    Communicator team = parent.companion();
    team.setErrorHandler(ErrorHandler.THROW);
    team.setName("the file " + path);
    var opening = new Opening(disks, team, path == null ? Path.of("") : path);
    MpiException failure =
        Steps.failureOf(
            () -> {
              checkPath(path, "opened");
              opening.modes = checked(modes);
              opening.tuning = Hints.change(opening.tuning, hints, team.size());
            });
    try {
      return opening.open(failure, hints == null ? Info.NONE : hints);
    } catch (MpiException e) {
      if (opening.file != null) {
        var _ = Steps.failureOf(opening.file::close);
      }
      var _ = Steps.failureOf(team::close);
      throw e;
    }
  }

  private Core open(@Nullable MpiException failure, Info hints) {
    long bits = 0;
    for (FileMode mode : FileMode.values()) {
      bits = bits << 1 | (modes.contains(mode) ? 1 : 0);
    }
    // The windows' hint to behave as if on several hosts holds for the file too.
    Info apart = Info.of();
    hints.get(Setup.SHARED_MEMORY).ifPresent(value -> apart.set(Setup.SHARED_MEMORY, value));
    boolean pretends = apart.get(Setup.SHARED_MEMORY).orElse("").equalsIgnoreCase("false");
    long host = team.endpoint().engine().routes().host() + (pretends ? team.rank() : 0L);
    Agreement.Cards cards = agreement.meet("open", failure, bits, Hints.code(tuning), host);
    cards.requireSame(0, "the modes");
    cards.requireSame(1, "the hints");
    Caches caches = cards.firstOther(2) == 0 ? Caches.ONE : acrossHosts();
    boolean creates = modes.contains(FileMode.CREATE);
    // With one creator, exclusion means what it should.
    if (creates && modes.contains(FileMode.EXCLUSIVE)) {
      agreement.concludeOnFirst(() -> openHere(caches, true, true));
    }
    // The others ask to create it all the same: their hosts may have cached that it is missing.
    agreement.conclude(() -> openHere(caches, creates, false));
    var storage = new Storage(disks, path, Objects.requireNonNull(file), modes, caches);
    return new Core(team, agreement, storage, tuning, new Coordination(team, path, apart));
  }

  /** One host's doubt holds for all, since a file server sees its own disk as local. */
  private Caches acrossHosts() {
    var coherent = new boolean[1];
    MpiException failure = Steps.failureOf(() -> coherent[0] = disks.isCoherent(path));
    Agreement.Cards cards = agreement.meet("open", failure, coherent[0] ? 1 : 0);
    return coherent[0] && cards.firstOther(0) == 0 ? Caches.COHERENT : Caches.LOOSE;
  }

  private void openHere(Caches caches, boolean creates, boolean exclusive) {
    if (file == null) {
      boolean loose = caches == Caches.LOOSE;
      if (loose) {
        // Another host may have just made the name, or given it to another file.
        disks.revisit(Disks.folderOf(path), true);
      }
      boolean reads = !modes.contains(FileMode.WRITE_ONLY);
      boolean writes = !modes.contains(FileMode.READ_ONLY);
      file = disks.open(path, new OpenFile.Intent(reads, writes, creates, exclusive, loose));
    }
  }

  /** Throws unless the path could name a file. */
  public static Path checkPath(@Nullable Path path, String deed) {
    if (path == null || !path.getFileSystem().equals(FileSystems.getDefault())) {
      throw FileErrors.badPath(path);
    } else if (Files.isDirectory(path)) {
      throw DiskErrors.folder(path.toAbsolutePath(), deed);
    }
    return path;
  }

  private static Set<FileMode> checked(@Nullable Collection<FileMode> given) {
    if (given == null || given.stream().anyMatch(Objects::isNull)) {
      throw FileErrors.missing("mode");
    }
    Set<FileMode> modes = EnumSet.noneOf(FileMode.class);
    modes.addAll(given);
    var directions = List.of(FileMode.READ_ONLY, FileMode.WRITE_ONLY, FileMode.READ_WRITE);
    if (directions.stream().filter(modes::contains).count() != 1) {
      throw FileErrors.badModes(modes, "exactly one of " + directions + " must be among them");
    } else if (modes.contains(FileMode.READ_ONLY)
        && (modes.contains(FileMode.CREATE) || modes.contains(FileMode.EXCLUSIVE))) {
      throw FileErrors.badModes(modes, "a file that is only read cannot be created");
    } else if (modes.contains(FileMode.READ_WRITE) && modes.contains(FileMode.SEQUENTIAL)) {
      throw FileErrors.badModes(modes, "a sequential file is either read or written");
    }
    return Collections.unmodifiableSet(modes);
  }
}
