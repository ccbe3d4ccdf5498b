package org.gamelan.file.view;

import java.lang.foreign.MemorySegment;
import org.gamelan.cursor.Cursor;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A buffer as the bytes that the file has for it. They are taken, or accepted, in order and in
 * pieces of any length. This class serves the native representation.
 */
public class Payload {
  final Cursor cursor;
  private final long bytes;
  private final @Nullable MemorySegment plain;

  Payload(Cursor cursor) {
    this(cursor, cursor.size(), cursor.contiguous());
  }

  Payload(Cursor cursor, long bytes, @Nullable MemorySegment plain) {
    this.cursor = cursor;
    this.bytes = bytes;
    this.plain = plain;
  }

  /** The bytes of a segment, as they are. */
  public static Payload of(MemorySegment memory) {
    var cursor = new Cursor();
    cursor.open(memory, true);
    return new Payload(cursor);
  }

  /** The length in the file. */
  public final long bytes() {
    return bytes;
  }

  /** The buffer's own memory, if the file's bytes lie there as they are. */
  public final @Nullable MemorySegment plain() {
    return plain;
  }

  /** The only thread that may touch the buffer, if it is confined. */
  public final @Nullable Thread owner() {
    return cursor.owner();
  }

  /** The next bytes, after so many: in place, or else packed into the scratch of that length. */
  public final MemorySegment take(long done, MemorySegment scratch) {
    if (plain != null) {
      return plain.asSlice(done, scratch.byteSize());
    }
    pack(scratch);
    return scratch;
  }

  /** Where to put the bytes after so many, before they are given to {@link #accept}. */
  public final MemorySegment room(long done, MemorySegment scratch) {
    return plain == null ? scratch : plain.asSlice(done, scratch.byteSize());
  }

  /** Takes the next bytes, which are the start of a {@link #room}. */
  public final void accept(MemorySegment filled) {
    if (plain == null) {
      unpack(filled);
    }
  }

  /** Like {@link #accept}, for bytes that are not in the room. */
  public final void unpackAt(long done, MemorySegment from) {
    if (plain != null) {
      cursor.seek(done);
    }
    unpack(from);
  }

  /** Copies the next bytes. */
  public void pack(MemorySegment to) {
    cursor.pack(to, 0, to.byteSize());
  }

  /** Fills the next bytes. */
  public void unpack(MemorySegment from) {
    cursor.unpack(from, 0, from.byteSize());
  }

  /** The status of an access that has ended after so many bytes of the file. */
  public final Status status(long fileBytes) {
    return Status.EMPTY.withBytes(cursor.type(), memoryBytes(fileBytes));
  }

  long memoryBytes(long fileBytes) {
    return fileBytes;
  }
}
