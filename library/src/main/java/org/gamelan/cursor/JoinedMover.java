package org.gamelan.cursor;

import java.util.List;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Region;
import org.gamelan.datatype.layout.Search;
import org.jspecify.annotations.Nullable;

/** Moves joined data, addressed by packed position, through one access for each piece. */
final class JoinedMover extends Mover {
  private final Access[] pieces;
  private final long[] starts;
  private @Nullable Thread owner;

  JoinedMover(List<Region> regions, boolean forWriting) {
    pieces = new Access[regions.size()];
    starts = new long[regions.size() + 1];
    for (int i = 0; i < pieces.length; i++) {
      Region region = regions.get(i);
      pieces[i] = new Access();
      pieces[i].open(region, region.origin(), region.count(), region.layout(), forWriting);
      starts[i + 1] = starts[i] + region.count() * region.layout().size();
      owner = owner == null ? pieces[i].owner() : owner;
    }
  }

  @Nullable Thread owner() {
    return owner;
  }

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    long end = skip + bytes;
    long from = skip;
    for (int i = Search.floor(starts, skip); from < end; i++) {
      long piece = Math.min(end, starts[i + 1]) - from;
      pieces[i].move(from - starts[i], packed, at, piece, packing);
      at += piece;
      from += piece;
    }
  }
}
