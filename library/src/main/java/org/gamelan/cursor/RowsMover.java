package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Rows;
import org.gamelan.datatype.layout.Run;
import org.gamelan.datatype.layout.Shape;
import org.gamelan.os.Copy;

/** Moves the runs of an array of rows. */
final class RowsMover extends ElementMover {
  private static final Rows NONE = Rows.of(new byte[0]);

  /** Runs and rows from this size on are copied in bulk, without the stage. */
  private static final int BULK_BYTES = 128;

  private Rows rows = NONE;
  private boolean longRows;

  RowsMover open(Rows rows) {
    this.rows = rows;
    width = rows.element().size();
    longRows = hasRowsOf(BULK_BYTES);
    return this;
  }

  /** Whether the rows have at least so many bytes, on average. */
  boolean hasRowsOf(int bytes) {
    return rows.element() != Basic.BOOLEAN
        && rows.elements() * width >= (long) bytes * rows.count();
  }

  /** The row that holds the byte at an offset. */
  Object rowAt(long offset) {
    int r = rows.rowOf(offset / width);
    return rows.row(r, (int) (rows.start(r + 1) - rows.start(r)));
  }

  long offsetInRow(long offset) {
    return offset - rows.start(rows.rowOf(offset / width)) * width;
  }

  @Override
  void close() {
    rows = NONE;
  }

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    if (!longRows || bytes < BULK_BYTES) {
      super.part(offset, skip, bytes, basic);
      return;
    }
    long from = offset + skip;
    long end = from + bytes;
    for (int r = rows.rowOf(from / width); from < end; r++) {
      long start = rows.start(r);
      int length = (int) (rows.start(r + 1) - start);
      Object row = rows.row(r, length);
      long inside = from - start * width;
      long piece = Math.min(end - from, (long) length * width - inside);
      if (((inside | piece) & (width - 1)) == 0) {
        RunCopies.copyArray(row, inside, packed, at, piece, packing);
      } else if (packing) {
        Copy.bulk(FlatMemory.segment(row), inside, packed, at, piece);
      } else {
        Copy.bulk(packed, at, FlatMemory.segment(row), inside, piece);
      }
      at += piece;
      from += piece;
    }
  }

  @Override
  public void strided(long offset, long stride, long count, Shape item) {
    long rowBytes = rows.isRectangular() ? rows.start(1) * width : 0;
    long size = item.size();
    boolean blockInEachRow =
        longRows
            && item instanceof Run
            && size >= BULK_BYTES / 2
            && rowBytes > 0
            && stride % rowBytes == 0
            && (offset | size) % width == 0
            && offset % rowBytes + size <= rowBytes;
    if (!blockInEachRow) {
      super.strided(offset, stride, count, item);
      return;
    }
    ValueLayout element = FlatMemory.layout(rows.element());
    int length = (int) rows.start(1);
    int column = (int) (offset % rowBytes / width);
    int elements = (int) (size / width);
    int r = (int) (offset / rowBytes);
    int step = (int) (stride / rowBytes);
    for (long i = 0; i < count; i++, r += step, at += size) {
      if (packing) {
        MemorySegment.copy(rows.row(r, length), column, packed, element, at, elements);
      } else {
        MemorySegment.copy(packed, element, at, rows.row(r, length), column, elements);
      }
    }
  }

  @Override
  void stage(long index, long step, int count, int position, int spacing, boolean toStage) {
    Rows all = rows;
    if (all.isRectangular()) {
      GridCopy.BY_PRIMITIVE
          .get(all.element().carrier())
          .copy(all, index, step, count, stage, position, spacing, toStage);
      return;
    }
    for (int i = 0; i < count; ) {
      int r = all.rowOf(index + i * step);
      long start = all.start(r);
      int length = (int) (all.start(r + 1) - start);
      Object row = all.row(r, length);
      for (long c = index + i * step - start; i < count && c >= 0 && c < length; c += step, i++) {
        Elements.move(row, (int) c, stage, position + i * spacing, width, toStage);
      }
    }
  }

  @Override
  void patch(long index, int skip, int bytes) {
    stage(index, 0, 1, width, width, true);
    System.arraycopy(stage, skip, stage, width + skip, bytes);
    stage(index, 0, 1, width, width, false);
  }
}
