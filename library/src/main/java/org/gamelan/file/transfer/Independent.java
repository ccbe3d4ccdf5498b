package org.gamelan.file.transfer;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.file.view.Access;
import org.gamelan.file.view.Payload;
import org.gamelan.file.view.Pieces;
import org.gamelan.file.view.Tiling;
import org.gamelan.os.OpenFile;
import org.gamelan.os.Os;

/**
 * One rank reads or writes by itself, a bounded stretch at a time. A read of runs that lie close
 * together takes the whole stretch in one call, and sieves it. A write never does that, since it
 * would rewrite the holes, which are other ranks'.
 */
public final class Independent {
  /** A system call costs about as much as reading so many bytes that are not wanted. */
  private static final long BYTES_PER_CALL = 8192;

  /** A stretch that passes through a buffer should stay in the core's cache. */
  private static final long STRETCH_BYTES = 256 << 10;

  private static final long STALL_BYTES = 32;

  private final OpenFile file;
  private final Workspace.Pool pool;

  public Independent(OpenFile file, LocalRank local) {
    this.file = file;
    this.pool = Workspace.Pool.of(local);
  }

  /** Returns the bytes of the file that were moved: fewer than asked only at its end. */
  public long run(Access access, Tuning tuning) {
    if (access.bytes() == 0) {
      return 0;
    }
    try {
      MemorySegment plain = access.payload().plain();
      boolean inPlace = plain != null && plain.isNative();
      if (plain != null && inPlace && access.tiling().isRun(access.position(), access.bytes())) {
        long place = access.tiling().place(access.position());
        inPlace = !stalls(place, plain, access.writing());
        if (inPlace) {
          return move(place, plain, access.writing());
        }
      }
      try (Workspace space = pool.take()) {
        return inStretches(access, Math.min(STRETCH_BYTES, tuning.windowBytes()), inPlace, space);
      }
    } catch (IllegalStateException | WrongThreadException | InternalError e) {
      throw BufferErrors.unreachable(e);
    }
  }

  /**
   * Where the C library's copy is slow, so is the kernel's: six times, if its target lies a few
   * bytes further into a page than its source. A long buffer from malloc starts 16 bytes into one.
   */
  private static boolean stalls(long place, MemorySegment memory, boolean writing) {
    long ahead =
        (writing ? place - memory.address() : memory.address() - place) & (Workspace.PAGE - 1);
    return ahead > 0
        && ahead < STALL_BYTES
        && memory.byteSize() >= Workspace.PAGE
        && !Os.CURRENT.copiesFaster();
  }

  private long inStretches(Access access, long stretch, boolean inPlace, Workspace space) {
    Tiling tiling = access.tiling();
    boolean sieves = !access.writing() && tiling.isAscending();
    long done = 0;
    while (done < access.bytes()) {
      long position = access.position() + done;
      long end = Math.min(access.end(), position + stretch);
      if (sieves) {
        end = tiling.positionAt(tiling.place(position) + stretch, position, end);
      }
      long bytes = end - position;
      Pieces pieces = space.pieces;
      tiling.list(position, bytes, pieces);
      long holes = pieces.end() - pieces.start() - bytes;
      long moved =
          sieves && holes > 0 && holes < pieces.runs() * BYTES_PER_CALL
              ? sieve(access, done, bytes, space)
              : runByRun(access, done, bytes, inPlace, space);
      done += moved;
      if (moved < bytes) {
        break;
      }
    }
    return done;
  }

  private long sieve(Access access, long done, long wanted, Workspace space) {
    Pieces pieces = space.pieces;
    long start = pieces.start();
    MemorySegment image = space.window.at(start, pieces.end() - start);
    long read = file.read(start, image);
    long bytes = wanted;
    if (read < image.byteSize()) {
      long position = access.position() + done;
      bytes = access.tiling().positionAt(start + read, position, position + wanted) - position;
      access.tiling().list(position, bytes, pieces);
    }
    MemorySegment room = access.payload().room(done, space.stage.of(bytes));
    space.move(pieces, image, start, room, true);
    access.payload().accept(room);
    return bytes;
  }

  private long runByRun(Access access, long done, long bytes, boolean inPlace, Workspace space) {
    Payload payload = access.payload();
    MemorySegment stage = space.stage.at(space.pieces.start(), bytes);
    MemorySegment packed = inPlace ? payload.room(done, stage) : stage;
    if (access.writing() && !inPlace) {
      payload.pack(stage);
    }
    var moved = new long[1];
    space.pieces.forEach(
        (place, length) -> {
          long count = move(place, packed.asSlice(moved[0], length), access.writing());
          moved[0] += count;
          return count == length;
        });
    if (!access.writing() && !inPlace) {
      payload.unpackAt(done, stage.asSlice(0, moved[0]));
    }
    return moved[0];
  }

  private long move(long place, MemorySegment memory, boolean writing) {
    if (writing) {
      file.write(place, memory);
      return memory.byteSize();
    }
    return file.read(place, memory);
  }
}
