package org.gamelan.topology;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;

/** What creating a grid and creating a graph have in common. */
record Shape(int ranks, long fingerprint, Supplier<String> description) {
  static Shape of(Grid grid) {
    long hash = 0;
    for (int d = 0; d < grid.dimensions(); d++) {
      hash = Context.deriveId(hash, grid.isPeriodic(d) ? -grid.size(d) : grid.size(d));
    }
    return new Shape(grid.size(), hash, () -> "the grid (" + grid + ")");
  }

  static Shape of(int[][] graph) {
    long hash = -1;
    for (int[] neighbors : graph) {
      hash =
          Arrays.stream(neighbors)
              .asLongStream()
              .reduce(Context.deriveId(hash, -1), Context::deriveId);
    }
    return new Shape(graph.length, hash, () -> "the graph");
  }

  void checkFits(int size) {
    if (ranks > size) {
      throw TopologyErrors.tooLarge(description.get(), ranks, size);
    }
  }

  /** The rank that the caller would have. */
  OptionalInt place(Members members) {
    members.checkOneGroup();
    checkFits(members.group().size());
    return members.rank() < ranks ? OptionalInt.of(members.rank()) : OptionalInt.empty();
  }
}
