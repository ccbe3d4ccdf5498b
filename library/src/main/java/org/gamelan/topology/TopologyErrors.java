package org.gamelan.topology;

import java.util.Arrays;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** What can be wrong with a grid or a graph. */
final class TopologyErrors {
  private TopologyErrors() {}

  static void checkRank(int rank, int size) {
    if (rank < 0 || rank >= size) {
      throw error(ErrorClass.RANK, "there is no rank %d: the ranks are 0 to %d.", rank, size - 1);
    }
  }

  static MpiException noRanks(int ranks) {
    return error(ErrorClass.ARG, "a grid cannot have %d ranks. Give 1 or more.", ranks);
  }

  static MpiException negativeDimensions(int dimensions) {
    return error(ErrorClass.DIMS, "a grid cannot have %d dimensions. Give 0 or more.", dimensions);
  }

  static MpiException cannotFill(int ranks, int[] sizes) {
    return error(
        ErrorClass.DIMS,
        "no grid of sizes %s has %d ranks. The sizes that you fix must be positive, and their"
            + " product must divide the ranks; 0 leaves a size to be chosen.",
        Arrays.toString(sizes),
        ranks);
  }

  static MpiException badSizes(int[] sizes) {
    return error(
        ErrorClass.DIMS,
        "the sizes of the grid are %s. Each must be 1 or more, and their product must fit an int."
            + " To have sizes chosen, use Grid.balanced (MPI_Dims_create).",
        Arrays.toString(sizes));
  }

  static MpiException noSuchDimension(int dimension, int dimensions) {
    return error(
        ErrorClass.DIMS,
        "there is no dimension %d: the grid has %d, counted from 0.",
        dimension,
        dimensions);
  }

  static MpiException onePerDimension(String what, int given, int dimensions) {
    return error(
        ErrorClass.DIMS,
        "there are %d %s, but the grid has %d dimensions. Give one for each.",
        given,
        what,
        dimensions);
  }

  static MpiException outside(int dimension, int coordinate, int size) {
    return error(
        ErrorClass.ARG,
        "coordinate %d is outside dimension %d, which runs from 0 to %d and is not periodic.",
        coordinate,
        dimension,
        size - 1);
  }

  static MpiException tooLarge(String topology, int needed, int size) {
    return error(
        ErrorClass.TOPOLOGY,
        "%s needs %d ranks, but the communicator has %d. Start more ranks, or make it smaller.",
        topology,
        needed,
        size);
  }

  static MpiException leavesRanksOut(String topology, int needed, int size) {
    return error(
        ErrorClass.TOPOLOGY,
        "%s has %d ranks, but the communicator has %d. Make them equal, or use createOnFirst to"
            + " leave the others out.",
        topology,
        needed,
        size);
  }

  static void checkEdge(int from, int to, int nodes) {
    if (Math.min(from, to) < 0 || Math.max(from, to) >= nodes) {
      throw error(
          ErrorClass.RANK,
          "an edge leads from %d to %d, but the ranks of the graph are 0 to %d.",
          from,
          to,
          nodes - 1);
    }
  }

  static void checkWeight(int weight) {
    if (weight < 0) {
      throw error(ErrorClass.ARG, "an edge has weight %d. Give 0 or more.", weight);
    }
  }

  static MpiException shapesDiffer(String own) {
    return error(
        ErrorClass.NOT_SAME, "%s is not what another rank gave. Give the same on all ranks.", own);
  }

  static MpiException onePerEdge(int weights, int edges) {
    return error(
        ErrorClass.ARG, "there are %d weights for %d edges. Give one for each.", weights, edges);
  }

  static MpiException weightsOnSome() {
    return error(
        ErrorClass.TOPOLOGY,
        "some ranks give weights and some do not. Give them on all ranks or on none.");
  }

  static MpiException edgesDiffer(int[] sources, int[] destinations) {
    return error(
        ErrorClass.TOPOLOGY,
        "some edge is listed at only one of its ends. A rank must list another as a source just as"
            + " often as that one lists it as a destination. This rank has sources %s and"
            + " destinations %s.",
        Arrays.toString(sources),
        Arrays.toString(destinations));
  }

  static MpiException lopsided(int from, int to) {
    return error(
        ErrorClass.TOPOLOGY,
        "rank %d lists rank %d as a neighbour more often than rank %d lists rank %d, so they cannot"
            + " exchange data. List each edge at both ends, or use a DistributedGraph.",
        from,
        to,
        to,
        from);
  }

  static MpiException foreignForm() {
    return error(
        ErrorClass.COMM,
        "these calls belong to another communicator. Take nonblocking(), requests() or persistent()"
            + " from the topology itself.");
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static MpiException error(ErrorClass errorClass, String format, Object... values) {
    return new MpiException(errorClass, format.formatted(values));
  }
}
