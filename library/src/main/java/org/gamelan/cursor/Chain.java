package org.gamelan.cursor;

import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;

/**
 * Pieces of memory, end to end, that a {@link Cursor} opens as one buffer. A piece is asked for
 * only when the bytes before it have moved, so it may depend on them.
 */
public abstract class Chain extends Mover {
  final Datatype type;
  final long count;

  private final Cursor piece = new Cursor();
  private int index = -1;
  private long start;

  /** The pieces must add up to so many items. */
  protected Chain(long count, Datatype type) {
    this.count = count;
    this.type = type;
  }

  /** Opens a cursor on the piece with that number. */
  protected abstract void open(int index, Cursor piece);

  @Override
  public final void part(long offset, long skip, long bytes, Basic basic) {
    if (index < 0 || skip < start) {
      index = 0;
      start = 0;
      open(index, piece);
    }
    for (long from = skip, end = skip + bytes; from < end; ) {
      while (from >= start + piece.size()) {
        start += piece.size();
        open(++index, piece);
      }
      long run = Math.min(end, start + piece.size()) - from;
      piece.move(from - start, packed, at, run, packing);
      at += run;
      from += run;
    }
  }
}
