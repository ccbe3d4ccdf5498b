package org.gamelan.file.transfer;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.file.view.Pieces;
import org.gamelan.os.OpenFile;

/** The image of one window of the file, in one round of a {@link TwoPhase} access. */
final class Aggregator {
  private final Path path;
  private final OpenFile file;
  private final Workspace space;
  private MemorySegment image = MemorySegment.NULL;
  private long start;

  Aggregator(Path path, OpenFile file, Workspace space) {
    this.path = path;
    this.file = file;
    this.space = space;
  }

  /** Turns to those bytes of the file. */
  void begin(long first, long end) {
    start = first;
    image = space.window.at(first, end - first);
  }

  /** Prepares to be given runs. */
  void clear() {
    space.coverage.clear(image.byteSize());
  }

  /** Prepares to be asked for runs. The ranks ask only for bytes that the file had. */
  void read() {
    if (file.read(start, image) < image.byteSize()) {
      throw new MpiException(
          ErrorClass.IO,
          "%s was shortened while it was being read. Let nothing else change it meanwhile."
              .formatted(path));
    }
  }

  /** Takes a rank's runs into the image, or gives them out. */
  void move(Pieces pieces, MemorySegment packed, boolean writing) {
    space.move(pieces, image, start, packed, !writing);
    if (writing) {
      space.coverage.add(pieces, start);
    }
  }

  /** Writes what has been given, and leaves the holes between untouched. */
  void write() {
    Coverage coverage = space.coverage;
    for (int from = coverage.next(0, true); from < image.byteSize(); ) {
      int to = coverage.next(from, false);
      file.write(start + from, image.asSlice(from, to - from));
      from = coverage.next(to, true);
    }
  }
}
