package org.gamelan.collective.call;

import java.nio.Buffer;
import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * One of a call's two buffers, as blocks of packed bytes. The blocks lie back to back in one
 * buffer, or each is a piece of its own. Reused from call to call.
 */
public final class Operand {
  /** As a block: all of a buffer that is not in pieces. */
  public static final int WHOLE = -1;

  /** So many pieces stay open at a time: a power of two. */
  private static final int OPEN_PIECES = 8;

  private final Cursor cursor = new Cursor();
  private final boolean written;

  /** Flat memory or a Data, unless there are pieces. */
  private @Nullable Object buffer;

  private @Nullable Data @Nullable [] pieces;
  private long bytes;
  private int blocks;

  /** The length of every block, or -1 if {@link #offsets} has them. */
  private long blockBytes;

  private long[] offsets = {};
  private int[] signatures = {};
  private int signature;
  private Piece[] opened = {};
  private @Nullable Thread owner;

  /** The address of a packed copy that stands in for the buffer, or 0. */
  private long copy;

  /** A cursor, and the piece that it is open on. */
  private static final class Piece {
    final Cursor cursor = new Cursor();
    int block;
  }

  Operand(boolean written) {
    this.written = written;
  }

  /** Opens a buffer as one block. */
  public void open(@Nullable Object given) {
    open(given, written);
  }

  void open(@Nullable Object given, boolean forWriting) {
    if (given instanceof Blocks misplaced) {
      throw CollectiveErrors.misplaced(misplaced);
    }
    boolean isCheap = given == null || given instanceof Data || FlatMemory.element(given) != null;
    Object resolved = isCheap ? given : Data.of(given);
    cursor.open(resolved, forWriting);
    buffer = resolved;
    blocks = 1;
    admit(cursor, forWriting);
    bytes = cursor.size();
    blockBytes = bytes;
    signature = cursor.signature();
  }

  /** Opens a buffer as so many blocks with equal counts. */
  public void openEqual(@Nullable Object given, int count) {
    open(given);
    if (bytes > 0 && (count == 0 || items() % count != 0)) {
      throw CollectiveErrors.notDivisible(this, count);
    }
    divide(count, bytes == 0 ? 0 : bytes / count);
  }

  /** Opens one block for each of so many neighbours. */
  public void openBlocks(@Nullable Object given, int count) {
    openBlocks(given, count, "neighbour");
  }

  void openBlocks(@Nullable Object given, int count, String whom) {
    if (given == Blocks.IN_PLACE) {
      throw CollectiveErrors.misplaced(Blocks.IN_PLACE);
    } else if (!(given instanceof Blocks described)) {
      throw CollectiveErrors.noBlocks(role());
    } else {
      pieces = described.pieces(count, whom);
    }
    makeUneven(count);
    if (opened.length < Math.min(count, OPEN_PIECES)) {
      opened = new Piece[Math.min(count, OPEN_PIECES)];
      for (int i = 0; i < opened.length; i++) {
        opened[i] = new Piece();
      }
    }
    for (int block = 0; block < count; block++) {
      Cursor piece = openPiece(block);
      admit(piece, written);
      offsets[block + 1] = offsets[block] + piece.size();
      signatures[block] = piece.signature();
    }
    bytes = offsets[count];
  }

  private Cursor openPiece(int block) {
    Piece piece = opened[block % OPEN_PIECES];
    openOwn(piece.cursor, block, written);
    piece.block = block;
    return piece.cursor;
  }

  private void admit(Cursor open, boolean forWriting) {
    if (forWriting) {
      open.refuseOverlap();
    }
    if (open.owner() != null) {
      owner = open.owner();
    }
  }

  /** Sees the open buffer as so many blocks of that length. */
  void divide(int count, long each) {
    blocks = count;
    blockBytes = each;
    signature = cursor.signature(each);
  }

  /** Sees the open buffer as blocks of so many items. */
  void divide(long[] counts) {
    long item = cursor.type().size();
    makeUneven(counts.length);
    for (int block = 0; block < blocks; block++) {
      offsets[block + 1] = offsets[block] + counts[block] * item;
      signatures[block] = cursor.signature(counts[block] * item);
    }
  }

  /** Sees a reduction's vector as so many nearly equal slices, each a whole number of units. */
  public void slice(int count, int unit) {
    makeUneven(count);
    long each = Math.ceilDiv(bytes / unit, count) * unit;
    for (int block = 0; block < count; block++) {
      offsets[block + 1] = Math.min(bytes, offsets[block] + each);
    }
  }

  private void makeUneven(int count) {
    blocks = count;
    blockBytes = -1;
    if (offsets.length <= count) {
      offsets = new long[count + 1];
      signatures = new int[count];
    }
  }

