package mpi;

import org.gamelan.topology.DistributedGraph;

/** One rank's edges in a distributed graph. Without weights, each weighs 0. */
public final class DistGraphNeighbors {
  private final int[] sources;
  private final int[] sourceWeights;
  private final int[] destinations;
  private final int[] destinationWeights;
  private final boolean weighted;

  DistGraphNeighbors(DistributedGraph graph) {
    sources = graph.sources();
    destinations = graph.destinations();
    sourceWeights = graph.sourceWeights().orElse(new int[sources.length]);
    destinationWeights = graph.destinationWeights().orElse(new int[destinations.length]);
    weighted = graph.sourceWeights().isPresent();
  }

  public int getInDegree() {
    return sources.length;
  }

  public int getOutDegree() {
    return destinations.length;
  }

  public boolean isWeighted() {
    return weighted;
  }

  public int getSource(int i) {
    return sources[i];
  }

  public int getSourceWeight(int i) {
    return sourceWeights[i];
  }

  public int getDestination(int i) {
    return destinations[i];
  }

  public int getDestinationWeight(int i) {
    return destinationWeights[i];
  }
}
