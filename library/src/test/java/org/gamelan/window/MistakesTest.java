package org.gamelan.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.gamelan.Mpi;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
import org.gamelan.messaging.Peer;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.testing.Job;
import org.gamelan.transport.PeerMemory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistakesTest {
  @ParameterizedTest
  @EnumSource(Kind.class)
  void anAccessOutsideTheWindowThrowsAtTheOriginAndWritesNothing(Kind kind) {
    Job.assumeSharedMemory(kind == Kind.SHARED);
    Job.THREADS.run(
        2,
        world -> {
          int other = 1 - world.rank();
          var ones = new long[3001];
          Arrays.fill(ones, 1);
          try (var longs = kind.open(world, 3000)) {
            Window window = longs.window();
            List<Runnable> accesses =
                List.of(
                    () -> window.put(ones, other, 0),
                    () -> window.accumulate(ones, other, 0, Op.SUM),
                    () -> window.get(ones, other, 0),
                    () -> window.getAccumulate(ones, new long[3001], other, 0, Op.SUM),
                    () -> window.fetchAndAdd(1, other, 3000L * longs.step()));
            for (Runnable access : accesses) {
              assertFails(
                  ErrorClass.RMA_RANGE,
                  () -> {
                    try (var _ = window.lock(LockType.EXCLUSIVE, other)) {
                      access.run();
                    }
                  },
                  "on rank " + world.rank(),
                  "rank " + other,
                  "24008",
                  "24000");
            }
            try (var _ = window.fenced()) {
              assertFails(ErrorClass.RMA_RANGE, () -> window.put(1L, other, -1), "displacement -1");
              assertFails(
                  ErrorClass.RMA_RANGE, () -> window.put(1L, other, Long.MAX_VALUE), "2^63");
            }
            assertThat(longs.contents()).isEqualTo(new long[3000]);
          }
        });
  }

  @Test
  void callsOutOfOrderAreExplained() {
    Job.THREADS.run(
        2,
        world -> {
          var cells = new int[1];
          var window = Window.over(world, cells);
          assertFails(ErrorClass.RMA_SYNC, () -> window.put(1, 0, 0), "in put", "no epoch is open");
          assertFails(ErrorClass.RMA_SYNC, () -> window.flush(0), "no epoch is open");
          assertFails(
              ErrorClass.RMA_SYNC, () -> window.unlock(1), "in unlock", "no lock on rank 1");
          assertFails(ErrorClass.RMA_SYNC, window::unlockAll, "no lockAll");
          assertFails(ErrorClass.RMA_SYNC, window::complete, "Call start first");
          assertFails(ErrorClass.RMA_SYNC, window::awaitOrigins, "Call post first");
          window.fence();
          try (var _ = window.lock(LockType.SHARED, 0)) {
            assertFails(
                ErrorClass.RMA_SYNC,
                () -> window.put(1, 1, 0),
                "does not include the target, rank 1");
            assertFails(
                ErrorClass.RMA_SYNC,
                () -> window.lock(LockType.SHARED, 0),
                "already locked rank 0");
            assertFails(
                ErrorClass.RMA_SYNC, () -> window.unlock(1), "though there is a lock on rank 0");
            assertFails(ErrorClass.RMA_SYNC, window::fence, "a lock on rank 0 without its unlock");
            assertFails(ErrorClass.RMA_SYNC, window::close, "a lock on rank 0 without its unlock");
            assertFails(ErrorClass.RANK, () -> window.put(1, 2, 0), "rank 2", "0 to 1");
          }
          window.lastFence();
          assertFails(ErrorClass.RMA_SYNC, () -> window.put(1, 0, 0), "no epoch is open");
          window.close();
          assertFails(ErrorClass.WIN, () -> window.put(1, 0, 0), "freed");
          assertFails(ErrorClass.WIN, window::lockAll, "freed");
          assertThat(cells).containsExactly(0);
        });
  }

  @Test
  void operandsThatDoNotFitAreRefused() {
    Job.THREADS.run(
        1,
        world -> {
          try (var window = Window.allocate(world, 8, Datatype.DOUBLE);
              var _ = window.lockAll()) {
            Datatype twice = Datatype.DOUBLE.vector(2, 1, 0).commit();
            assertFails(ErrorClass.TYPE, () -> window.put(new int[2], 0, 0), "holds DOUBLE", "INT");
            assertFails(ErrorClass.TYPE, () -> window.fetchAndAdd(1, 0, 0), "holds DOUBLE", "LONG");
            assertFails(
                ErrorClass.TYPE,
                () -> window.get(new long[2], 0, 0, 2, Datatype.DOUBLE),
                "2 LONG",
                "2 DOUBLE");
            assertFails(
                ErrorClass.TYPE, () -> window.put(new double[2], 0, 0, 1, twice), "overlap");
            assertFails(
                ErrorClass.TRUNCATE,
                () -> window.put(new double[3], 0, 0, 2, Datatype.DOUBLE),
                "3 DOUBLE",
                "2 items");
            assertFails(
                ErrorClass.TRUNCATE,
                () -> window.get(new double[1], 0, 0, 2, Datatype.DOUBLE),
                "1 DOUBLE",
                "2 items");
            assertFails(ErrorClass.COUNT, () -> window.get(null, 0, 0, -1, Datatype.DOUBLE), "-1");
            assertFails(ErrorClass.OP, () -> window.accumulate(1.0, 0, 0, Op.BXOR), "BXOR");
            assertFails(ErrorClass.OP, () -> window.accumulate(1.0, 0, 0, Op.NO_OP), "NO_OP");
            assertFails(
                ErrorClass.OP,
                () -> window.accumulate(1.0, 0, 0, Op.ofDoubles(Math::max, true)),
                "user operation");
            assertFails(
                ErrorClass.TYPE,
                () -> window.compareAndSwap(0.0, 1.0, new double[1], Datatype.DOUBLE, 0, 0),
                "integer");
            assertFails(ErrorClass.RMA_FLAVOR, () -> window.attach(new int[1]), "Window.dynamic");
          }
        });
  }

  @Test
  void aWrongSizeGivesBothSizesAndFailsOnEveryRank() {
    Job.runOnOneHost(
        3,
        world -> {
          long bytes = world.rank() == 1 ? 6400 : 800;
          assertFails(
              world.rank() == 1 ? ErrorClass.SIZE : ErrorClass.WIN,
              () -> Window.over(world, new double[10][10], bytes, 8, Info.NONE),
              world.rank() == 1
                  ? "6400 bytes, but its memory has 800 bytes (100 elements of DOUBLE)"
                  : "rank 1");
          assertFails(
              world.rank() == 2 ? ErrorClass.SIZE : ErrorClass.WIN,
              () -> Window.allocateShared(world, 1 - world.rank(), Datatype.INT));
          try (var window = Window.over(world, new double[10][10], 100, 8, Info.NONE);
              var _ = window.fenced()) {
            assertFails(
                ErrorClass.RMA_RANGE,
                () -> window.put(new double[10], 0, 10),
                "has 100 bytes",
                "memory has 800 bytes");
          }
        });
  }

  @Test
  void memoryThatCannotBeAWindowIsRefused() {
    record Point(int x, int y) {}
    Job.THREADS.run(
        1,
        world -> {
          try (var arena = Arena.ofConfined()) {
            assertFails(
                ErrorClass.BUFFER,
                () -> Window.over(world, arena.allocate(8)),
                "confined",
                "Arena.ofShared()");
          }
          assertFails(
              ErrorClass.BUFFER,
              () -> Window.over(world, ByteBuffer.allocate(8).asReadOnlyBuffer()),
              "read-only");
          assertFails(ErrorClass.BUFFER, () -> Window.over(world, new Point[1]), "records");
          assertFails(ErrorClass.BUFFER, () -> Window.over(world, 5), "single");
          assertFails(ErrorClass.NO_MEM, () -> Window.allocate(world, 1L << 45, Datatype.BYTE));
          assertFails(ErrorClass.COMM, () -> Window.over(null, new int[1]), "not a member");
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5000})
  void memoryClosedUnderAWindowIsAnErrorAndNoCrash(int count) {
    Job.runOnAll(
        2,
        world -> {
          var arena = Arena.ofShared();
          var served = Window.over(world, arena.allocate(8L * count));
          var direct = Window.over(world, Mpi.of(world).allocate(8L * count, arena));
          arena.close();
          MemorySegment successor = Mpi.of(world).allocate(8L * count);
          var values = new long[count];
          Arrays.fill(values, 7);
          served.fence();
          served.put(values, 1 - world.rank(), 0);
          assertFails(ErrorClass.BUFFER, served::fence, "refused an access", "closed");
          Request get = served.nonblocking().get(values, 1 - world.rank(), 0);
          assertFails(ErrorClass.BUFFER, get::await, "refused an access");
          assertFails(ErrorClass.BUFFER, served::fence, "closed");
          try (var _ = direct.fenced()) {
            direct.put(values, 1 - world.rank(), 0);
          }
          assertThat(successor.toArray(ValueLayout.JAVA_LONG)).isEqualTo(new long[count]);
          assertFails(ErrorClass.BUFFER, served::close, "Close the window first");
          assertFails(ErrorClass.BUFFER, direct::close, "Close the window first");
        });
  }

  @Test
  void startingBeforePostingIsReportedAsADeadlock() {
    assertFails(
        ErrorClass.OTHER,
        () ->
            Job.THREADS.run(
                2,
                world -> {
                  var window = Window.over(world, new int[1]);
                  window.start(world.group());
                  window.post(world.group());
                }),
        "Deadlock",
        "wait in start()",
        "Call post before start");
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ROWS"})
  void aFenceThatOneRankLeavesOutIsReportedAsADeadlock(Kind kind) {
    assertFails(
        ErrorClass.OTHER,
        () ->
            Job.THREADS.run(
                3,
                world -> {
                  Window window = kind.open(world, 4).window();
                  if (world.rank() == 1) {
                    world.receive(null, 0, 0);
                  }
                  window.fence();
                }),
        "Deadlock",
        "in fence()",
        "rank 1, which has not reached that call");
  }

  @Test
  void aRankThatCannotMapAnothersHeapFailsTheWindowOnEveryRank() {
    Job.assumeSharedMemory(true);
    Job.SHARED_MEMORY.run(
        3,
        world -> {
          if (world.rank() == 1) {
            refuseHeap(world.endpoint().context().peer(2));
          }
          assertFails(
              world.rank() == 1 ? ErrorClass.NO_MEM : ErrorClass.WIN,
              () -> Window.allocate(world, 1, Datatype.LONG),
              world.rank() == 1 ? "no room to map" : "rank 1 of the communicator could not");
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(3);
        });
  }

  /** No limit of the system's would hold for just one of the ranks of this process. */
  private static void refuseHeap(Peer peer) throws ReflectiveOperationException {
    Field link = Peer.class.getDeclaredField("link");
    link.setAccessible(true);
    Field memory = link.get(peer).getClass().getDeclaredField("memory");
    memory.setAccessible(true);
    memory.set(
        link.get(peer),
        Proxy.newProxyInstance(
            PeerMemory.class.getClassLoader(),
            new Class<?>[] {PeerMemory.class},
            (_, _, _) -> {
              throw new MpiException(ErrorClass.NO_MEM, "there is no room to map that heap.");
            }));
  }

  @ParameterizedTest
  @EnumSource(names = {"ARRAY", "ROWS"})
  void aFenceDoesNotPassForAClose(Kind kind) {
    Job.THREADS.run(
        2,
        world -> {
          Window window = kind.open(world, 4).window();
          assertFails(
              ErrorClass.RMA_SYNC,
              world.rank() == 0 ? window::fence : window::close,
              "others close the window");
        });
  }

  @Test
  void aTargetThatHasFinalizedIsNotWaitedFor() {
    Job.assumeSharedMemory(true); // or else it is the lock that throws
    var gone = new CountDownLatch(1);
    Job.THREADS.run(
        2,
        world -> {
          var window = Window.over(world, new int[1]);
          if (world.rank() == 1) {
            Mpi.of(world).close();
            gone.countDown();
          } else {
            gone.await();
            Epoch epoch = window.lock(LockType.SHARED, 1);
            window.put(1, 1, 0);
            assertFails(ErrorClass.WIN, epoch::close, "rank 1 of the window has finalized");
          }
        });
  }
}
