package org.gamelan.file;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.info.Info;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepresentationTest {
  @TempDir Path folder;

  record Reading(double value, int station) {}

  /** Stores doubles as floats, and refuses infinity. */
  static final class Narrow implements Conversion {
    @Override
    public int extent(Datatype basicType) {
      return basicType == DOUBLE ? Float.BYTES : (int) basicType.size();
    }

    @Override
    public void write(Datatype basicType, MemorySegment memory, MemorySegment file) {
      if (basicType != DOUBLE) {
        file.copyFrom(memory);
      }
      for (long i = 0; basicType == DOUBLE && i < file.byteSize() / Float.BYTES; i++) {
        double value = memory.getAtIndex(JAVA_DOUBLE_UNALIGNED, i);
        if (Double.isInfinite(value)) {
          throw new ArithmeticException("infinite");
        }
        file.setAtIndex(JAVA_FLOAT_UNALIGNED, i, (float) value);
      }
    }

    @Override
    public void read(Datatype basicType, MemorySegment file, MemorySegment memory) {
      if (basicType != DOUBLE) {
        memory.copyFrom(file);
      }
      for (long i = 0; basicType == DOUBLE && i < file.byteSize() / Float.BYTES; i++) {
        memory.setAtIndex(JAVA_DOUBLE_UNALIGNED, i, file.getAtIndex(JAVA_FLOAT_UNALIGNED, i));
      }
    }
  }

  private ParallelFile open(Communicator world) {
    FileDefaults.of(world).registerRepresentation("narrow", new Narrow());
    var modes = List.of(FileMode.CREATE, FileMode.READ_WRITE, FileMode.DELETE_ON_CLOSE);
    Info hints = Info.of("cb_buffer_size", "30001", "collective_buffering", "true");
    return ParallelFile.open(world, folder.resolve("data"), modes, hints);
  }

  private static FileView column(Communicator world, Datatype etype, String representation) {
    long[] place = {world.rank()};
    Datatype type = etype.subarray(new long[] {world.size()}, new long[] {1}, place).commit();
    return new FileView(0, etype, type, representation);
  }

  private static Reading[] readings(int rank) {
    return IntStream.range(0, 9000)
        .mapToObj(i -> new Reading(i / 2.0, rank))
        .toArray(Reading[]::new);
  }

  @Test
  void structsLoseTheirPaddingAndPortableTypesScale() {
    Job.runOnAll(
        3,
        world -> {
          try (var file = open(world)) {
            for (String name : List.of(FileView.EXTERNAL32, FileView.INTERNAL, "narrow")) {
              boolean narrow = name.equals("narrow");
              file.setSize(0);
              file.setView(column(world, Datatype.of(Reading.class), name));
              assertThat(file.extent(Datatype.DOUBLE_INT)).isEqualTo(narrow ? 8 : 12);
              assertThat(file.extent(DOUBLE.vector(2, 1, 3))).isEqualTo(narrow ? 16 : 32);
              assertThat(file.extent(DOUBLE.hvector(2, 1, 24))).isEqualTo(narrow ? 28 : 32);
              file.writeAll(readings(world.rank()));
              assertThat(file.size()).isEqualTo(12 * 3 * 9000);
              var back = new Reading[9000];
              assertThat(file.readAtAll(0, back).count()).isEqualTo(9000);
              assertThat(back).isEqualTo(readings(world.rank()));
              var disk = ByteBuffer.wrap(Files.readAllBytes(file.path()));
              disk.order(narrow ? ByteOrder.nativeOrder() : ByteOrder.BIG_ENDIAN);
              assertThat(narrow ? disk.getFloat(12 * 5) : disk.getDouble(12 * 5)).isEqualTo(0.5);
              assertThat(disk.getInt(12 * 5 + 8)).isEqualTo(2);
            }
          }
        });
  }

  @Test
  void offsetsAndCountsFollowTheUsersSizes() {
    Job.THREADS.run(
        1,
        world -> {
          try (var file = open(world)) {
            file.setView(column(world, DOUBLE, "narrow"));
            file.write(new double[] {1, 2, 3});
            assertThat(List.of(file.position(), file.size())).containsExactly(3L, 12L);
            var back = new double[4];
            assertThat(file.readAt(1, back).count()).isEqualTo(2);
            assertThat(back).containsExactly(2, 3, 0, 0);
            assertFails(
                ErrorClass.DUP_DATAREP,
                () -> FileDefaults.of(world).registerRepresentation("native", new Narrow()));
          }
        });
  }

  @Test
  void aConversionThatThrowsInALaterRoundFailsEveryRank() {
    Job.runOnAll(
        3,
        world -> {
          try (var file = open(world)) {
            file.setView(column(world, DOUBLE, "narrow"));
            var values = new double[40_000];
            values[39_000] = world.rank() == 2 ? Double.POSITIVE_INFINITY : 0;
            assertFails(ErrorClass.CONVERSION, () -> file.writeAll(values), "narrow", "infinite");
            assertThat(file.writeAtAll(0, new double[5]).count()).isEqualTo(5);
          }
        });
  }
}
