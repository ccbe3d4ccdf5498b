package org.gamelan.collective;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

/** Ranks that bring different kinds of buffer to one call. */
class MixedBuffersTest {
  @Test
  void bytesAreNotAddedAsBytesAtRanksThatHaveNoResult() {
    assertFails(
        ErrorClass.NOT_SAME,
        () ->
            Job.THREADS.run(
                5, world -> world.reduce(Mpi.of(world).allocate(80), new double[10], Op.SUM, 0)),
        "10 DOUBLE");
  }

  @Test
  void oneArrayOnBothSidesMeetsBlocksThatAreReadWhereTheyLie() {
    int block = 100_000;
    Job.runOnAll(
        3,
        world -> {
          int rank = world.rank();
          for (int call = 0; call < 6; call++) {
            int[] result = IntStream.range(0, 3 * block).map(i -> 3 * i + rank).toArray();
            if (rank == 0) {
              world.alltoall(result, result);
            } else {
              MemorySegment lent = Mpi.of(world).allocate(12L * block);
              MemorySegment.copy(result, 0, lent, JAVA_INT, 0, result.length);
              world.alltoall(Data.of(lent, Datatype.INT), result);
            }
            assertThat(IntStream.range(0, 3 * block))
                .allMatch(i -> result[i] == 3 * (rank * block + i % block) + i / block);
          }
        });
  }
}
