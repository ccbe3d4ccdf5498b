package org.gamelan.file.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.gamelan.file.transfer.Steps;
import org.gamelan.os.OpenFile;
import org.gamelan.os.Os;

/** The file systems, as one host sees them. */
class Disks {
  /** Those that keep their hosts' caches in step, and those that have only one host. */
  private static final Set<String> COHERENT =
      Set.of("lustre", "gpfs", "ceph", "ext3", "ext4", "xfs", "btrfs", "zfs", "tmpfs", "overlay");

  OpenFile open(Path path, OpenFile.Intent intent) {
    return Os.CURRENT.open(path, intent);
  }

  /** Whether the file, which may not exist yet, is known to be the same from every host. */
  boolean isCoherent(Path path) {
    try {
      Path existing = Files.exists(path) ? path : folderOf(path);
      return COHERENT.contains(Files.getFileStore(existing).type());
    } catch (IOException _) {
      return false;
    }
  }

  /**
   * Opens and closes a file or folder, at which NFS checks its cache against the server. One that
   * has lost its name, or may not be listed, goes unchecked.
   */
  final void revisit(Path path, boolean readable) {
    var intent = new OpenFile.Intent(readable, !readable, false, false);
    var _ = Steps.failureOf(() -> open(path, intent).close());
  }

  static Path folderOf(Path path) {
    return Objects.requireNonNullElse(path.toAbsolutePath().getParent(), path);
  }
}