  /** Lets go of the user's memory, and becomes empty. */
  void close() {
    if (blocks != 0 || pieces != null) {
      cursor.close();
      for (int i = 0; pieces != null && i < opened.length; i++) {
        opened[i].cursor.close();
      }
      buffer = null;
      pieces = null;
      owner = null;
      blocks = 0;
      bytes = 0;
      blockBytes = 0;
      signature = 0;
      copy = 0;
    }
  }

  public long bytes() {
    return bytes;
  }

  public int blocks() {
    return blocks;
  }

  public long bytes(int block) {
    if (block == WHOLE) {
      return bytes;
    }
    return blockBytes >= 0 ? blockBytes : offsets[block + 1] - offsets[block];
  }

  public long longestBlock() {
    long longest = blockBytes;
    for (int block = 0; blockBytes < 0 && block < blocks; block++) {
      longest = Math.max(longest, bytes(block));
    }
    return longest;
  }

  /** Where a block starts, with all blocks packed back to back. */
  public long offset(int block) {
    if (block == WHOLE) {
      return 0;
    }
    return blockBytes >= 0 ? block * blockBytes : offsets[block];
  }

  /** A block's type signature. That of the whole is the first block's. */
  public int signature(int block) {
    return blockBytes >= 0 ? signature : signatures[Math.max(0, block)];
  }

  /** A cursor of this operand's, at a place in a block. It stays there until the next such call. */
  public Cursor at(int block, long offset) {
    if (pieces == null || copy != 0) {
      cursor.seek(offset(block) + offset);
      return cursor;
    }
    Piece piece = opened[block % OPEN_PIECES];
    Cursor open = piece.block == block ? piece.cursor : openPiece(block);
    open.seek(offset);
    return open;
  }

  /** Opens another cursor on part of a block. */
  public void window(Cursor window, int block, long offset, long length) {
    if (copy != 0) {
      window.openNative(copy + offset(block) + offset, length);
    } else {
      openOwn(window, block, false);
      window.narrow(pieces == null ? offset(block) + offset : offset, length);
    }
  }

  /** Writability was checked when the operand was opened. */
  private void openOwn(Cursor on, int block, boolean forWriting) {
    if (pieces != null) {
      on.open(pieces[block], forWriting);
    } else if (buffer instanceof Buffer nio) {
      // Its limit may have changed since the call began.
      Datatype element = Datatype.of(Objects.requireNonNull(FlatMemory.element(nio)));
      on.open(nio, nio.capacity(), element, forWriting);
    } else {
      on.open(buffer, forWriting);
    }
  }

  /** Packs the data at that address, and reads it from there until {@link #dropCopy}. */
  void takeCopy(long address) {
    for (int block = 0; block < blocks; block++) {
      // Opened afresh, since the program may have exchanged rows since the last start.
      Cursor own = pieces == null ? at(block, 0) : openPiece(block);
      own.pack(Raw.ALL, address + offset(block), bytes(block));
    }
    copy = address;
    cursor.openNative(address, bytes);
  }

  void dropCopy() {
    if (copy != 0) {
      copy = 0;
      if (pieces == null) {
        openOwn(cursor, WHOLE, false);
      }
    }
  }

  /** Whether the blocks have the lengths that start at that index. */
  boolean hasLengths(long[] lengths, int first) {
    for (int block = 0; block < blocks; block++) {
      if (lengths[first + block] != bytes(block)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the two were made from one array, buffer or segment, or are seen to overlap. */
  boolean sharesMemoryWith(Operand other) {
    if (bytes == 0 || other.bytes == 0) {
      return false;
    } else if (pieces == null && other.pieces == null) {
      return memory(buffer) == memory(other.buffer) || cursor.overlaps(other.cursor);
    }
    return firstMemory() == other.firstMemory();
  }

  private @Nullable Object firstMemory() {
    int block = 0;
    while (pieces != null && bytes(block) == 0) {
      block++;
    }
    return memory(pieces == null ? buffer : pieces[block]);
  }

  private static @Nullable Object memory(@Nullable Object buffer) {
    return buffer instanceof Data data ? data.memory() : buffer;
  }

  @Nullable Thread owner() {
    return owner;
  }

  Datatype type() {
    return cursor.type();
  }

  long items() {
    return bytes == 0 ? 0 : bytes / cursor.type().size();
  }

  String role() {
    return written ? "receive" : "send";
  }

  /** A block's contents in words, such as "3 INT". */
  String describe(int block) {
    long length = bytes(block);
    return copy != 0 ? length + " bytes" : at(block, 0).describeSignature(length);
  }
}
