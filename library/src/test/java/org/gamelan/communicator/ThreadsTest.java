package org.gamelan.communicator;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gamelan.Mpi.ANY_SOURCE;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ThreadsTest {
  private static <T> List<T> onThreads(ExecutorService pool, int count, IntFunction<T> body)
      throws Exception {
    try (pool) {
      List<Callable<T>> tasks =
          IntStream.range(0, count).<Callable<T>>mapToObj(i -> () -> body.apply(i)).toList();
      var results = new ArrayList<T>();
      for (Future<T> result : pool.invokeAll(tasks)) {
        results.add(result.get());
      }
      return results;
    }
  }

  @ParameterizedTest
  @EnumSource
  void threadsOfARankKeepTheirOwnConversations(Job job) {
    job.run(
        3,
        world ->
            assertThat(
                    onThreads(
                        Executors.newFixedThreadPool(4),
                        4,
                        tag -> {
                          int wrong = 0;
                          for (int round = 0; round < 400; round++) {
                            int[] out = new int[round % 50 == 0 ? 50_000 : 1 + round];
                            Arrays.fill(out, round + tag);
                            int[] in = new int[out.length];
                            world.sendReceive(
                                out, (world.rank() + 1) % 3, tag, in, ANY_SOURCE, tag);
                            wrong += Arrays.equals(in, out) ? 0 : 1;
                          }
                          return wrong;
                        }))
                .containsOnly(0));
  }

  @ParameterizedTest
  @EnumSource
  void thousandsOfVirtualThreadsCanWait(Job job) {
    int count = 3000;
    job.run(
        2,
        world -> {
          if (world.rank() == 0) {
            for (int tag = count - 1; tag >= 0; tag--) {
              world.send(new int[] {tag}, 1, tag, SendMode.SYNCHRONOUS);
            }
            return;
          }
          List<Integer> received =
              onThreads(
                  Executors.newVirtualThreadPerTaskExecutor(),
                  count,
                  tag -> {
                    int[] value = new int[1];
                    world.receive(value, 0, tag);
                    return value[0];
                  });
          assertThat(received).isEqualTo(IntStream.range(0, count).boxed().toList());
        });
  }

  @Test
  void aBlockingSendToOneselfBlocksOnlyItsThread() {
    Mpi.run(
        1,
        world -> {
          Thread sender = Thread.ofPlatform().start(() -> world.send(new long[500_000], 0, 0));
          assertThat(world.receive(new long[500_000], 0, 0).count()).isEqualTo(500_000);
          sender.join();
        });
  }

  @ParameterizedTest
  @EnumSource
  void aFutureCompletesWithNobodyPolling(Job job) {
    job.run(
        2,
        world -> {
          int other = 1 - world.rank();
          for (int length : new int[] {1, 300_000}) {
            double[] in = new double[length];
            double[] out = new double[length];
            Arrays.fill(out, world.rank());
            // The dependent action blocks in MPI, as it may. It must be attached before the message
            // comes, or it would run on this thread.
            CompletableFuture<Status> chained =
                world
                    .nonblocking()
                    .receive(in, other, 0)
                    .toFuture()
                    .thenApply(_ -> world.sendReceive(null, other, 1, null, other, 1));
            world.sendReceive(null, other, 2, null, other, 2);
            Thread.sleep(30L * world.rank());
            world.nonblocking().send(out, other, 0).toFuture().join();
            assertThat(chained.join().tag()).isEqualTo(1);
            assertThat(in[length - 1]).isEqualTo(other);
          }
        });
  }

  @Test
  void aFutureCarriesTheFailure() {
    Mpi.run(
        1,
        world -> {
          var truncated = world.nonblocking().receive(new int[1], 0, 0).toFuture();
          var abandoned = world.nonblocking().receive(new int[1], 0, 1).toFuture();
          world.send(new int[2], 0, 0);
          assertThatThrownBy(truncated::join).hasMessageContaining("MPI_ERR_TRUNCATE");
          Mpi.of(world).close();
          assertThatThrownBy(abandoned::join).hasMessageContaining("finalized");
        });
  }

  @ParameterizedTest
  @EnumSource
  void confinedMemoryIsTouchedOnlyByItsOwner(Job job) {
    job.run(
        2,
        world -> {
          int other = 1 - world.rank();
          for (int bytes : new int[] {8, 100_000, 3_000_000}) {
            try (Arena arena = Arena.ofConfined()) {
              MemorySegment in = arena.allocate(bytes);
              Request receive = world.nonblocking().receive(in, other, 0);
              world.sendReceive(null, other, 2, null, other, 2);
              Request send =
                  world.nonblocking().send(arena.allocate(bytes).fill((byte) 9), other, 0);
              // Another thread reads the link while the owner is away.
              onThreads(
                  Executors.newCachedThreadPool(),
                  1,
                  _ -> world.sendReceive(null, other, 1, null, other, 1));
              Requests.awaitAll(receive, send);
              assertThat(in.get(JAVA_BYTE, bytes - 1L)).isEqualTo((byte) 9);
            }
          }
        });
  }

  @Test
  void theLibrarysMemoryIsFilledWhileItsOwnerComputes() {
    Job.assumeSharedMemory(true);
    var sent = new Semaphore(0);
    Mpi.run(
        2,
        world -> {
          try (Arena arena = Arena.ofConfined()) {
            int bytes = 3_000_001;
            var pattern = new byte[bytes];
            new Random(1).nextBytes(pattern);
            MemorySegment own = Mpi.of(world).allocate(bytes, arena);
            for (Object source : List.of(pattern, own)) {
              if (world.rank() == 0) {
                own.copyFrom(MemorySegment.ofArray(pattern));
                world.barrier();
                world.send(source, 1, 0);
                sent.release();
              } else {
                Request receive = world.nonblocking().receive(own.fill((byte) 0), 0, 0);
                world.barrier();
                assertThat(sent.tryAcquire(20, TimeUnit.SECONDS)).isTrue();
                receive.await();
                assertThat(own.toArray(JAVA_BYTE)).isEqualTo(pattern);
              }
            }
          }
        });
  }

  @Test
  void aCallThatCannotKeepToTheOwnerRefuses() {
    Mpi.run(
        1,
        world -> {
          try (Arena arena = Arena.ofConfined()) {
            Request receive = world.nonblocking().receive(arena.allocate(8), 0, 0);
            assertFails(ErrorClass.BUFFER, receive::toFuture, "confined", "Arena.ofShared()");
            CompletableFuture.runAsync(
                    () ->
                        assertFails(
                            ErrorClass.BUFFER, receive::await, "confined to thread \"rank-0\""))
                .join();
            world.send(new long[1], 0, 0);
            assertThat(receive.await().count(Datatype.LONG)).isEqualTo(1);
          }
        });
  }

  @Test
  void anInterruptEndsAnUnmatchedReceiveAndLosesNothing() {
    Mpi.run(
        1,
        world -> {
          Request request = world.nonblocking().receive(new int[1], 0, 1);
          List<Runnable> waits =
              List.of(
                  () -> world.receive(new int[1], 0, 0),
                  () -> world.probe(0, 0),
                  request::await,
                  () -> Requests.awaitAny(request));
          Thread waiter = Thread.currentThread();
          for (Runnable wait : waits) {
            Thread interrupter = Thread.ofPlatform().start(() -> interruptOnceParked(waiter));
            assertFails(ErrorClass.PENDING, wait::run, "interrupted");
            assertThat(Thread.interrupted()).isTrue();
            interrupter.join();
          }
          world.send(new int[1], 0, 0);
          world.send(new int[1], 0, 1);
          assertThat(world.receive(new int[1], 0, 0).count()).isEqualTo(1);
          assertThat(request.await().count()).isEqualTo(1);
        });
  }

  private static void interruptOnceParked(Thread thread) {
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.yield();
    }
    thread.interrupt();
  }

  @Test
  void anInterruptedSendFinishesAndKeepsTheFlag() {
    Mpi.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Thread.currentThread().interrupt();
            world.send(new int[1], 1, 0, SendMode.SYNCHRONOUS);
            assertThat(Thread.interrupted()).isTrue();
          } else {
            Thread.sleep(150);
            world.receive(new int[1], 0, 0);
          }
        });
  }

  @Test
  void theFirstExceptionEndsTheJobAndLeadsItsReport() {
    var first = new IllegalStateException("no input");
    assertThatThrownBy(
            () ->
                Mpi.run(
                    5,
                    world -> {
                      if (world.rank() == 3) {
                        Thread.sleep(100);
                        throw first;
                      }
                      world.send(new int[1], 3, 0, SendMode.SYNCHRONOUS);
                    }))
        .isInstanceOf(MpiException.class)
        .hasMessageContaining("rank 3 threw")
        .cause()
        .isSameAs(first);
  }

  @Test
  void abortEndsEveryRank() {
    assertFails(
        ErrorClass.PROC_ABORTED,
        () ->
            Mpi.run(
                3,
                world -> {
                  if (world.rank() == 1) {
                    world.abort(7);
                  }
                  world.receive(null, 1, 0);
                }),
        "rank 1 aborted with status 7");
  }
}
