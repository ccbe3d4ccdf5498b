package org.gamelan.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gamelan.Mpi;
import org.gamelan.communicator.Persistent;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.request.Status;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class PartitionTest {
  private static final int ROUNDS = 3;

  private static void awaitPartition(PartitionedReceive receive, int partition) {
    while (!receive.hasArrived(partition)) {
      Thread.yield();
    }
  }

  /** Each rank of a ring sends to the next, with its own partitions and in a random order. */
  @Property(seed = "1", tries = 12)
  void anyTwoPartitioningsCarryTheSameData(@ForAll long seed) {
    Job.runOnAll(
        3,
        world -> {
          var shared = new Random(seed);
          int sendParts = 1 + shared.nextInt(40);
          int receiveParts = 1 + shared.nextInt(9);
          int length =
              sendParts * receiveParts * new int[] {0, 1, 37, 700, 5000}[shared.nextInt(5)];
          int previous = (world.rank() + 2) % 3;
          int stride = 1 + shared.nextInt(2);
          MemorySegment out = Mpi.of(world).allocate(4L * length);
          int[] in = new int[stride * length];
          Datatype spaced = Datatype.INT.resized(0, 4L * stride).commit();
          try (var send =
                  world
                      .persistent()
                      .sendPartitioned(
                          Data.of(out, length, Datatype.INT),
                          sendParts,
                          (world.rank() + 1) % 3,
                          5);
              var receive =
                  world
                      .persistent()
                      .receivePartitioned(Data.of(in, length, spaced), receiveParts, previous, 5)) {
            var order = new ArrayList<>(IntStream.range(0, sendParts).boxed().toList());
            for (int round = 0; round < ROUNDS; round++) {
              Collections.shuffle(order, shared);
              send.start();
              if (round % 2 == world.rank() % 2) {
                receive.start();
              }
              for (int part : order) {
                for (int i = length / sendParts * part; i < length / sendParts * (part + 1); i++) {
                  out.setAtIndex(ValueLayout.JAVA_INT, i, i * 9 + round * 3 + world.rank());
                }
                send.ready(part);
              }
              if (!receive.isActive()) {
                receive.start();
              }
              int offset = round * 3 + previous;
              for (int part = receiveParts - 1; part >= 0; part--) {
                awaitPartition(receive, part);
                int each = length / receiveParts;
                assertThat(
                        IntStream.range(each * part, each * (part + 1))
                            .filter(i -> in[stride * i] != i * 9 + offset)
                            .count())
                    .isZero();
              }
              Status status = Requests.awaitAll(receive, send).getFirst();
              assertThat(List.of(status.source(), status.tag(), (int) status.count()))
                  .containsExactly(previous, 5, length);
            }
          }
        });
  }

  @Test
  void requestsPairInTheOrderOfTheirSettingUpAndWithNothingElse() {
    Job.runOnAll(
        2,
        world -> {
          int other = 1 - world.rank();
          Request ordinary = world.nonblocking().receive(new int[1], Mpi.ANY_SOURCE, Mpi.ANY_TAG);
          int[][] in = new int[3][1];
          var sends = new ArrayList<PartitionedSend>();
          var receives = new ArrayList<PartitionedReceive>();
          for (int i = 0; i < 3; i++) {
            sends.add(world.persistent().sendPartitioned(new int[] {i + 1}, 1, other, 0));
            receives.add(world.persistent().receivePartitioned(in[i], 1, other, 0));
          }
          for (PartitionedSend send : sends.reversed()) {
            send.start();
            send.ready(0);
          }
          world.barrier();
          assertThat(world.tryProbe(Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEmpty();
          receives.forEach(receive -> receive.start().await());
          Requests.awaitAll(sends);
          assertThat(in).isDeepEqualTo(new int[][] {{1}, {2}, {3}});
          ordinary.cancel();
          assertThat(ordinary.await().isCancelled()).isTrue();
        });
  }

  @Test
  void readyNeverWaitsAndLongPartitionsArriveOneByOne() {
    Job.runOnAll(
        2,
        world -> {
          double[] data = new double[1 << 20];
          if (world.rank() == 0) {
            Arrays.fill(data, 1);
            var send = world.persistent().sendPartitioned(data, 8, 1, 0);
            send.start();
            send.readyRange(4, 7);
            world.barrier();
            world.barrier();
            assertThat(send.test()).isEmpty();
            send.readyEach(3, 0, 2, 1);
            send.await();
          } else {
            world.barrier();
            var receive = world.persistent().receivePartitioned(data, 2, 0, 0);
            assertThat(receive.hasArrived(0)).as("not active").isTrue();
            receive.start();
            awaitPartition(receive, 1);
            assertThat(receive.hasArrived(0)).isFalse();
            assertThat(Arrays.stream(data).sum()).isEqualTo(1 << 19);
            world.barrier();
            receive.await();
            assertThat(Arrays.stream(data).sum()).isEqualTo(1 << 20);
          }
        });
  }

  @Test
  void threadsMarkPartitionsWhileAnotherWaits() {
    Job.runOnAll(
        2,
        world -> {
          int parts = 600;
          long[] out = new long[parts * 64];
          long[] in = new long[out.length];
          try (var pool = Executors.newFixedThreadPool(3);
              var send = world.persistent().sendPartitioned(out, parts, 1 - world.rank(), 0);
              var receive = world.persistent().receivePartitioned(in, 1, 1 - world.rank(), 0)) {
            for (int round = 1; round <= 20; round++) {
              long value = round;
              Requests.startAll(receive, send);
              IntStream.range(0, parts)
                  .forEach(
                      part ->
                          pool.execute(
                              () -> {
                                Arrays.fill(out, part * 64, part * 64 + 64, value);
                                send.ready(part);
                              }));
              Requests.awaitAll(send, receive);
              assertThat(Arrays.stream(in).sum()).isEqualTo(value * in.length);
            }
          }
        });
  }

  @Test
  void nobodyAndNothingAreLegal() {
    Job.THREADS.run(
        1,
        world -> {
          Persistent calls = world.persistent();
          var send = calls.sendPartitioned(new int[4], 2, Mpi.PROC_NULL, 0);
          var receive = calls.receivePartitioned(new int[4], 2, Mpi.PROC_NULL, 0);
          Requests.startAll(send, receive);
          send.readyRange(0, 1);
          assertThat(receive.hasArrived(1)).isTrue();
          assertThat(Requests.awaitAll(receive, send).getFirst().source()).isEqualTo(Mpi.PROC_NULL);
          calls.sendPartitioned(null, 0, 0, 0).start().await();
          assertThat(calls.receivePartitioned(null, 0, 0, 0).start().await().bytes()).isZero();
          calls.receivePartitioned(null, 0, 0, 1).close();
          assertThat(world.endpoint().engine().inspection().pending()).isEmpty();
        });
  }

  @Test
  void mistakesAreExplained() {
    Job.THREADS.run(
        1,
        world -> {
          Persistent calls = world.persistent();
          int[] four = new int[4];
          assertFails(
              ErrorClass.COUNT, () -> calls.sendPartitioned(four, 3, 0, 0), "4 items", "3 equal");
          assertFails(ErrorClass.ARG, () -> calls.sendPartitioned(four, -1, 0, 0), "is -1");
          assertFails(ErrorClass.RANK, () -> calls.sendPartitioned(four, 1, 1, 0), "destination");
          assertFails(
              ErrorClass.RANK,
              () -> calls.receivePartitioned(four, 1, Mpi.ANY_SOURCE, 0),
              "wildcard");
          assertFails(
              ErrorClass.TAG, () -> calls.receivePartitioned(four, 1, 0, Mpi.ANY_TAG), "wildcard");
          var send = calls.sendPartitioned(four, 4, 0, 0);
          var receive = calls.receivePartitioned(new int[4], 1, 0, 0);
          assertFails(ErrorClass.REQUEST, () -> send.ready(0), "Start it");
          Requests.startAll(send, receive);
          send.ready(2);
          assertFails(ErrorClass.ARG, () -> send.readyRange(0, 3), "partition 2 is ready already");
          assertFails(ErrorClass.ARG, () -> send.ready(4), "no partition 4");
          assertFails(ErrorClass.ARG, () -> send.readyRange(1, 0), "lower partition first");
          assertFails(ErrorClass.ARG, () -> receive.hasArrived(1), "no partition 1");
          assertFails(ErrorClass.REQUEST, send::cancel, "cannot be cancelled");
          assertFails(ErrorClass.REQUEST, receive::cancel, "cannot be cancelled");
          send.readyEach(0, 1, 3);
          Requests.awaitAll(send, receive);
        });
  }

  @Test
  void endsThatDifferFailTheReceiveAndLetTheSendFinish() {
    Job.runOnAll(
        1,
        world -> {
          int n = 100_000;
          Map<ErrorClass, Object> wrong =
              Map.of(
                  ErrorClass.TRUNCATE,
                  new int[n - 1],
                  ErrorClass.COUNT,
                  new int[n + 1],
                  ErrorClass.TYPE,
                  new float[n]);
          wrong.forEach(
              (expected, buffer) -> {
                var send = world.persistent().sendPartitioned(new int[n], 2, 0, 3);
                var receive = world.persistent().receivePartitioned(buffer, 1, 0, 3);
                Requests.startAll(send, receive);
                send.readyRange(0, 1);
                assertFails(expected, () -> awaitPartition(receive, 0), "rank 0 sends", "tag 3");
                assertFails(expected, receive::await, "rank 0 sends");
                send.await();
              });
        });
  }

  @Test
  void confinedMemoryStaysWithItsThread() {
    Job.THREADS.run(
        1,
        world -> {
          try (var arena = Arena.ofConfined()) {
            MemorySegment in = arena.allocate(300_000);
            var send =
                world.persistent().sendPartitioned(arena.allocate(300_000).fill((byte) 7), 2, 0, 0);
            var receive = world.persistent().receivePartitioned(in, 3, 0, 0);
            Requests.startAll(send, receive);
            CompletableFuture.runAsync(
                    () -> assertFails(ErrorClass.BUFFER, () -> send.ready(0), "confined"))
                .join();
            send.readyRange(0, 1);
            Requests.awaitAll(send, receive);
            assertThat(in.toArray(ValueLayout.JAVA_BYTE)).containsOnly(7);
          }
        });
  }
}
