package org.gamelan;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.ErrorHandler;
import org.gamelan.os.Os;
import org.gamelan.os.Region;
import org.junit.jupiter.api.Test;

class MpiTest {
  @Test
  void withNoLauncherAProgramIsOneRank() {
    Mpi mpi = Mpi.start();
    assertThat(mpi.world().size()).isEqualTo(1);
    assertThat(mpi.universeSize()).isEqualTo(1);
    assertThat(mpi.programIndex()).isZero();
    assertThat(mpi.isMainThread()).isTrue();
    assertThat(CompletableFuture.supplyAsync(mpi::isMainThread).join()).isFalse();
    assertFails(ErrorClass.RANK, () -> mpi.world().send(null, 1, 0), "mpiexec -n");
    mpi.world().send(null, 0, 0);
    assertThat(mpi.self().tryProbe(0, 0)).isEmpty();
    mpi.world().receive(null, 0, 0);
    mpi.close();
    assertThat(mpi.isFinalized()).isTrue();
    assertFails(ErrorClass.OTHER, () -> mpi.world().send(null, 0, 0), "finalized");
    assertFails(ErrorClass.OTHER, () -> mpi.world().receive(null, 0, 0), "finalized");
  }

  @Test
  void manyRanksFinishARing() {
    int size = 257;
    assertThat(
            Mpi.call(
                size,
                world -> {
                  int[] token = {-1};
                  if (world.rank() > 0) {
                    world.receive(token, world.rank() - 1, 0);
                  }
                  token[0]++;
                  world.send(token, world.rank() + 1 < size ? world.rank() + 1 : Mpi.PROC_NULL, 0);
                  return token[0];
                }))
        .isEqualTo(IntStream.range(0, size).boxed().toList());
  }

  @Test
  void aJobNeedsASensibleSize() {
    assertFails(ErrorClass.ARG, () -> Mpi.run(0, _ -> {}), "0 ranks", "1 to 4096");
  }

  @Test
  void finalizeFirstDeletesTheAttributesOfSelfWhileMpiWorks() {
    var deleted = new ArrayList<Integer>();
    try (Mpi mpi = Mpi.start()) {
      for (int i = 0; i < 3; i++) {
        AttributeKey<Integer> key =
            AttributeKey.create(
                (_, _) -> java.util.Optional.empty(),
                (_, value) ->
                    deleted.add(mpi.world().sendReceive(null, 0, value, null, 0, value).tag()));
        mpi.self().attributes().set(key, i);
      }
    }
    assertThat(deleted).containsExactly(2, 1, 0);
  }

  @Test
  void theFatalHandlerEndsTheJob() {
    assertFails(
        ErrorClass.PROC_ABORTED,
        () ->
            Mpi.run(
                1,
                world -> {
                  world.setErrorHandler(ErrorHandler.FATAL);
                  world.send(null, 0, -1);
                }),
        "aborted",
        "MPI_ERR_TAG");
  }

  @Test
  void memoryComesZeroedAndErrorsGoToSelf() {
    try (Mpi mpi = Mpi.start()) {
      for (long bytes : new long[] {8, 1000, 1 << 20}) {
        for (int round = 0; round < 2; round++) {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = mpi.allocate(bytes, arena);
            assertThat(memory.toArray(JAVA_LONG)).containsOnly(0);
            memory.fill((byte) 1);
          }
        }
      }
      assertThat(mpi.world().endpoint().engine().heap().used()).isZero();
      var handled = new ArrayList<ErrorClass>();
      mpi.self().setErrorHandler((_, error) -> handled.add(error.errorClass()));
      assertFails(ErrorClass.SIZE, () -> mpi.allocate(-1), "-1");
      assertFails(ErrorClass.NO_MEM, () -> mpi.allocate(Long.MAX_VALUE), "Ask for less");
      assertThat(handled).containsExactly(ErrorClass.SIZE, ErrorClass.NO_MEM);
    }
  }

  @Test
  void unreachableMemoryIsFreed() {
    assumeTrue(
        Os.CURRENT.createPrivate(Region.PAGE).releasePages(0, Region.PAGE),
        "freeing reads every page where pages cannot be released");
    try (Mpi mpi = Mpi.start()) {
      // Untouched pages are free, so this can ask for far more than any host has.
      for (int i = 0; i < 24; i++) {
        assertThat(mpi.allocate(Os.CURRENT.memoryLimit() / 4).isNative()).isTrue();
      }
    }
  }

  @Test
  void memoryOfTheGlobalArenaOutlivesItsJob() throws InterruptedException {
    MemorySegment memory =
        Mpi.call(1, world -> Mpi.of(world).allocate(8, Arena.global()).fill((byte) -1)).getFirst();
    for (int i = 0; i < 3; i++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(memory.get(JAVA_LONG, 0)).isEqualTo(-1);
  }

  @Test
  void theEnvironmentIsDescribed() {
    double before = Mpi.time();
    assertThat(Mpi.processorName()).isNotBlank();
    assertThat(Mpi.libraryVersion()).contains("Gamelan");
    assertThat(Mpi.time()).isGreaterThan(before);
  }
}
