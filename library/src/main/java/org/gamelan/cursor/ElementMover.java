package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Run;
import org.gamelan.datatype.layout.Shape;
import org.gamelan.os.Copy;

/**
 * Moves the runs of memory that has no bytes to address, only elements of one packed size. They
 * pass in batches through a small byte array, whose accessors are fast whatever else has run.
 */
abstract class ElementMover extends Mover {
  private static final int BATCH_BYTES = 8192;

  /** Strided blocks of up to this many elements move a column at a time. */
  private static final int COLUMNS = 8;

  /** The packed size of an element. */
  int width = 1;

  byte[] stage = {};
  private MemorySegment stageSegment = MemorySegment.NULL;

  /**
   * Moves the elements {@code index + i * step} to the stage at {@code position + i * spacing}, or
   * from there.
   */
  abstract void stage(long index, long step, int count, int position, int spacing, boolean toStage);

  /** Stores some bytes of an element, which are on the stage where the whole element would be. */
  abstract void patch(long index, int skip, int bytes);

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    long index = (offset + skip) / width;
    int inside = (int) ((offset + skip) % width);
    long left = bytes;
    if (inside > 0) {
      int head = (int) Math.min(left, width - inside);
      partial(index++, inside, head);
      left -= head;
    }
    long whole = left / width;
    columns(index, 1, whole, 1);
    if (left > whole * width) {
      partial(index + whole, 0, (int) (left - whole * width));
    }
  }

  @Override
  public void strided(long offset, long stride, long count, Shape item) {
    long size = item.size();
    if (item instanceof Run
        && size <= (long) COLUMNS * width
        && size % width == 0
        && offset % width == 0
        && stride % width == 0) {
      columns(offset / width, stride / width, count, (int) (size / width));
    } else {
      super.strided(offset, stride, count, item);
    }
  }

  private void columns(long index, long step, long count, int columns) {
    int block = columns * width;
    int batch = Math.max(1, BATCH_BYTES / block);
    for (long done = 0; done < count; done += batch) {
      int n = (int) Math.min(batch, count - done);
      reserve(n * block);
      if (!packing) {
        exchange(0, n * block);
      }
      for (int column = 0; column < columns; column++) {
        stage(index + done * step + column, step, n, column * width, block, packing);
      }
      if (packing) {
        exchange(0, n * block);
      }
    }
  }

  private void partial(long index, int skip, int bytes) {
    reserve(2 * width);
    if (packing) {
      stage(index, 0, 1, 0, width, true);
    }
    exchange(skip, bytes);
    if (!packing) {
      patch(index, skip, bytes);
    }
  }

  /** Copies between the stage and the packed bytes. */
  private void exchange(int position, int bytes) {
    if (packing) {
      Copy.bulk(stageSegment, position, packed, at, bytes);
    } else {
      Copy.bulk(packed, at, stageSegment, position, bytes);
    }
    at += bytes;
  }

  private void reserve(int bytes) {
    if (stage.length < bytes) {
      stage = new byte[Math.max(bytes, Math.min(2 * bytes, BATCH_BYTES))];
      stageSegment = MemorySegment.ofArray(stage);
    }
  }
}
