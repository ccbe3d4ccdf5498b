package org.gamelan.file.core;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.gamelan.file.transfer.Steps;
import org.gamelan.os.DiskErrors;
import org.gamelan.os.OpenFile;
import org.gamelan.os.Os;

/**
 * A file that takes another's place once it is whole. Its name is new each time: a host that has
 * cached the name of an earlier draft would reach the file that this has since become.
 */
public final class Draft {
  private final Path target;
  private final Path path;

  public Draft(Path target, long number) {
    this.target = target;
    path =
        target.resolveSibling(
            target.getFileName() + "." + HexFormat.of().toHexDigits(number) + ".part");
  }

  public Path path() {
    return path;
  }

  /** Makes the empty file, after deleting the drafts that crashes have left. */
  public void create() {
    var _ = Steps.failureOf(this::deleteStale);
    Os.CURRENT.open(path, new OpenFile.Intent(false, true, true, true)).close();
  }

  private void deleteStale() {
    var drafts = Pattern.compile(Pattern.quote(target.getFileName() + ".") + "[0-9a-f]{16}\\.part");
    Path folder = Disks.folderOf(target);
    try (DirectoryStream<Path> stale =
        Files.newDirectoryStream(
            folder, entry -> drafts.matcher(entry.getFileName().toString()).matches())) {
      stale.forEach(Draft::discard);
    } catch (IOException e) {
      throw DiskErrors.of(folder, "listed", e);
    }
  }

  /** Deletes the draft, if it can. */
  public void discard() {
    discard(path);
  }

  private static void discard(Path draft) {
    var _ = Steps.failureOf(() -> Storage.delete(draft));
  }

  /** Gives the draft the target's name. */
  public void publish() {
    try {
      Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw DiskErrors.of(target, "replaced", e);
    }
    // The new name reaches the device with its folder, on systems that can open one.
    var names = new OpenFile[1];
    var reading = new OpenFile.Intent(true, false, false, false);
    if (Steps.failureOf(() -> names[0] = Os.CURRENT.open(Disks.folderOf(target), reading))
        == null) {
      try {
        names[0].sync();
      } finally {
        names[0].close();
      }
    }
  }
}
