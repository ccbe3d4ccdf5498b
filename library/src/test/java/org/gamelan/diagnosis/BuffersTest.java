package org.gamelan.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

/** Buffers that overlap or hold other types, and those that only seem to. */
class BuffersTest {
  private static void withdraw(Request request) {
    request.cancel();
    request.await();
  }

  @Test
  void secondReceiveIntoPendingMemoryIsRefusedInEveryForm() {
    Job.THREADS.run(
        1,
        world -> {
          MemorySegment memory = Arena.ofAuto().allocate(64);
          var first = world.persistent().receive(memory.asSlice(0, 40), 0, 7).start();
          MemorySegment tail = memory.asSlice(32);
          String text =
              "8 bytes of the buffer belong to a receive from rank 0 with tag 7 that is still pending";
          assertFails(ErrorClass.BUFFER, () -> world.nonblocking().receive(tail, 0, 8), text);
          assertFails(ErrorClass.BUFFER, () -> world.receive(tail, 0, 8), text);
          assertFails(
              ErrorClass.BUFFER, () -> world.persistent().receive(tail, 0, 8).start(), text);
          world.send(null, 0, 7);
          assertThat(first.peek()).isPresent();
          withdraw(world.nonblocking().receive(tail, 0, 8));
          first.await();
          withdraw(first.start());
          var bigEndian = Data.of(ByteBuffer.allocateDirect(8), 2, Datatype.INT);
          var third = world.nonblocking().receive(bigEndian, 0, 7);
          assertFails(ErrorClass.BUFFER, () -> world.receive(bigEndian, 0, 8), text);
          withdraw(third);
        });
  }

  @Test
  void overlapIsRefusedLateInABurstWhoseMessagesHaveCome() {
    Job.THREADS.run(
        1,
        world -> {
          int burst = 20;
          MemorySegment memory = Arena.ofAuto().allocate(burst);
          for (int i = 0; i <= burst; i++) {
            world.send(new byte[1], 0, 0);
          }
          try (var pending = world.requests()) {
            for (int i = 0; i < burst; i++) {
              pending.receive(memory.asSlice(i, 1), 0, 0);
            }
            assertFails(ErrorClass.BUFFER, () -> pending.receive(memory.asSlice(burst - 1), 0, 0));
          }
          world.receive(new byte[1], 0, 0);
        });
  }

  @Test
  void overlapIsRefusedExactlyWhenModelSaysSo() {
    Job.THREADS.run(
        1,
        world -> {
          var random = new Random(1);
          MemorySegment memory = Arena.ofAuto().allocate(4096 + 16);
          var taken = new BitSet();
          record Posted(Request request, int start, int end) {}
          var posted = new ArrayList<Posted>();
          for (int step = 0; step < 20_000; step++) {
            if (step / 500 % 3 == 2 || random.nextInt(3) == 0) {
              if (!posted.isEmpty()) {
                Posted one = posted.remove(random.nextInt(posted.size()));
                withdraw(one.request());
                taken.clear(one.start(), one.end());
              }
              continue;
            }
            int start = step / 500 % 3 == 0 ? step % 500 * 8 : random.nextInt(4096);
            int end = start + random.nextInt(10);
            MemorySegment part = memory.asSlice(start, end - start);
            if (taken.get(start, end).isEmpty()) {
              posted.add(new Posted(world.nonblocking().receive(part, 0, 0), start, end));
              taken.set(start, end);
            } else {
              assertFails(ErrorClass.BUFFER, () -> world.nonblocking().receive(part, 0, 0));
            }
          }
          posted.forEach(one -> withdraw(one.request()));
        });
  }

  @Test
  void interleavedColumnsMayBePendingAndExchanged() {
    Job.THREADS.run(
        1,
        world -> {
          MemorySegment matrix =
              Arena.ofAuto().allocateFrom(ValueLayout.JAVA_INT, 0, 0, 0, 0, 0, 0);
          Datatype column = Datatype.INT.vector(2, 1, 3).commit();
          List<Data> columns =
              IntStream.range(0, 3)
                  .mapToObj(i -> Data.of(matrix.asSlice(4L * i), 1, column))
                  .toList();
          try (var pending = world.requests()) {
            for (int i = 0; i < 2; i++) {
              pending.receive(columns.get(i), 0, i);
            }
            world.send(new int[] {1, 4}, 0, 0);
            world.send(new int[] {2, 5}, 0, 1);
          }
          world.sendReceive(columns.get(0), 0, columns.get(2), 0);
          assertThat(matrix.toArray(ValueLayout.JAVA_INT)).containsExactly(1, 2, 1, 4, 5, 4);
        });
  }

  @Test
  void exchangeRefusesOverlapButNotNeighbours() {
    Job.THREADS.run(
        1,
        world -> {
          var array = new int[8];
          assertFails(
              ErrorClass.BUFFER,
              () -> world.sendReceive(array, 0, array, 0),
              "the send and receive buffers overlap");
          for (MemorySegment memory :
              List.of(MemorySegment.ofArray(new byte[32]), Arena.ofAuto().allocate(32))) {
            assertFails(
                ErrorClass.BUFFER,
                () ->
                    world
                        .nonblocking()
                        .sendReceive(memory.asSlice(0, 16), 0, 0, memory.asSlice(15), 0, 0));
            assertThat(world.sendReceive(memory.asSlice(0, 16), 0, memory.asSlice(16), 0).bytes())
                .isEqualTo(16);
          }
        });
  }

  @Test
  void collectiveOverOverlappingSlicesGivesTheAnswerOfTwoBuffers() {
    Job.THREADS.run(
        3,
        world -> {
          int count = 100_000;
          MemorySegment memory =
              Arena.ofAuto()
                  .allocateFrom(ValueLayout.JAVA_INT, IntStream.rangeClosed(0, count).toArray());
          MemorySegment result = memory.asSlice(4);
          world.allreduce(
              Data.of(memory, count, Datatype.INT), Data.of(result, count, Datatype.INT), Op.SUM);
          assertThat(result.toArray(ValueLayout.JAVA_INT))
              .isEqualTo(IntStream.range(0, count).map(i -> 3 * i).toArray());
        });
  }

  private static Data struct(long ints, long doubles) {
    Datatype[] types = {Datatype.INT, Datatype.DOUBLE};
    return Data.of(
        ByteBuffer.allocate(128),
        1,
        Datatype.struct(new long[] {ints, doubles}, new long[] {0, 16}, types).commit());
  }

  @Test
  void mixedSignaturesAreBothShown() {
    Job.runOnAll(
        2,
        world -> {
          if (world.rank() == 0) {
            for (SendMode mode :
                List.of(SendMode.STANDARD, SendMode.SYNCHRONOUS, SendMode.STANDARD)) {
              world.send(struct(1, 6), 1, 0, mode);
            }
          } else {
            assertFails(
                ErrorClass.TYPE,
                () -> world.receive(struct(3, 5), 0, 0),
                "sent 1 INT, 6 DOUBLE",
                "expects 3 INT, 5 DOUBLE");
            assertFails(
                ErrorClass.TRUNCATE,
                () -> world.receive(struct(1, 2), 0, 0),
                "sent 1 INT, 6 DOUBLE");
            assertThat(world.receive(struct(1, 7), 0, 0).bytes()).isEqualTo(52);
          }
        });
  }
}
