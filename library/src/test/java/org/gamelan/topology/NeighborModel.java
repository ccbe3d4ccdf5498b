package org.gamelan.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.Mpi.PROC_NULL;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.request.Request;

/** Runs each neighbourhood collective in each form, and checks where every block lands. */
final class NeighborModel {
  private static final int UNTOUCHED = -1;

  private NeighborModel() {}

  /** {@code sentAs} says, for each source, which of its blocks is for this rank. */
  static void check(Topology topology, int[] sentAs) {
    check(topology, sentAs, topology.neighbors(), _ -> {});
    check(topology, sentAs, topology.neighbors(topology.nonblocking()), Request::await);
    check(
        topology,
        sentAs,
        topology.neighbors(topology.persistent()),
        request -> {
          request.start().await();
          request.start().await();
        });
  }

  private static <R> void check(
      Topology topology, int[] sentAs, Neighborhood<R> calls, Consumer<R> finish) {
    int[] sources = topology.sources();
    int in = sources.length;
    int out = topology.destinations().length;
    int[] own = {topology.rank()};
    int[] blocks = IntStream.range(0, out).map(block -> 100 * topology.rank() + block).toArray();
    int[] gathered = expected(sources, slot -> sources[slot]);
    int[] exchanged = expected(sources, slot -> 100 * sources[slot] + sentAs[slot]);

    int[] got = blank(in);
    finish.accept(calls.allgather(own, got));
    assertThat(got).isEqualTo(gathered);

    got = blank(in);
    finish.accept(calls.alltoall(blocks, got));
    assertThat(got).isEqualTo(exchanged);

    got = blank(in);
    int[] backwards = IntStream.range(0, in).map(slot -> in - 1 - slot).toArray();
    finish.accept(calls.allgatherv(own, Blocks.of(got, ones(in), backwards)));
    assertThat(got).isEqualTo(Arrays.stream(backwards).map(slot -> gathered[slot]).toArray());

    // Each block is sent twice over, by a stride of 0, and received as a column.
    int[] rows = blank(2 * in);
    Datatype twice = Datatype.INT.vector(2, 1, 0).commit();
    Datatype column = Datatype.INT.vector(2, 1, in).commit();
    finish.accept(calls.alltoallv(each(out, blocks, twice), each(in, rows, column)));
    assertThat(Arrays.copyOfRange(rows, 0, in)).isEqualTo(exchanged);
    assertThat(Arrays.copyOfRange(rows, in, 2 * in)).isEqualTo(exchanged);
  }

  private static Blocks each(int count, int[] memory, Datatype type) {
    return Blocks.of(
        IntStream.range(0, count).mapToObj(i -> Data.of(memory, i, 1, type)).toArray(Data[]::new));
  }

  private static int[] expected(int[] sources, IntUnaryOperator value) {
    return IntStream.range(0, sources.length)
        .map(slot -> sources[slot] == PROC_NULL ? UNTOUCHED : value.applyAsInt(slot))
        .toArray();
  }

  private static int[] blank(int length) {
    return IntStream.range(0, length).map(_ -> UNTOUCHED).toArray();
  }

  private static int[] ones(int length) {
    return IntStream.range(0, length).map(_ -> 1).toArray();
  }
}
