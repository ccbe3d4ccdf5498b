package org.gamelan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.nio.file.Path;
import java.util.ArrayList;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Message;
import org.gamelan.datatype.Datatype;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.ErrorSource;
import org.gamelan.file.FileMode;
import org.gamelan.file.ParallelFile;
import org.gamelan.pack.External32;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.gamelan.window.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The procedures that the tests of their subjects have no occasion to call. */
class RarerCallsTest {
  @Test
  void exchangesAndClaimsNeedNotWait() {
    Job.runOnAll(
        3,
        world -> {
          int next = (world.rank() + 1) % 3;
          int previous = (world.rank() + 2) % 3;
          int[] got = new int[1];
          world
              .nonblocking()
              .sendReceive(new int[] {world.rank()}, next, 1, got, previous, 1)
              .await();
          assertThat(got).containsExactly(previous);

          assertThat(world.tryClaim(previous, 9)).isEmpty();
          try (var send = world.persistent().send(got, next, 2)) {
            send.start().await();
          }
          world.probe(previous, 2);
          Message claimed = world.tryClaim(previous, 2).orElseThrow();
          assertThat(claimed.startReceive(got).await().tag()).isEqualTo(2);
          assertThat(got).containsExactly(next);
        });
  }

  @Test
  void countsOfAReduceScatterMayBeLong() {
    Job.runOnAll(
        2,
        world -> {
          int[] part = new int[1 + world.rank()];
          world.reduceScatter(new int[] {1, 2, 3}, part, new long[] {1, 2}, Op.SUM);
          assertThat(part).isEqualTo(new int[][] {{2}, {4, 6}}[world.rank()]);
        });
  }

  @Test
  void abortHandsItsStatusAndReasonToTheJob() {
    Job.THREADS.run(
        1,
        world -> {
          var heard = new ArrayList<String>();
          var rank =
              new LocalRank(
                  world.endpoint().engine(),
                  0,
                  (reason, status) -> heard.add(status + " " + reason));
          new Communicator(rank, 1, world.group()).abort(3, "enough");
          assertThat(heard).containsExactly("3 enough");
        });
  }

  @Test
  void communicatorsTypesAndWindowsHaveNamesAndAttributes() {
    Job.THREADS.run(
        1,
        world -> {
          assertThat(world.name()).isEqualTo("MPI_COMM_WORLD");
          Datatype pair = Datatype.INT.hindexed(new long[] {1, 1}, new long[] {0, 8});
          pair.setName("pair");
          assertThat(pair.name()).isEqualTo("pair");
          assertThat(pair.extent()).isEqualTo(12);
          try (var window = Window.over(world, new int[1]);
              AttributeKey<String> key = AttributeKey.create()) {
            window.setName("cell");
            assertThat(window.name()).isEqualTo("cell");
            window.attributes().set(key, "value");
            assertThat(window.attributes().get(key)).contains("value");
            window.attributes().delete(key);
            assertThat(window.attributes().get(key)).isEmpty();
          }
        });
  }

  @Test
  void aFileTakesAHandlerOfItsOwn(@TempDir Path folder) {
    Job.THREADS.run(
        1,
        world -> {
          try (var file =
              ParallelFile.open(
                  world, folder.resolve("data"), FileMode.CREATE, FileMode.WRITE_ONLY)) {
            var sources = new ArrayList<ErrorSource>();
            file.setErrorHandler((source, _) -> sources.add(source));
            assertFails(ErrorClass.ARG, () -> file.setSize(-1));
            assertThat(sources).containsExactly(file);
          }
        });
  }

  @Test
  void external32UnpacksBigEndianBytes() {
    int[] got = new int[2];
    assertThat(External32.unpack(new byte[] {9, 0, 0, 1, 2, -1, -1, -1, -1}, 1, got)).isEqualTo(9);
    assertThat(got).containsExactly(258, -1);
  }

  @Test
  void accessesTakeADatatypeForTheTarget() {
    Job.runOnAll(
        2,
        world -> {
          int other = 1 - world.rank();
          Datatype ends = Datatype.INT.vector(2, 1, 2).commit();
          int[] cells = new int[3];
          int[] got = new int[2];
          int[] old = new int[1];
          try (var window = Window.over(world, cells);
              var _ = window.lockAll()) {
            window.put(new int[] {1, 2}, other, 0, 1, ends);
            window.flush(other);
            window.accumulate(new int[] {10, 20}, other, 0, 1, ends, Op.SUM);
            window.getAccumulate(new int[] {100, 200}, got, other, 0, 1, ends, Op.SUM);
            window.flushLocal(other);
            assertThat(got).containsExactly(11, 22);
            window.fetchAndOp(new int[] {5}, old, Datatype.INT, other, 1, Op.SUM);
            window.flush(other);
            window.compareAndSwap(new int[] {5}, new int[] {6}, old, Datatype.INT, other, 1);
            window.flush(other);
            assertThat(old).containsExactly(5);
            window.get(got, other, 0, 1, ends);
            window.flushLocalAll();
            assertThat(got).containsExactly(111, 222);
          }
          assertThat(cells).containsExactly(111, 6, 222);
        });
  }
}
