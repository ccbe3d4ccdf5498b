package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.gamelan.error.ErrorClass;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortFormsTest {
  /** The ranks from first to last; joining two is not commutative. */
  record Span(int first, long last) {}

  private static final Op JOIN = Op.of(Span.class, (a, b) -> new Span(a.first(), b.last()), false);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void reductionsReturnTheirResult(int ranks) {
    Job.runOnAll(
        ranks,
        world -> {
          int me = world.rank();
          int root = ranks - 1;
          boolean isRoot = me == root;
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(ranks);
          assertThat(world.allreduce(1L << 40, Op.SUM)).isEqualTo((long) ranks << 40);
          assertThat(world.allreduce(0.5f, Op.SUM)).isEqualTo(0.5f * ranks);
          assertThat(world.allreduce(me + 0.25, Op.MAX)).isEqualTo(root + 0.25);
          assertThat(world.allreduce(isRoot, Op.LOR)).isTrue();
          assertThat(world.allreduce(new int[] {me, 1}, Op.MAX)).containsExactly(root, 1);
          assertThat(world.allreduce(new long[] {me, 1}, Op.MAX)).containsExactly(root, 1);
          assertThat(world.allreduce(new float[] {me, 1}, Op.MAX)).containsExactly(root, 1);
          assertThat(world.allreduce(new double[] {me, 1}, Op.MAX)).containsExactly(root, 1);
          assertThat(world.allreduce(new Span(me, me), JOIN)).isEqualTo(new Span(0, root));

          assertThat(world.reduce(1, Op.SUM, root).orElse(-1)).isEqualTo(isRoot ? ranks : -1);
          assertThat(world.reduce(1L, Op.SUM, root).orElse(-1)).isEqualTo(isRoot ? ranks : -1);
          assertThat(world.reduce(1f, Op.SUM, root).orElse(-1f)).isEqualTo(isRoot ? ranks : -1);
          assertThat(world.reduce(1.0, Op.SUM, root).orElse(-1)).isEqualTo(isRoot ? ranks : -1);
          assertThat(world.reduce(true, Op.LAND, root).orElse(false)).isEqualTo(isRoot);
          assertThat(world.reduce(new Span(me, me), JOIN, root).orElse(null))
              .isEqualTo(isRoot ? new Span(0, root) : null);

          assertThat(world.scan(1, Op.SUM)).isEqualTo(me + 1);
          assertThat(world.scan(1L, Op.SUM)).isEqualTo(me + 1);
          assertThat(world.scan(1f, Op.SUM)).isEqualTo(me + 1);
          assertThat(world.scan(1.0, Op.SUM)).isEqualTo(me + 1);
          assertThat(world.scan(true, Op.LXOR)).isEqualTo(me % 2 == 0);
          assertThat(world.scan(new Span(me, me), JOIN)).isEqualTo(new Span(0, me));

          assertThat(world.exclusiveScan(1, Op.SUM)).isEqualTo(me);
          assertThat(world.exclusiveScan(1L, Op.SUM)).isEqualTo(me);
          assertThat(world.exclusiveScan(1f, Op.SUM)).isEqualTo(me);
          assertThat(world.exclusiveScan(1.0, Op.SUM)).isEqualTo(me);
          assertThat(world.exclusiveScan(true, Op.LOR)).isEqualTo(me > 0);
          assertThat(world.exclusiveScan(new Span(me, me), JOIN).orElse(null))
              .isEqualTo(me == 0 ? null : new Span(0, me - 1));
        });
  }

  @Test
  void singleValuesMove() {
    Job.runOnAll(
        3,
        world -> {
          int me = world.rank();
          assertThat(world.broadcast(me, 2)).isEqualTo(2);
          assertThat(world.broadcast((long) me, 2)).isEqualTo(2);
          assertThat(world.broadcast((float) me, 2)).isEqualTo(2);
          assertThat(world.broadcast((double) me, 2)).isEqualTo(2);
          assertThat(world.broadcast(me == 2, 2)).isTrue();
          assertThat(world.allgather(me)).containsExactly(0, 1, 2);
          assertThat(world.allgather((long) me)).containsExactly(0, 1, 2);
          assertThat(world.allgather((float) me)).containsExactly(0, 1, 2);
          assertThat(world.allgather((double) me)).containsExactly(0, 1, 2);
          assertThat(world.allgather(me == 1)).containsExactly(false, true, false);
          assertThat(world.gather(me, 1).orElse(null))
              .isEqualTo(me == 1 ? new int[] {0, 1, 2} : null);
          assertThat(world.gather((long) me, 1).orElse(null))
              .isEqualTo(me == 1 ? new long[] {0, 1, 2} : null);
          assertThat(world.gather((float) me, 1).orElse(null))
              .isEqualTo(me == 1 ? new float[] {0, 1, 2} : null);
          assertThat(world.gather((double) me, 1).orElse(null))
              .isEqualTo(me == 1 ? new double[] {0, 1, 2} : null);
          assertThat(world.gather(true, 1).orElse(null))
              .isEqualTo(me == 1 ? new boolean[] {true, true, true} : null);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void gatheringUndoesScattering(int ranks) {
    Job.runOnAll(
        ranks,
        world -> {
          int root = ranks / 2;
          boolean isRoot = world.rank() == root;
          for (int length : new int[] {0, 3, 10, 2003}) {
            double[] numbers = IntStream.range(0, length).asDoubleStream().toArray();
            double[] part = world.scatter(isRoot ? numbers : null, root);
            assertThat(part).hasSize(length / ranks + (world.rank() < length % ranks ? 1 : 0));
            assertThat(world.allgather(part)).isEqualTo(numbers);
            assertThat(world.gather(part, root).orElse(null)).isEqualTo(isRoot ? numbers : null);

            int[][] rows = new int[length][];
            Arrays.setAll(rows, i -> i == 1 ? null : IntStream.range(0, i % 7).toArray());
            int[][] ownRows = world.scatter(isRoot ? rows : null, root);
            assertThat(ownRows.length).isEqualTo(part.length);
            assertThat((Object) world.allgather(ownRows)).isEqualTo(rows);
            assertThat((Object) world.gather(ownRows, root).orElse(null))
                .isEqualTo(isRoot ? rows : null);
          }
        });
  }

  @Test
  void alltoallTakesPartsOfAnyLength() {
    Job.runOnAll(
        5,
        world -> {
          int me = world.rank();
          var rows = new int[5][];
          Arrays.setAll(rows, to -> IntStream.range(me, to).toArray());
          int[][] got = world.alltoall(rows);
          for (int from = 0; from < 5; from++) {
            assertThat(got[from]).isEqualTo(IntStream.range(from, me).toArray());
          }
          assertThat(world.alltoall(new String[] {"a", "b", "c", "d", "e"}))
              .hasSize(5)
              .containsOnly("" + (char) ('a' + me));
          assertFails(
              ErrorClass.COUNT, () -> world.alltoall(new int[4][1]), "4 values for 5 ranks");
          assertFails(ErrorClass.BUFFER, () -> world.allgather("text"), "String");
          assertFails(ErrorClass.BUFFER, () -> world.scatter(me == 0 ? null : rows, 0), "null");
        });
  }
}
