package org.gamelan.file.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.testing.Failures.assertFails;

import java.nio.file.Path;
import java.util.List;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.file.FileMode;
import org.gamelan.file.FileView;
import org.gamelan.info.Info;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three hosts with a model of NFS. Each test makes its file exclusively. */
class LooseCachesTest {
  private static final List<FileMode> MODES =
      List.of(FileMode.CREATE, FileMode.EXCLUSIVE, FileMode.READ_WRITE);
  private static final Info ONE_AGGREGATOR =
      Info.of("collective_buffering", "true").set("cb_nodes", "1");

  @TempDir Path folder;

  private interface Body {
    void run(Communicator world, Core file, NfsHost host) throws Exception;
  }

  private Path path() {
    return folder.resolve("data");
  }

  private void onHosts(Body body) {
    Job.TCP.run(
        3,
        world -> {
          var host = new NfsHost();
          Core file = Opening.open(host, world, path(), MODES, ONE_AGGREGATOR);
          body.run(world, file, host);
          file.close();
        });
  }

  private static void write(Core file, Form form, long offset, int value) {
    file.transfers().run(form, offset, new byte[] {(byte) value});
  }

  private static int read(Core file, Form form, long offset) {
    byte[] found = {-1};
    file.transfers().run(form, offset, found);
    return found[0];
  }

  @Test
  void writesWithinOnePageLeaveEachOtherAlone() {
    onHosts(
        (world, file, _) -> {
          write(file, Form.WRITE_AT, world.rank(), world.rank() + 1);
          // Every host has read the page before any flushes it.
          world.barrier();
        });
    assertThat(path()).hasBinaryContent(new byte[] {1, 2, 3});
  }

  @Test
  void preallocationKeepsEarlierAndLaterWrites() {
    onHosts(
        (world, file, _) -> {
          assertThat(file.size()).isZero();
          world.barrier();
          if (world.rank() == 1) {
            write(file, Form.WRITE_AT, 1, 7);
          }
          file.preallocate(4);
          if (world.rank() == 2) {
            write(file, Form.WRITE_AT, 2, 8);
          }
        });
    assertThat(path()).hasBinaryContent(new byte[] {0, 7, 8, 0});
  }

  @Test
  void aRankSeesItsOwnWritesWhicheverHostCarriesThemOut() {
    onHosts(
        (world, file, _) -> {
          file.setView(FileView.of(world.rank(), BYTE, BYTE.resized(0, 3).commit()), Info.NONE);
          for (int value = 1; value < 7; value += 2) {
            write(file, Form.WRITE_AT, 0, value);
            assertThat(read(file, Form.READ_AT_ALL, 0)).isEqualTo(value);
            assertThat(read(file, Form.READ_AT, 0)).isEqualTo(value);
            write(file, Form.WRITE_AT_ALL, 0, value + 1);
            assertThat(read(file, Form.READ_AT, 0)).isEqualTo(value + 1);
          }
        });
  }

  @Test
  void oneHostsDoubtHoldsForAll() {
    Job.TCP.run(
        3,
        world -> {
          Disks server =
              new Disks() {
                @Override
                boolean isCoherent(Path path) {
                  return true;
                }
              };
          var modes = List.of(FileMode.CREATE, FileMode.READ_WRITE);
          Core local = Opening.open(server, world, path(), modes, Info.NONE);
          Core mixed =
              Opening.open(
                  world.rank() == 1 ? new NfsHost() : server, world, path(), modes, Info.NONE);
          assertThat(local.storage.caches).isEqualTo(Storage.Caches.COHERENT);
          assertThat(mixed.storage.caches).isEqualTo(Storage.Caches.LOOSE);
          local.close();
          mixed.close();
        });
  }

  @Test
  void aFailedFlushFailsEveryLaterOne() {
    onHosts(
        (world, file, host) -> {
          write(file, Form.WRITE_AT, world.rank(), 1);
          host.losesNextFlush = world.rank() == 1;
          assertFails(ErrorClass.NO_SPACE, file::sync, "full");
          assertFails(ErrorClass.NO_SPACE, file::sync, "may be lost");
          assertFails(ErrorClass.NO_SPACE, file::close, "may be lost");
        });
  }

  @Test
  void aDesertedFileIsFlushedAndFreed() {
    onHosts(
        (world, file, host) -> {
          write(file, Form.WRITE_AT, world.rank(), 1);
          Runnable call = world.rank() == 0 ? file::close : () -> file.setAtomic(true);
          assertFails(ErrorClass.NOT_SAME, call::run, "close");
          assertFails(ErrorClass.FILE, file::sharedPosition, "another rank has closed");
          file.close();
          assertThat(host.flushes).isOne();
          assertThat(file.team().endpoint().isFreed()).isTrue();
        });
  }
}
