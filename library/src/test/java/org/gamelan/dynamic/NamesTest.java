package org.gamelan.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CountDownLatch;
import org.gamelan.Mpi;
import org.gamelan.communicator.Port;
import org.gamelan.error.ErrorClass;
import org.gamelan.info.Info;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesTest {
  @TempDir private Path folder;

  @BeforeEach
  void useOwnFolder() {
    System.setProperty(Setting.NAMES_FOLDER.property(), folder.resolve("names").toString());
  }

  @AfterEach
  void useUsualFolder() {
    System.clearProperty(Setting.NAMES_FOLDER.property());
  }

  @Test
  void aNameLastsUntilItIsUnpublishedOrItsRankFinalizes() {
    Mpi.run(
        1,
        world -> {
          assertFails(ErrorClass.NAME, () -> Port.lookUp(world, "../ocean"), "../ocean");
          Port.publish(world, "../ocean", "any text");
          assertFails(ErrorClass.SERVICE, () -> Port.publish(world, "../ocean", "more"), "already");
          assertFails(
              ErrorClass.SERVICE,
              () -> Port.unpublish(world, "../ocean", "more"),
              "with that port");
          assertThat(Port.lookUp(world, "../ocean")).isEqualTo("any text");
          Port.unpublish(world, "../ocean", "any text");
          assertFails(ErrorClass.NAME, () -> Port.lookUp(world, "../ocean"));
          assertFails(ErrorClass.SERVICE, () -> Port.publish(world, "", "port"), "1 to 1024");
          Port.publish(world, "left", "behind");
        });
    assertThat(folder.resolve("names")).isEmptyDirectory();
  }

  @Test
  void otherJobsSeeANameButPreferTheirOwn() {
    var done = new CountDownLatch(1);
    Jobs.await(
        Jobs.start(
            Job.THREADS,
            1,
            world -> {
              assertThat(Port.lookUp(world, "ocean", Info.of("timeout", "30"))).isEqualTo("first");
              assertFails(ErrorClass.SERVICE, () -> Port.unpublish(world, "ocean", "first"));
              Port.publish(world, "ocean", "second");
              Port.publish(world, "ready", "yes");
              done.await();
            }),
        Jobs.start(
            Job.THREADS,
            1,
            world -> {
              Port.publish(world, "ocean", "first");
              Port.lookUp(world, "ready", Info.of("timeout", "30"));
              assertThat(Port.lookUp(world, "ocean")).isEqualTo("first");
              done.countDown();
            }));
  }

  @Test
  void aFolderThatOthersCanWriteToIsRefused() throws IOException {
    Path open = Files.createDirectory(folder.resolve("names"));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    Mpi.run(
        1,
        world -> assertFails(ErrorClass.OTHER, () -> Port.lookUp(world, "ocean"), "other users"));
  }

  @Test
  void aNameFromAProcessThatCannotBeSeenCountsWhileItsPortAnswers() {
    Mpi.run(
        1,
        world -> {
          String port = Port.open(world);
          Port.publish(world, "ocean", port);
          Path file = folder.resolve("names").toFile().listFiles()[0].toPath();
          Files.writeString(file, "elsewhere" + Files.readString(file));
          assertThat(Port.lookUp(world, "ocean")).isEqualTo(port);
          Port.close(world, port);
          assertFails(ErrorClass.NAME, () -> Port.lookUp(world, "ocean"));
        });
  }
}
