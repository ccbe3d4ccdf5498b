package org.gamelan.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.file.FileMode.CREATE;
import static org.gamelan.file.FileMode.READ_ONLY;
import static org.gamelan.file.FileMode.READ_WRITE;
import static org.gamelan.file.FileMode.WRITE_ONLY;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.info.Info;
import org.gamelan.request.Request;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileMistakesTest {
  @TempDir Path folder;

  private Path path() {
    return folder.resolve("data");
  }

  private void onFile(int ranks, ParallelFileTest.Body body) {
    Job.runOnAll(
        ranks,
        world -> {
          try (var file = ParallelFile.open(world, path(), CREATE, READ_WRITE)) {
            body.run(world, file);
          }
        });
  }

  private static void failsToOpen(
      ErrorClass expected, String text, Communicator world, Path path, FileMode... modes) {
    assertFails(expected, () -> ParallelFile.open(world, path, modes), text, "ParallelFile.open");
  }

  @Test
  void aFailedOpenFailsOnEveryRank() throws IOException {
    Files.createFile(path());
    Path missing = folder.resolve("missing");
    Job.runOnAll(
        3,
        world -> {
          boolean odd = world.rank() == 1;
          failsToOpen(
              ErrorClass.NO_SUCH_FILE,
              missing.toString(),
              world,
              odd ? missing : path(),
              READ_ONLY);
          failsToOpen(ErrorClass.NO_SUCH_FILE, "missing", world, missing, WRITE_ONLY);
          failsToOpen(
              ErrorClass.NO_SUCH_FILE, "missing", world, missing.resolve("x"), CREATE, WRITE_ONLY);
          failsToOpen(
              ErrorClass.FILE_EXISTS,
              "data",
              world,
              path(),
              CREATE,
              FileMode.EXCLUSIVE,
              WRITE_ONLY);
          failsToOpen(ErrorClass.BAD_FILE, "is a directory", world, folder, READ_ONLY);
          failsToOpen(
              ErrorClass.BAD_FILE, "too long", world, folder.resolve("x".repeat(300)), READ_ONLY);
          failsToOpen(ErrorClass.BAD_FILE, "null", world, odd ? null : path(), READ_ONLY);
          failsToOpen(ErrorClass.AMODE, "exactly one", world, path(), CREATE);
          failsToOpen(ErrorClass.AMODE, "created", world, path(), CREATE, READ_ONLY);
          failsToOpen(
              ErrorClass.AMODE, "sequential", world, path(), READ_WRITE, FileMode.SEQUENTIAL);
          failsToOpen(ErrorClass.NOT_SAME, "modes", world, path(), odd ? READ_ONLY : READ_WRITE);
          assertFails(
              ErrorClass.NO_SUCH_FILE, () -> FileDefaults.of(world).delete(missing), "missing");
        });
    assertThat(missing).doesNotExist();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskFailsEveryFormOfWrite() {
    Job.runOnAll(
        3,
        world -> {
          Info hints = Info.of("cb_nodes", "1", "cb_buffer_size", "4096");
          try (var file =
              ParallelFile.open(world, Path.of("/dev/full"), List.of(WRITE_ONLY), hints)) {
            var data = new int[5000];
            List<Runnable> writes =
                List.of(
                    () -> file.write(data),
                    () -> file.writeShared(data),
                    () -> file.writeAll(data),
                    () -> file.writeAll(world.rank() == 2 ? data : null),
                    () -> file.writeOrdered(data),
                    () -> file.nonblocking().write(data).await(),
                    () -> file.nonblocking().writeAll(data).await());
            for (Datatype filetype : List.of(INT, INT.resized(0, 12).commit())) {
              file.setView(FileView.of(4L * world.rank(), INT, filetype));
              writes.forEach(write -> assertFails(ErrorClass.NO_SPACE, write::run, "/dev/full"));
            }
          }
        });
  }

  @Test
  void modesAreEnforced() throws IOException {
    Files.createFile(path());
    Job.THREADS.run(
        2,
        world -> {
          try (var file = ParallelFile.open(world, path(), READ_ONLY)) {
            assertFails(ErrorClass.READ_ONLY, () -> file.write(1), "data", "in write:");
            assertFails(ErrorClass.READ_ONLY, () -> file.setSize(0));
            assertFails(
                ErrorClass.ARG, () -> file.setView(FileView.of(FileView.CURRENT, INT, INT)));
          }
          var file = ParallelFile.open(world, path(), WRITE_ONLY, FileMode.SEQUENTIAL);
          assertFails(ErrorClass.ACCESS, () -> file.readOrdered(new int[1]));
          assertFails(ErrorClass.UNSUPPORTED_OPERATION, () -> file.writeAt(0, 1));
          assertFails(ErrorClass.UNSUPPORTED_OPERATION, () -> file.seek(0, SeekFrom.START));
          file.close();
          file.close();
          assertFails(ErrorClass.FILE, () -> file.writeShared(1), "has been closed");
        });
  }

  @Test
  void oneRanksBadViewIsRefusedOnAllAndTheOldOneStays() {
    onFile(
        3,
        (world, file) -> {
          var good = FileView.of(0, INT, INT);
          BiConsumer<ErrorClass, FileView> refused =
              (expected, bad) ->
                  assertFails(expected, () -> file.setView(world.rank() == 1 ? bad : good));
          refused.accept(ErrorClass.ARG, FileView.of(-1, INT, INT));
          refused.accept(
              ErrorClass.TYPE,
              FileView.of(0, INT, INT.indexedBlock(1, new long[] {2, 1}).commit()));
          refused.accept(
              ErrorClass.TYPE, FileView.of(8, INT, INT.indexedBlock(1, new long[] {-1}).commit()));
          refused.accept(ErrorClass.TYPE, FileView.of(0, INT, INT.contiguous(2)));
          refused.accept(ErrorClass.TYPE, FileView.of(0, INT, Datatype.DOUBLE));
          refused.accept(ErrorClass.TYPE, FileView.of(0, INT.contiguous(0).commit(), INT));
          refused.accept(ErrorClass.TYPE, FileView.of(0, null, INT));
          refused.accept(ErrorClass.UNSUPPORTED_DATAREP, good.in("ebcdic"));
          refused.accept(ErrorClass.NOT_SAME, good.in(FileView.EXTERNAL32));
          refused.accept(ErrorClass.NOT_SAME, FileView.BYTES);
          assertThat(file.view()).isEqualTo(FileView.BYTES);
        });
  }

  @Test
  void badAccessesMoveNothing() {
    onFile(
        2,
        (world, file) -> {
          file.setView(FileView.of(0, INT, INT));
          assertFails(ErrorClass.ARG, () -> file.writeAt(-1, 1), "-1");
          assertFails(ErrorClass.ARG, () -> file.writeAt(Long.MAX_VALUE, 1));
          assertFails(ErrorClass.ARG, () -> file.seek(-1, SeekFrom.CURRENT));
          assertFails(ErrorClass.ARG, () -> file.setSize(-1));
          assertFails(ErrorClass.TYPE, () -> file.write(new byte[3]), "whole number");
          assertFails(ErrorClass.TYPE, () -> file.write(new double[1]), "DOUBLE", "INT");
          assertFails(ErrorClass.ARG, () -> file.writeAtAll(-world.rank(), 1));
          assertFails(
              ErrorClass.ARG, () -> file.nonblocking().writeAtAll(-world.rank(), 1).await());
          assertFails(ErrorClass.INFO_VALUE, () -> file.setHints(Info.of("cb_nodes", "many")));
          assertThat(file.position()).isZero();
          file.setView(FileView.of(0, INT, INT.indexedBlock(1, new long[] {0, 0}).commit()));
          assertFails(ErrorClass.TYPE, () -> file.write(new int[2]), "twice");
          file.setView(FileView.of(0, INT, INT.vector(3, 1, 5).resized(0, 4).commit()));
          assertFails(ErrorClass.TYPE, () -> file.write(new int[4]), "first copy");
          file.setView(FileView.of(0, INT, INT.contiguous(0).commit()));
          assertFails(ErrorClass.ARG, () -> file.write(1), "empty");
          assertThat(file.size()).isZero();
        });
  }

  @Test
  void ranksMustAgree() {
    onFile(
        3,
        (world, file) -> {
          assertFails(ErrorClass.NOT_SAME, () -> file.setSize(world.rank()), "the size");
          assertFails(ErrorClass.NOT_SAME, () -> file.seekShared(world.rank(), SeekFrom.START));
          assertFails(ErrorClass.NOT_SAME, () -> file.setAtomic(world.rank() == 0));
          Runnable call = world.rank() == 0 ? file::sync : () -> file.writeAll(1);
          assertFails(ErrorClass.NOT_SAME, call::run, "sync", "writeAll");
          assertFails(ErrorClass.REQUEST, file::end);
          file.begin().writeAll(1);
          assertFails(ErrorClass.REQUEST, () -> file.readAll(new int[1]), "writeAll");
          file.end();
        });
  }

  @Test
  void anExceptionThatUnwindsThroughCloseIsTheJobsFailure() {
    assertThatThrownBy(
            () ->
                onFile(
                    3,
                    (world, file) -> {
                      if (world.rank() == 1) {
                        throw new IllegalStateException("the user's own");
                      }
                      file.writeAll(1);
                    }))
        .hasMessageContaining("the user's own");
  }

  @Test
  void memoryThatIsClosedUnderARequestFailsIt() {
    onFile(
        2,
        (world, file) -> {
          file.setView(FileView.of(4L * world.rank(), INT, INT.resized(0, 8).commit()));
          Arena arena = Arena.ofShared();
          Data data = Data.of(arena.allocate(1 << 20), INT);
          Request request = world.rank() == 0 ? file.nonblocking().writeAll(data) : null;
          if (request != null) {
            arena.close();
          }
          world.barrier();
          Request started = request == null ? file.nonblocking().writeAll(data) : request;
          assertFails(ErrorClass.BUFFER, started::await, "closed");
        });
  }

  @Test
  void filesHaveHandlersOfTheirOwn() {
    Job.THREADS.run(
        1,
        world -> {
          var seen = new ArrayList<ErrorSource>();
          world.setErrorHandler(ErrorHandler.FATAL);
          FileDefaults defaults = FileDefaults.of(world);
          assertThat(defaults.errorHandler()).isSameAs(ErrorHandler.THROW);
          defaults.setErrorHandler((source, _) -> seen.add(source));
          failsToOpen(ErrorClass.NO_SUCH_FILE, "data", world, path(), READ_ONLY);
          try (var file = ParallelFile.open(world, path(), CREATE, WRITE_ONLY)) {
            assertFails(ErrorClass.ACCESS, () -> file.read(new int[1]));
            file.setErrorHandler(ErrorHandler.THROW);
            assertFails(ErrorClass.ACCESS, () -> file.read(new int[1]));
            assertThat(seen).containsExactly(defaults, file);
          }
          defaults.delete(path());
        });
    assertThat(path()).doesNotExist();
  }
}
