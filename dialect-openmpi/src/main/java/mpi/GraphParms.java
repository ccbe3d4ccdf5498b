package mpi;

import org.gamelan.dialect.ParallelArrays;

/** A graph, as the two arrays that {@link Intracomm#createGraph} takes. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[][] neighborLists) {
    index = ParallelArrays.index(neighborLists);
    edges = ParallelArrays.edges(neighborLists);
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
