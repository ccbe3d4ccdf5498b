package org.gamelan.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.file.FileMode.APPEND;
import static org.gamelan.file.FileMode.CREATE;
import static org.gamelan.file.FileMode.DELETE_ON_CLOSE;
import static org.gamelan.file.FileMode.READ_ONLY;
import static org.gamelan.file.FileMode.READ_WRITE;
import static org.gamelan.file.FileMode.SEQUENTIAL;
import static org.gamelan.file.FileMode.WRITE_ONLY;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.info.Info;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParallelFileTest {
  private static final FileView INTS = FileView.of(0, INT, INT);

  @TempDir Path folder;

  interface Body {
    void run(Communicator world, ParallelFile file) throws Exception;
  }

  private Path path() {
    return folder.resolve("data");
  }

  /** Runs on a new file on each transport. */
  private void onNewFile(int ranks, Body body) {
    FileMode[] modes = {CREATE, FileMode.EXCLUSIVE, READ_WRITE, DELETE_ON_CLOSE};
    Job.runOnAll(
        ranks,
        world -> {
          try (var file = ParallelFile.open(world, path(), modes)) {
            body.run(world, file);
          }
        });
  }

  private int[] intsOnDisk() throws IOException {
    var ints =
        ByteBuffer.wrap(Files.readAllBytes(path())).order(ByteOrder.nativeOrder()).asIntBuffer();
    var all = new int[ints.remaining()];
    ints.get(all);
    return all;
  }

  /** Every so many ints, from the rank's own on. */
  private static FileView column(Communicator world, long displacement) {
    Datatype spaced = INT.resized(0, 4L * world.size()).commit();
    return FileView.of(displacement + 4L * world.rank(), INT, spaced);
  }

  /** Some of these distances between memory and file are copied through a buffer. */
  @Test
  void aRunIsWrittenAndReadAtEveryDistanceWithinAPage() {
    var bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    onNewFile(
        1,
        (_, file) -> {
          for (int shift : new int[] {0, 1, 16, 32, 4064, 4080, 4095}) {
            MemorySegment from = Arena.ofAuto().allocate(shift + bytes.length, 4096).asSlice(shift);
            MemorySegment to = Arena.ofAuto().allocate(shift + 400_000, 4096).asSlice(shift);
            file.setSize(0);
            file.writeAt(0, from.copyFrom(MemorySegment.ofArray(bytes)));
            assertThat(file.readAt(0, to).bytes()).isEqualTo(bytes.length);
            assertThat(to.mismatch(from)).isEqualTo(bytes.length);
          }
        });
  }

  @Test
  void displacementsCountBytesAndOffsetsCountEtypesAndSkipHoles() {
    onNewFile(
        1,
        (_, file) -> {
          file.write(new byte[5]);
          file.writeShared(new byte[3]);
          Datatype pairs = INT.contiguous(2).resized(0, 20).commit();
          file.setView(FileView.of(8, INT, pairs));
          pairs.free();
          assertThat(List.of(file.position(), file.sharedPosition())).containsOnly(0L);
          assertThat(LongStream.range(0, 4).map(file::byteOffset))
              .containsExactly(8L, 12L, 28L, 32L);
          file.writeAt(1, new int[] {1, 2});
          assertThat(intsOnDisk()).containsExactly(0, 0, 0, 1, 0, 0, 0, 2);
          file.seek(-1, SeekFrom.END);
          assertThat(file.position()).isEqualTo(2);
          file.seek(-2, SeekFrom.CURRENT);
          assertThat(file.position()).isZero();
          file.view().filetype().free();
          assertThat(file.view().filetype().extent()).isEqualTo(20);
        });
  }

  @Test
  void filetypesRepeatByExtentAndMayBeEmpty() {
    onNewFile(
        3,
        (world, file) -> {
          boolean idle = world.rank() == 1;
          Datatype type = idle ? INT.contiguous(0) : INT.resized(-4, 8);
          file.setView(FileView.of(2L * world.rank(), INT, type.commit()));
          file.writeAll(idle ? null : new int[] {world.rank(), 10 + world.rank()});
          assertThat(intsOnDisk()).containsExactly(0, 2, 10, 12);
          assertThat(file.readAtAll(0, new int[2]).count()).isEqualTo(idle ? 0 : 2);
        });
  }

  @Test
  void explicitOffsetsMoveNoPointerAndNonblockingCallsMoveItAtOnce() {
    onNewFile(
        1,
        (_, file) -> {
          file.setView(INTS);
          file.writeAt(4, new int[] {5});
          file.writeAtAll(5, new int[] {6});
          assertThat(List.of(file.position(), file.sharedPosition())).containsOnly(0L);
          Request first = file.nonblocking().write(new int[] {1, 2});
          Request second = file.nonblocking().writeAll(new int[] {3, 4});
          Request third = file.nonblocking().readShared(new int[3]);
          assertThat(file.position()).isEqualTo(4);
          assertThat(file.sharedPosition()).isEqualTo(3);
          assertThat(Requests.awaitAll(first, second, third).getFirst().count()).isEqualTo(2);
          assertThat(intsOnDisk()).containsExactly(1, 2, 3, 4, 5, 6);
        });
  }

  @Test
  void readingPastTheEndGivesAShortCountAfterSyncBarrierSync() {
    onNewFile(
        3,
        (world, file) -> {
          file.setView(INTS);
          file.writeAt(world.rank(), world.rank() + 1);
          file.sync();
          world.barrier();
          file.sync();
          var all = new int[] {9, 9, 9, 9};
          assertThat(file.read(all).count()).isEqualTo(3);
          assertThat(all).containsExactly(1, 2, 3, 9);
          assertThat(file.readAtAll(100, all).count()).isZero();
        });
  }

  @Test
  void atomicModeForbidsInterleaving() {
    onNewFile(
        3,
        (world, file) -> {
          file.setView(FileView.of(0, INT, INT.resized(0, 8).commit()));
          var cells = new int[100];
          file.writeAtAll(0, cells);
          file.setAtomic(true);
          assertThat(file.isAtomic()).isTrue();
          for (int round = 0; round < 20; round++) {
            var own = new int[cells.length];
            Arrays.fill(own, 3 * round + world.rank());
            Request write = file.nonblocking().writeAt(0, own);
            file.readAt(0, cells);
            assertThat(Arrays.stream(cells).distinct()).hasSize(1);
            write.await();
          }
        });
  }

  @Test
  void theSharedPointerGivesEachWriteItsOwnPlaceWhileRankZeroIsAway() {
    var others = new AtomicInteger();
    onNewFile(
        3,
        (world, file) -> {
          file.setView(INTS);
          for (int i = 0; i < 50 && world.rank() > 0; i++) {
            file.writeShared(100 * world.rank() + i);
          }
          others.addAndGet(world.rank());
          while (world.rank() == 0 && !others.compareAndSet(3, 0)) {
            Thread.sleep(1);
          }
          file.writeOrdered(new int[world.rank()]);
          file.begin().writeOrdered(world.rank());
          assertThat(file.end().count()).isEqualTo(1);
          assertThat(file.sharedPosition()).isEqualTo(106);
          int[] all = intsOnDisk();
          assertThat(Arrays.copyOf(all, 100)).doesNotHaveDuplicates().doesNotContain(0);
          assertThat(all).hasSize(106).endsWith(0, 0, 0, 0, 1, 2);
          file.seekShared(-3, SeekFrom.END);
          var own = new int[1];
          file.readOrdered(own);
          assertThat(own).containsExactly(world.rank());
        });
  }

  @Test
  void independentWritesToOneStretchKeepEachOthersBytes() {
    onNewFile(
        3,
        (world, file) -> {
          file.setView(column(world, 0));
          file.write(IntStream.range(0, 2000).map(i -> 3 * i + world.rank()).toArray());
          world.barrier();
          assertThat(intsOnDisk()).isEqualTo(IntStream.range(0, 6000).toArray());
        });
  }

  @Test
  void aSparseFileGoesPastFourGibibytes() {
    long far = (5L << 30) - 4000;
    onNewFile(
        3,
        (world, file) -> {
          // One access spans the hole, and its second half lies across a multiple of 2^30.
          FileView near = column(world, 0);
          Datatype halves = near.filetype().hvector(2, 1000, far).commit();
          var view = FileView.of(near.displacement(), INT, halves);
          file.setView(view, Info.of("collective_buffering", "true"));
          int[] own = IntStream.range(0, 2000).map(i -> 3 * i + world.rank()).toArray();
          file.writeAll(own);
          assertThat(file.size()).isEqualTo(far + 12_000);
          var back = new int[2000];
          file.readAtAll(0, back);
          assertThat(back).isEqualTo(own);
          file.setView(INTS);
          file.readAt(far / 4, back);
          assertThat(back).isEqualTo(IntStream.range(3000, 5000).toArray());
        });
  }

  @Test
  void longCollectiveAccessesTakeSeveralRounds() {
    int count = 700_000;
    onNewFile(
        3,
        (world, file) -> {
          file.setView(column(world, 0));
          int[] own = IntStream.range(0, count).map(i -> 3 * i + world.rank()).toArray();
          file.writeAll(own);
          assertThat(Arrays.mismatch(intsOnDisk(), IntStream.range(0, 3 * count).toArray()))
              .isEqualTo(-1);
          var back = new int[count];
          file.readAtAll(0, back);
          assertThat(Arrays.mismatch(back, own)).isEqualTo(-1);
        });
  }

  @Test
  void sizesHintsAndModes() {
    onNewFile(
        2,
        (world, file) -> {
          file.writeAtAll(0, new byte[] {1, 2, 3});
          file.preallocate(2);
          assertThat(file.size()).isEqualTo(3);
          file.preallocate(10_000);
          assertThat(Files.readAllBytes(path())).hasSize(10_000).startsWith(1, 2, 3, 0);
          file.setSize(2);
          assertThat(file.size()).isEqualTo(2);
          file.setHints(Info.of("cb_nodes", "70", "cb_buffer_size", "4096", "unknown", "x"));
          assertThat(file.hints().toMap())
              .containsEntry("cb_nodes", "2")
              .containsEntry("cb_buffer_size", "4096")
              .containsEntry("filename", path().toString())
              .doesNotContainKey("unknown");
          assertThat(file.modes()).contains(READ_WRITE).doesNotContain(APPEND);
          assertThat(file.group().size()).isEqualTo(world.size());
        });
  }

  @Test
  void appendingAndSequentialFiles() throws IOException {
    Files.write(path(), new byte[8]);
    Job.THREADS.run(
        3,
        world -> {
          try (var file = ParallelFile.open(world, path(), READ_ONLY, APPEND)) {
            assertThat(List.of(file.position(), file.sharedPosition())).containsOnly(8L);
          }
          try (var file = ParallelFile.open(world, path(), WRITE_ONLY, APPEND, SEQUENTIAL)) {
            file.writeShared(7);
            file.setView(FileView.of(FileView.CURRENT, INT, INT));
            assertThat(file.view().displacement()).isEqualTo(20);
            file.writeOrdered(world.rank());
          }
        });
    assertThat(intsOnDisk()).containsExactly(0, 0, 7, 7, 7, 0, 1, 2);
  }

  @Test
  void anInterruptNeitherEndsACallNorClosesTheFile() {
    onNewFile(
        3,
        (world, _) -> {
          Thread.currentThread().interrupt();
          var back = new int[50_000];
          try (var file = ParallelFile.open(world, folder.resolve("other"), CREATE, READ_WRITE)) {
            file.setView(column(world, 0));
            int[] own = IntStream.range(0, back.length).toArray();
            file.writeAll(own);
            file.begin().readAtAll(0, new int[9]);
            file.end();
            file.setAtomic(true);
            file.readShared(new int[1]);
            file.readAt(0, back);
            assertThat(back).isEqualTo(own);
          }
          assertThat(Thread.interrupted()).isTrue();
        });
  }

  @Test
  void nonblockingCallsFinishWhileTheirRankMakesNoCall() {
    onNewFile(
        2,
        (world, file) -> {
          file.setView(column(world, 0));
          var ones = new int[1000];
          Arrays.fill(ones, 1);
          if (world.rank() == 1) {
            // So the other rank's collective cannot have ended before its independent write.
            world.receive(new int[1], 0, 0);
          }
          Request together = file.nonblocking().writeAtAll(0, ones);
          if (world.rank() == 0) {
            file.nonblocking().writeAt(1000, ones).toFuture().get();
            world.send(new int[1], 1, 0);
          }
          while (Arrays.stream(intsOnDisk()).sum() < 3000) {
            Thread.sleep(1);
          }
          assertThat(together.await().count()).isEqualTo(1000);
        });
  }
}
