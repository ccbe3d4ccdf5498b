package org.gamelan.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.Port;
import org.gamelan.creation.Bridges;
import org.gamelan.creation.Parley;
import org.gamelan.datatype.Datatype;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.file.FileMode;
import org.gamelan.file.ParallelFile;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.gamelan.window.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectedJobsTest {
  private static final int LONG = 100_000;

  @ParameterizedTest
  @EnumSource(Job.class)
  void collectivesSpanJobs(Job job) {
    Jobs.link(
        job,
        3,
        2,
        (world, other, isServer) -> {
          assertThat(other.allreduce(1, Op.SUM)).isEqualTo(isServer ? 2 : 3);
          try (var all = other.merge(!isServer);
              var odd = all.split(all.rank() % 2);
              var near = all.splitShared()) {
            assertThat(all.rank()).isEqualTo(world.rank() + (isServer ? 0 : 3));
            var numbers = new long[LONG];
            Arrays.fill(numbers, all.rank());
            all.allreduce(Mpi.IN_PLACE, numbers, Op.SUM);
            assertThat(numbers).containsOnly(10);
            for (int i = 0; i < 10; i++) {
              assertThat(odd.allreduce(all.rank(), Op.SUM)).isEqualTo(all.rank() % 2 == 0 ? 6 : 4);
            }
            assertThat(near.group().difference(world.group()).size()).isZero();
          }
          other.disconnect();
          assertThat(Jobs.outsiders(world)).isZero();
          assertFails(ErrorClass.COMM, other::barrier);
        });
  }

  @Test
  void windowsAndFilesSpanJobsAndKeepThemConnected(@TempDir Path folder) {
    Jobs.link(
        Job.THREADS,
        2,
        1,
        (world, other, isServer) -> {
          Communicator all = other.merge(!isServer);
          int rank = all.rank();
          try (var file =
              ParallelFile.open(
                  all, folder.resolve("ranks"), FileMode.CREATE, FileMode.WRITE_ONLY)) {
            file.writeAtAll(rank, new byte[] {(byte) rank});
          }
          var window = Window.allocate(all, 1, Datatype.LONG);
          all.close();
          other.disconnect();
          try (window) {
            try (var _ = window.fenced()) {
              window.fetchAndAdd(rank + 1, 2, 0);
            }
            try (var _ = window.lockAll()) {
              assertThat(window.fetchAndAdd(0, 2, 0)).isEqualTo(6);
            }
          }
          assertThat(folder.resolve("ranks")).hasBinaryContent(new byte[] {0, 1, 2});
        });
  }

  @Test
  void jobsThatKnowOnlyAThirdMeetThroughIt() {
    var port = new CompletableFuture<String>();
    var first = new CountDownLatch(1);
    Consumer<Intercommunicator> check =
        bridge -> {
          Communicator all = bridge.merge(false);
          var got = new int[all.size()];
          all.alltoall(IntStream.range(0, 6).map(_ -> all.rank()).toArray(), got);
          assertThat(got).containsExactly(0, 1, 2, 3, 4, 5);
        };
    Jobs.await(
        Jobs.start(
            Job.THREADS,
            1,
            world -> {
              Communicator own = Jobs.accept(world, port).merge(false);
              first.countDown();
              check.accept(Intercommunicator.create(own, 0, Jobs.accept(world, port), 0, 7));
            }),
        Jobs.start(
            Job.TCP,
            2,
            world ->
                check.accept(
                    Intercommunicator.create(
                        Jobs.connect(world, port).merge(true), 0, null, 0, 7))),
        Jobs.start(
            Job.THREADS,
            3,
            world -> {
              first.await();
              check.accept(Intercommunicator.create(world, 0, Jobs.connect(world, port), 0, 7));
            }));
  }

  @Test
  void jobsMeetAgainWhetherOrNotOneHasForgottenTheOther() {
    var port = new CompletableFuture<String>();
    Function<Boolean, Mpi.Program> side =
        isServer ->
            world -> {
              for (int round = 0; round < 12; round++) {
                var other = isServer ? Jobs.accept(world, port) : Jobs.connect(world, port);
                var spare = other.duplicate();
                var got = new int[LONG];
                var own = new int[LONG];
                Arrays.fill(own, round);
                other.sendReceive(own, world.rank(), 0, got, world.rank(), 0);
                assertThat(got).containsOnly(round);
                if (isServer || round % 2 == 0) {
                  spare.close();
                }
                other.disconnect();
                spare.close();
              }
            };
    Jobs.await(
        Jobs.start(Job.THREADS, 2, side.apply(true)),
        Jobs.start(Job.THREADS, 2, side.apply(false)));
  }

  @Test
  void disconnectingCompletesFreedRequests() {
    Jobs.link(
        Job.THREADS,
        1,
        1,
        (_, other, isServer) -> {
          var data = new int[10 * LONG];
          if (isServer) {
            other.nonblocking().receive(data, 0, 0).free();
          } else {
            Arrays.fill(data, 7);
            other.nonblocking().send(data, 0, 0).free();
          }
          other.disconnect();
          assertThat(data).containsOnly(7);
        });
  }

  @Test
  void aJobThatHasFinalizedIsForgottenOnceNothingHoldsIt() {
    Jobs.link(
        Job.THREADS,
        1,
        1,
        (world, other, isServer) -> {
          other.barrier();
          other.close();
          while (isServer && Jobs.outsiders(world) > 0) {
            world.endpoint().engine().progress();
          }
        });
  }

  @Test
  void theWorldCannotBeDisconnected() {
    Mpi.run(2, world -> assertFails(ErrorClass.COMM, world::disconnect, "MPI_COMM_WORLD"));
  }

  @Test
  void twoEndsOfASocketJoinAndLeaveItClean() throws IOException {
    try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var near = new Socket(listener.getInetAddress(), listener.getLocalPort());
        var far = listener.accept()) {
      Function<Socket, CompletableFuture<Void>> end =
          socket ->
              Jobs.start(
                  Job.THREADS,
                  1,
                  world -> {
                    var other = Port.join(world, socket);
                    socket.getOutputStream().write(42);
                    assertThat(socket.getInputStream().read()).isEqualTo(42);
                    assertThat(other.allreduce(socket.getLocalPort(), Op.SUM))
                        .isEqualTo(socket.getPort());
                    other.disconnect();
                  });
      Jobs.await(end.apply(near), end.apply(far));
      near.getOutputStream().write(new byte[8]);
      Mpi.run(1, world -> assertFails(ErrorClass.OTHER, () -> Port.join(world, far), "other data"));
      Mpi.run(2, world -> assertFails(ErrorClass.COMM, () -> Port.join(world, far), "self()"));
    }
  }

  @Test
  void jobsWithTheSameNumberAreRefused() {
    Mpi.run(
        1,
        world -> {
          LocalRank local = world.endpoint().local();
          Parley twin =
              own -> ByteBuffer.wrap(own.clone()).putLong(Long.BYTES, local.jobId() + 1).array();
          assertFails(
              ErrorClass.OTHER,
              () -> Bridges.join(world.members(), 0, () -> twin),
              "the same number");
        });
  }
}
