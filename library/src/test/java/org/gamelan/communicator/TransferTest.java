package org.gamelan.communicator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of memory to every other, at lengths on both sides of each switch of protocol. */
class TransferTest {
  private static final int[] INTS = {
    0, 1, 8, 9, 1024, 1025, 2048, 2049, 4096, 32_768, 32_769, 65_536, 1_100_001
  };

  private static final long PING_PONGS = 600;

  private record One(int value) {}

  /** A buffer, and a way to read it back. */
  private record Held(Object buffer, Supplier<int[]> contents) {}

  private enum Kind {
    ARRAY,
    ROWS,
    RECORDS,
    BIG_ENDIAN,
    DIRECT,
    AUTO,
    CONFINED,
    SHARED,
    LIBRARY,
    STRIDED_LIBRARY;

    Held hold(int[] values, Mpi mpi, Arena confined, Arena shared) {
      int n = values.length;
      return switch (this) {
        case ARRAY -> new Held(values, () -> values);
        case ROWS -> {
          int[][] rows = {Arrays.copyOf(values, n / 3), Arrays.copyOfRange(values, n / 3, n)};
          yield new Held(rows, () -> Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray());
        }
        case RECORDS -> {
          One[] records = Arrays.stream(values).mapToObj(One::new).toArray(One[]::new);
          yield new Held(records, () -> Arrays.stream(records).mapToInt(One::value).toArray());
        }
        case BIG_ENDIAN, DIRECT -> {
          var order = this == DIRECT ? ByteOrder.nativeOrder() : ByteOrder.BIG_ENDIAN;
          var ints = ByteBuffer.allocateDirect(4 * n).order(order).asIntBuffer().put(values);
          yield new Held(ints, () -> IntStream.range(0, n).map(ints::get).toArray());
        }
        case AUTO -> inSegment(values, Arena.ofAuto().allocate(JAVA_INT, n));
        case CONFINED -> inSegment(values, confined.allocate(JAVA_INT, n));
        case SHARED -> inSegment(values, shared.allocate(JAVA_INT, n));
        case LIBRARY -> inSegment(values, mpi.allocate(4L * n, confined));
        case STRIDED_LIBRARY -> {
          MemorySegment memory = mpi.allocate(8L * n, shared);
          IntStream.range(0, n).forEach(i -> memory.setAtIndex(JAVA_INT, 2L * i, values[i]));
          yield new Held(
              Data.of(memory, 1, Datatype.INT.vector(n, 1, 2).commit()),
              () -> IntStream.range(0, n).map(i -> memory.getAtIndex(JAVA_INT, 2L * i)).toArray());
        }
      };
    }

