package org.gamelan.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Job;
import org.gamelan.topology.DistributedGraph.Edge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphTest {
  @Test
  void aGraphMayHaveLoopsRepeatsAndLonelyRanks() {
    int[][] lists = {{1, 0, 1}, {0, 3, 0}, {}, {1}};
    int[][] sentAs = {{0, 1, 2}, {0, 0, 2}, {}, {1}};
    Job.runOnAll(
        5,
        world -> {
          var made = Graph.createOnFirst(world, lists);
          assertThat(made.isPresent()).isEqualTo(world.rank() < 4);
          assertThat(Graph.map(world, lists).isPresent()).isEqualTo(world.rank() < 4);
          if (made.isPresent()) {
            Graph graph = made.get().duplicate();
            assertThat(graph.neighborLists()).isDeepEqualTo(lists);
            assertThat(graph.edgeCount()).isEqualTo(7);
            assertThat(graph.neighborsOf(1)).containsExactly(0, 3, 0);
            NeighborModel.check(graph, sentAs[graph.rank()]);
          }
          assertThat(Graph.createOnFirst(world, new int[0][])).isEmpty();
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void randomEdgesReachBothEndsAndPairInListedOrder(int ranks) {
    var random = new Random(ranks);
    List<Edge> edges =
        IntStream.range(0, 3 * ranks)
            .mapToObj(i -> new Edge(random.nextInt(ranks), random.nextInt(ranks), i))
            .toList();
    Job.runOnAll(
        ranks,
        world -> {
          int me = world.rank();
          List<Edge> in = edges.stream().filter(edge -> edge.destination() == me).toList();
          int[] sources = in.stream().mapToInt(Edge::source).toArray();
          int[] destinations = leaving(edges, me).stream().mapToInt(Edge::destination).toArray();
          int[] sentAs =
              in.stream().mapToInt(edge -> leaving(edges, edge.source()).indexOf(edge)).toArray();

          var weighted =
              DistributedGraph.createWeighted(world, edges.subList(3 * me, 3 * me + 3)).duplicate();
          var fromOne = DistributedGraph.create(world, me == ranks - 1 ? edges : List.of());
          var adjacent = DistributedGraph.createAdjacent(world, sources, destinations);
          for (var graph : List.of(weighted, fromOne, adjacent)) {
            assertThat(graph.sources()).isEqualTo(sources);
            assertThat(graph.destinations()).isEqualTo(destinations);
            NeighborModel.check(graph, sentAs);
          }
          assertThat(weighted.sourceWeights())
              .hasValue(in.stream().mapToInt(Edge::weight).toArray());
          assertThat(weighted.destinationWeights())
              .hasValue(leaving(edges, me).stream().mapToInt(Edge::weight).toArray());
          assertThat(fromOne.sourceWeights()).isEmpty();
        });
  }

  private static List<Edge> leaving(List<Edge> edges, int rank) {
    return edges.stream().filter(edge -> edge.source() == rank).toList();
  }

  @Test
  void mistakesAreExplainedOnEveryRank() {
    Job.runOnAll(
        3,
        world -> {
          int[] next = {(world.rank() + 1) % 3};
          int[] previous = {(world.rank() + 2) % 3};
          int[] weights = world.rank() == 0 ? next : null;
          assertFails(
              ErrorClass.TOPOLOGY,
              () -> DistributedGraph.createAdjacent(world, next, next),
              "only one of its ends");
          assertFails(
              ErrorClass.TOPOLOGY,
              () -> DistributedGraph.createAdjacent(world, previous, weights, next, weights),
              "weights");
          assertFails(
              ErrorClass.RANK,
              () -> DistributedGraph.create(world, List.of(new Edge(0, 3))),
              "from 0 to 3");
          assertFails(
              ErrorClass.RANK,
              () -> Graph.create(world, new int[][] {{1}, {0}, {7}}),
              "from 2 to 7");
          Graph oneWay = Graph.create(world, new int[][] {{1}, {2}, {0}});
          assertFails(
              ErrorClass.TOPOLOGY,
              () -> oneWay.neighbors().allgather(next, previous),
              "rank 0 lists rank 1");
        });
  }
}
