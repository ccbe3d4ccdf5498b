package org.gamelan.collective.call;

/** The collectives. Every message of one carries its kind, so that ranks that disagree find out. */
public enum Kind {
  BARRIER("barrier", false),
  BROADCAST("broadcast", false),
  GATHER("gather", false),
  GATHERV("gatherv", true),
  SCATTER("scatter", false),
  SCATTERV("scatterv", true),
  ALLGATHER("allgather", false),
  ALLGATHERV("allgatherv", true),
  ALLTOALL("alltoall", false),
  ALLTOALLV("alltoallv", true),
  REDUCE("reduce", false),
  ALLREDUCE("allreduce", false),
  REDUCE_SCATTER_BLOCK("reduceScatterBlock", false),
  REDUCE_SCATTER("reduceScatter", false),
  SCAN("scan", false),
  EXCLUSIVE_SCAN("exclusiveScan", false),
  NEIGHBOR_ALLGATHER("neighborAllgather", true),
  NEIGHBOR_ALLGATHERV("neighborAllgatherv", true),
  NEIGHBOR_ALLTOALL("neighborAlltoall", true),
  NEIGHBOR_ALLTOALLV("neighborAlltoallv", true);

  private final String call;
  private final boolean uneven;

  Kind(String call, boolean uneven) {
    this.call = call;
    this.uneven = uneven;
  }

  /** The method's name, as errors give it. */
  public String call() {
    return call;
  }

  /** Whether each block has a length and a type signature of its own. */
  public boolean isUneven() {
    return uneven;
  }

  public boolean hasRoot() {
    return switch (this) {
      case BROADCAST, GATHER, GATHERV, SCATTER, SCATTERV, REDUCE -> true;
      default -> false;
    };
  }
}