    private static Held inSegment(int[] values, MemorySegment memory) {
      MemorySegment.copy(values, 0, memory, JAVA_INT, 0, values.length);
      return new Held(Data.of(memory, Datatype.INT), () -> memory.toArray(JAVA_INT));
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyMemoryReachesAnyOther(Job job) {
    job.run(
        2,
        world -> {
          var random = new Random(1);
          for (Kind from : Kind.values()) {
            for (Kind to : Kind.values()) {
              for (int length : INTS) {
                if (length < 1_000_000 || random.nextInt(3) == 0) {
                  transfer(world, from, to, length, random.nextLong());
                }
              }
            }
          }
        });
  }

  private static void transfer(Communicator world, Kind from, Kind to, int length, long seed) {
    int[] values =
        IntStream.range(0, length + 5).map(i -> i < length ? (int) (i * seed) : -1).toArray();
    boolean blocking = (seed & 1) == 0;
    SendMode mode = List.of(SendMode.values()).get((int) (seed >>> 62));
    try (Arena confined = Arena.ofConfined();
        Arena shared = Arena.ofShared()) {
      if (world.rank() == 0) {
        Object buffer =
            from.hold(Arrays.copyOf(values, length), Mpi.of(world), confined, shared).buffer();
        world.receive(null, 1, 1);
        if (blocking) {
          world.send(buffer, 1, 0, mode);
        } else {
          world.nonblocking().send(buffer, 1, 0, mode).await();
        }
        return;
      }
      int[] blank = new int[values.length];
      Arrays.fill(blank, -1);
      Held held = to.hold(blank, Mpi.of(world), confined, shared);
      world.send(null, 0, 1);
      if ((seed & 6) == 0) {
        world.probe(0, 0);
      }
      var status =
          (seed & 8) == 0
              ? world.receive(held.buffer(), 0, 0)
              : world.nonblocking().receive(held.buffer(), 0, 0).await();
      assertThat(status.count(Datatype.INT)).isEqualTo(length);
      assertThat(Arrays.mismatch(held.contents().get(), values))
          .as("%d ints from %s to %s, %s", length, from, to, mode)
          .isEqualTo(-1);
    }
  }

  @Test
  void shortMessagesOfEachNumberTypeLeaveTheRestOfTheArray() {
    Job.runOnAll(
        1,
        world -> {
          for (Class<?> type :
              List.of(byte.class, int.class, long.class, float.class, double.class)) {
            for (int length : new int[] {1, 2, 9, 512, 513}) {
              Object out = Array.newInstance(type, length);
              Object in = Array.newInstance(type, length + 1);
              Object expected = Array.newInstance(type, length + 1);
              for (int i = 0; i < length; i++) {
                Array.setByte(out, i, (byte) (i | 1));
                Array.setByte(expected, i, (byte) (i | 1));
              }
              world.send(out, 0, length);
              var status = world.receive(in, 0, Mpi.ANY_TAG);
              assertThat(in).isEqualTo(expected);
              assertThat(List.of(status.tag(), (int) status.count())).containsOnly(length);
              // The same again, from one slice to another that lies one further on.
              world.send(Data.slice(out, length / 2, length - length / 2), 0, 0);
              world.receive(Data.slice(in, length / 2 + 1, length - length / 2), 0, 0);
              System.arraycopy(out, length / 2, expected, length / 2 + 1, length - length / 2);
              assertThat(in).isEqualTo(expected);
            }
          }
        });
  }

  @Test
  void aMessageMayBeLongerThanTwoGibibytes() {
    long bytes = (1L << 31) + 4096 + 8;
    // Every block of the sender's type is the same mebibyte, so only the receiver needs the room.
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          int block = 1 << 17;
          if (world.rank() == 0) {
            long[] values = new long[block];
            Arrays.setAll(values, i -> i);
            Data repeated = Data.of(values, 1, Datatype.LONG.vector(2048, block, 0).commit());
            world.send(Data.join(repeated, Data.slice(values, 0, 513)), 1, 0);
            return;
          }
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = Mpi.of(world).allocate(bytes, arena);
            assertThat(world.receive(memory, 0, 0).count()).isEqualTo(bytes);
            for (long i : new long[] {1, block + 7, (1L << 28) - 1, bytes / 8 - 1}) {
              assertThat(memory.getAtIndex(JAVA_LONG, i)).isEqualTo(i % block);
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aSendOf128KibibytesNeedsNoReceive(Job job) {
    var sent = new CountDownLatch(3);
    job.run(
        3,
        world -> {
          int next = (world.rank() + 1) % 3;
          MemorySegment outgoing = Mpi.of(world).allocate(128 * 1024);
          for (int round = 0; round < 20; round++) {
            world.send(outgoing.fill((byte) round), next, round);
          }
          // The receiver is not even in MPI meanwhile.
          sent.countDown();
          sent.await();
          MemorySegment incoming = Mpi.of(world).allocate(128 * 1024);
          for (int round = 19; round >= 0; round--) {
            world.receive(incoming, (world.rank() + 2) % 3, round);
            assertThat(incoming.mismatch(outgoing.fill((byte) round))).isEqualTo(-1);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aLongMessageMovesWhileItsSenderComputes(Job job) {
    var received = new CountDownLatch(1);
    job.run(
        2,
        world -> {
          double[] data = new double[1 << 20];
          if (world.rank() == 0) {
            Arrays.fill(data, 2.5);
            Request request = world.nonblocking().send(data, 1, 0);
            received.await();
            request.await();
          } else {
            world.receive(data, 0, 0);
            received.countDown();
            assertThat(data[data.length - 1]).isEqualTo(2.5);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aTruncatedMessageTouchesNothingOutsideTheBuffer(Job job) {
    job.run(
        2,
        world -> {
          for (int length : new int[] {128, 5000, 100_000, 1_000_000}) {
            MemorySegment memory = Mpi.of(world).allocate(8L * length).fill((byte) world.rank());
            if (world.rank() == 1) {
              world.send(Data.of(memory, Datatype.DOUBLE), 0, 7);
              continue;
            }
            assertFails(
                ErrorClass.TRUNCATE,
                () -> world.receive(memory, length / 2, Datatype.DOUBLE, 1, 7),
                "on rank 0 in receive",
                "rank 1 sent " + length + " DOUBLE with tag 7",
                "holds " + length / 2 + " DOUBLE");
            assertThat(memory.asSlice(4L * length).mismatch(MemorySegment.ofArray(new int[length])))
                .isEqualTo(-1);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void memoryClosedUnderARequestThrows(Job job) {
    job.run(
        2,
        world -> {
          for (int bytes : new int[] {8, 100_000, 4 << 20}) {
            for (boolean fromLibrary : new boolean[] {false, true}) {
              Arena arena = Arena.ofShared();
              MemorySegment memory =
                  fromLibrary ? Mpi.of(world).allocate(bytes, arena) : arena.allocate(bytes);
              if (world.rank() == 0) {
                Request receive = world.nonblocking().receive(memory, 1, 0);
                arena.close();
                world.send(null, 1, 1);
                assertFails(ErrorClass.BUFFER, receive::await, "closed");
              } else {
                world.receive(null, 0, 1);
                world.send(memory, 0, 0);
                arena.close();
              }
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aSenderWhoseMemoryIsClosedGivesNoWrongData(Job job) {
    Job.assumeSharedMemory(job != Job.TCP);
    job.run(
        2,
        world -> {
          for (boolean fromLibrary : new boolean[] {false, true}) {
            int bytes = 1 << 20;
            if (world.rank() == 0) {
              Arena arena = Arena.ofShared();
              MemorySegment memory =
                  fromLibrary ? Mpi.of(world).allocate(bytes, arena) : arena.allocate(bytes);
              Request send = world.nonblocking().send(memory.fill((byte) 3), 1, 0);
              arena.close();
              world.send(null, 1, 1);
              assertFails(ErrorClass.BUFFER, send::await, "closed");
            } else if (fromLibrary && job != Job.TCP) {
              byte[] data = new byte[bytes];
              world.receive(null, 0, 1);
              world.receive(data, 0, 0);
              assertThat(data).containsOnly(3);
            } else {
              world.receive(null, 0, 1);
              assertFails(
                  ErrorClass.BUFFER,
                  () -> world.receive(new byte[bytes], 0, 0),
                  "rank 0 could not read");
            }
          }
        });
  }

  @Test
  void blockingCallsAllocateNothingOnceWarm() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Job.SHARED_MEMORY.run(
        2,
        world -> {
          for (int bytes : new int[] {8, 1024, 65_536}) {
            for (Object buffer :
                List.of(
                    new double[bytes / 8],
                    Mpi.of(world).allocate(bytes),
                    ByteBuffer.allocateDirect(bytes)
                        .order(ByteOrder.nativeOrder())
                        .asIntBuffer())) {
              // The system's copy takes each fragment of a long array as a segment.
              long most = buffer instanceof double[] && bytes > 1024 ? bytes * PING_PONGS / 100 : 0;
              // When the compiler is done is not ours to say, so go on until a batch is clean.
              long[] allocated = {most + 1};
              long[] theirs = {0};
              for (int batch = 0;
                  batch < 1000 && Math.max(allocated[0], theirs[0]) > most;
                  batch++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                pingPong(world, buffer);
                allocated[0] = threads.getCurrentThreadAllocatedBytes() - before;
                world.sendReceive(allocated, 1 - world.rank(), theirs, 1 - world.rank());
              }
              assertThat(allocated[0]).as("%d bytes in %s", bytes, buffer).isBetween(0L, most);
            }
          }
        });
  }

  private static void pingPong(Communicator world, Object buffer) {
    for (int i = 0; i < PING_PONGS; i++) {
      if (i % 2 == world.rank()) {
        world.send(buffer, 1 - world.rank(), 0);
      } else {
        world.receive(buffer, 1 - world.rank(), 0);
      }
    }
  }
}
