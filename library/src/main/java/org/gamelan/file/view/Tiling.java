package org.gamelan.file.view;

import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.file.view.Survey.Order;

/**
 * Maps <em>positions</em>, which count the bytes that a view shows, to the bytes of the file.
 * Immutable.
 */
public final class Tiling {
  /** No position or place in a file is larger, so sums of two cannot overflow. */
  public static final long LARGEST = 1L << 62;

  private final long displacement;
  private final Datatype filetype;
  private final Layout tile;
  private final boolean repeats;
  private final boolean ascending;
  private final long runsPerTile;
  private final long limit;

  /** Checks a filetype, whose layout in the file is given. */
  Tiling(long displacement, Datatype filetype, Layout tile) {
    this.displacement = displacement;
    this.filetype = filetype;
    this.tile = tile;
    if (displacement < 0 || displacement > LARGEST) {
      throw ViewErrors.badDisplacement(displacement);
    } else if (tile.size() == 0) {
      repeats = false;
      ascending = true;
      runsPerTile = 1;
      limit = 0;
      return;
    } else if (tile.trueLowerBound() < 0) {
      throw ViewErrors.negative(filetype, tile.trueLowerBound());
    }
    Survey one = Survey.of(tile, 1);
    if (one.order() == Order.DECREASING) {
      throw ViewErrors.decreasing(filetype);
    }
    // A filetype whose copies would run into each other still serves for one.
    Order ofTwo = tile.extent() > 0 ? Survey.of(tile, 2).order() : Order.DECREASING;
    repeats = ofTwo != Order.DECREASING;
    ascending = (repeats ? ofTwo : one.order()) == Order.ASCENDING;
    runsPerTile = one.runs();
    long room = LARGEST - displacement - tile.trueUpperBound();
    long tiles = room < 0 ? 0 : repeats ? room / tile.extent() + 1 : 1;
    limit = Math.min(tiles, LARGEST / tile.size()) * tile.size();
  }

  boolean isEmpty() {
    return tile.size() == 0;
  }

  /** Whether each position lies further on in the file than the one before. */
  public boolean isAscending() {
    return ascending;
  }

  /** Whether so many bytes from a position, at least one, are one run of the file. */
  public boolean isRun(long position, long bytes) {
    return tile.isContiguous(2)
        || (ascending && place(position + bytes - 1) - place(position) == bytes - 1);
  }

  /** About how many runs so many bytes are in. */
  public long runs(long bytes) {
    return tile.isContiguous(2) ? 1 : (long) Math.ceil((double) bytes / tile.size() * runsPerTile);
  }

  /** Throws unless the view has those positions. The offset is for the message. */
  void check(long offset, long position, long bytes, boolean writing) {
    if (bytes > limit - position) {
      if (isEmpty()) {
        throw ViewErrors.emptyFiletype(filetype);
      }
      throw repeats ? ViewErrors.badOffset(offset) : ViewErrors.cannotRepeat(filetype);
    } else if (writing && !ascending) {
      throw ViewErrors.overlapping(filetype);
    }
  }

  /** The byte of the file at a position. */
  public long place(long position) {
    if (tile.isContiguous(2)) {
      return displacement + tile.start() + position;
    }
    var found = new long[] {displacement};
    if (!isEmpty()) {
      tile.walk(position, 1, (offset, skip, _, _) -> found[0] += offset + skip);
    }
    return found[0];
  }

  /** The first of some positions that is at or past a byte of the file; {@code end} if none is. */
  public long positionAt(long place, long first, long end) {
    long low = first;
    long high = end;
    if (low < high && place(high - 1) < place) {
      return end;
    }
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (place(middle) < place) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** How many positions lie before a byte of the file. */
  long positionAt(long place) {
    return positionAt(place, 0, limit);
  }

  /** Lists the runs that hold some positions, in place of what the list held. */
  public void list(long position, long bytes, Pieces pieces) {
    pieces.restart(displacement);
    tile.walk(position, bytes, pieces);
  }
}
