package org.gamelan.file;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.MpiException;
import org.gamelan.file.core.Agreement;
import org.gamelan.file.core.Draft;
import org.gamelan.file.core.FileErrors;
import org.gamelan.file.core.Opening;
import org.gamelan.file.transfer.Steps;
import org.gamelan.info.Info;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads a distributed array as one row-major file, in the native representation and with
 * no padding. The file does not depend on the ranks that wrote it. All calls are collective.
 *
 * {@snippet :
 * var part = ArrayPart.of(grid, 1024, 1024);
 * ArrayFile.write(grid, Path.of("field.bin"), part, cells);
 * }
 */
public final class ArrayFile {
  private final Communicator ranks;
  private final ArrayPart part;
  private Data header = Data.EMPTY;
  private Data cells = Data.EMPTY;
  private FileView view = FileView.BYTES;

  private ArrayFile(Communicator ranks, ArrayPart part) {
    this.ranks = ranks;
    this.part = part;
  }

  /**
   * Replaces a file with the array. The parts must hold each element once. The bytes go to the
   * device under a name that ends in {@code .part}, and only then take the given one: if the job or
   * the machine fails meanwhile, the old file stays whole.
   *
   * @param cells this rank's part with its halo, as any memory that a message can have
   */
  public static void write(Communicator ranks, Path path, ArrayPart part, @Nullable Object cells) {
    write(ranks, path, null, part, cells);
  }

  /** Like the other {@code write}, after rank 0's header: any memory, of one size on all ranks. */
  public static void write(
      Communicator ranks,
      Path path,
      @Nullable Object header,
      ArrayPart part,
      @Nullable Object cells) {
    var array = new ArrayFile(ranks, part);
    FileDefaults.of(ranks).reporter.run("ArrayFile.write", () -> array.write(path, header, cells));
  }

  /** Fills this rank's part from a file of exactly the array's size. The parts may overlap. */
  public static void read(Communicator ranks, Path path, ArrayPart part, @Nullable Object cells) {
    read(ranks, path, null, part, cells);
  }

  /** Like the other {@code read}, and first fills the header on every rank. */
  public static void read(
      Communicator ranks,
      Path path,
      @Nullable Object header,
      ArrayPart part,
      @Nullable Object cells) {
    var array = new ArrayFile(ranks, part);
    FileDefaults.of(ranks).reporter.run("ArrayFile.read", () -> array.read(path, header, cells));
  }

  private void write(Path path, @Nullable Object first, @Nullable Object memory) {
    Agreement agreement = prepare("write", path, first, memory);
    part.checkTiles(ranks);
    var draft = new Draft(path, ranks.broadcast(ThreadLocalRandom.current().nextLong(), 0));
    agreement.concludeOnFirst(draft::create);
    try {
      // Without CREATE, a host that does not share the folder fails, and makes no file of its own.
      try (ParallelFile file = open(draft.path(), FileMode.WRITE_ONLY)) {
        file.writeAtAll(0, ranks.rank() == 0 ? header : null);
        file.setView(view);
        file.writeAll(cells);
      }
      agreement.concludeOnFirst(draft::publish);
    } catch (MpiException e) {
      if (ranks.rank() == 0) {
        // On a full disk the draft holds the room that is wanted.
        draft.discard();
      }
      var _ = Steps.failureOf(ranks::barrier);
      throw e;
    }
  }

  private void read(Path path, @Nullable Object first, @Nullable Object memory) {
    Agreement agreement = prepare("read", path, first, memory);
    try (ParallelFile file = open(path, FileMode.READ_ONLY)) {
      long expected = header.bytes() + part.elements() * view.etype().size();
      agreement.conclude(
          () -> {
            if (file.size() != expected) {
              throw ArrayErrors.wrongSize(path, file.size(), expected);
            }
          });
      file.readAtAll(0, header);
      file.setView(view);
      long read = file.readAll(cells).bytes();
      agreement.conclude(
          () -> {
            if (read < cells.bytes()) {
              throw ArrayErrors.wrongSize(path, file.size(), expected);
            }
          });
    }
  }

  /** Checks every rank's arguments before any touches the file. */
  private Agreement prepare(
      String call, Path path, @Nullable Object first, @Nullable Object memory) {
    ranks.members().checkOneGroup();
    var elementBytes = new long[1];
    MpiException failure =
        Steps.failureOf(
            () -> {
              Opening.checkPath(path, "opened");
              if (part == null) {
                throw FileErrors.missing("part");
              }
              header = Data.of(first);
              Data all = Data.of(memory);
              cells = part.inMemory(all);
              elementBytes[0] = cells.bytes() == 0 ? 0 : all.type().size();
            });
    var agreement = new Agreement(ranks, path);
    long shape = failure == null ? part.shape() : 0;
    Agreement.Cards cards =
        agreement.meet("ArrayFile." + call, failure, shape, header.bytes(), elementBytes[0]);
    cards.requireSame(0, "the sizes of the array");
    cards.requireSame(1, "the size of the header");
    // A rank with no elements need not have memory of their type.
    long size = 0;
    for (int rank = 0; rank < cards.ranks(); rank++) {
      long own = cards.value(rank, 2);
      if (own != 0 && size != 0 && own != size) {
        throw ArrayErrors.elementsDiffer(rank, own, size);
      }
      size = Math.max(size, own);
    }
    Datatype element = Datatype.BYTE.contiguous(Math.max(1, size)).commit();
    view = FileView.of(header.bytes(), element, part.inFile(element));
    return agreement;
  }

  private ParallelFile open(Path path, FileMode... modes) {
    return new ParallelFile(
        Opening.open(ranks, path, List.of(modes), Info.NONE), ErrorHandler.THROW);
  }
}
