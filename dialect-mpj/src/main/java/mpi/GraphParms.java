package mpi;

/** A graph, as the two arrays that {@link Intracomm#Create_graph} takes. */
public class GraphParms {
  public int[] index = {};
  public int[] edges = {};

  public GraphParms() {}
}
