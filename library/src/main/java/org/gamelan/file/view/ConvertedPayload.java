package org.gamelan.file.view;

import java.lang.foreign.MemorySegment;
import org.gamelan.cursor.Cursor;

/**
 * A buffer in another representation. Only whole elements convert, so pieces pass through a stage.
 */
final class ConvertedPayload extends Payload {
  private static final int STAGE_BYTES = 64 << 10;

  /** Converts whole elements between a cursor and the start of a segment. */
  interface Converter {
    /** Converts as many as the segment has room for, or holds, and returns their bytes there. */
    long convert(Cursor cursor, MemorySegment external, boolean toFile);
  }

  private final Converter converter;
  private final MemorySegment stage;

  // The part of the stage that is in use.
  private long start;
  private long end;

  ConvertedPayload(Cursor cursor, long bytes, Converter converter) {
    super(cursor, bytes, null);
    this.converter = converter;
    this.stage = MemorySegment.ofArray(new long[(int) Math.min(STAGE_BYTES, bytes) / 8 + 1]);
  }

  @Override
  public void pack(MemorySegment to) {
    for (long done = 0; done < to.byteSize(); ) {
      if (start == end) {
        start = 0;
        end = converter.convert(cursor, stage, true);
      }
      long piece = Math.min(end - start, to.byteSize() - done);
      MemorySegment.copy(stage, start, to, done, piece);
      start += piece;
      done += piece;
    }
  }

  @Override
  public void unpack(MemorySegment from) {
    for (long done = 0; done < from.byteSize(); ) {
      long piece = Math.min(stage.byteSize() - end, from.byteSize() - done);
      MemorySegment.copy(from, done, stage, end, piece);
      done += piece;
      end += piece;
      long converted = converter.convert(cursor, stage.asSlice(0, end), false);
      end -= converted;
      MemorySegment.copy(stage, converted, stage, 0, end);
    }
  }

  /** Part of an element at the end of the file is dropped. */
  @Override
  long memoryBytes(long fileBytes) {
    return cursor.position();
  }
}
