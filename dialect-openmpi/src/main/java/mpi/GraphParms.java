package mpi;

import java.util.Arrays;

/** A graph, as the two arrays that {@link Intracomm#createGraph} takes. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[][] neighborLists) {
    index = Arrays.stream(neighborLists).mapToInt(list -> list.length).toArray();
    Arrays.parallelPrefix(index, Integer::sum);
    edges = Arrays.stream(neighborLists).flatMapToInt(Arrays::stream).toArray();
  }

  public int getIndexCount() {
    return index.length;
  }

  public int getIndex(int i) {
    return index[i];
  }

  public int getEdgeCount() {
    return edges.length;
  }

  public int getEdge(int i) {
    return edges[i];
  }
}
