package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.FLOAT;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.datatype.Datatype.LONG;
import static org.gamelan.datatype.Datatype.SHORT;

import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.gamelan.Mpi;
import org.gamelan.datatype.ArrayOrder;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.Distribution;
import org.gamelan.file.FileMode;
import org.gamelan.file.FileView;
import org.gamelan.file.ParallelFile;
import org.gamelan.file.SeekFrom;

/** Writes a file of six sections on three ranks, or reads and checks it. The twin of exchange.c. */
final class FileExchange {
  static final int RANKS = 3;

  private static final int COUNT = 600;
  private static final int SECTIONS = 6;
  private static final long SECTION = 32_768;

  record Reading(int station, double value) {}

  private final ParallelFile file;
  private final boolean writing;
  private final String representation;
  private int sections;

  private FileExchange(ParallelFile file, boolean writing, String representation) {
    this.file = file;
    this.writing = writing;
    this.representation = representation;
  }

  static void run(boolean writing, String representation, Path path) {
    FileMode[] modes =
        writing
            ? new FileMode[] {FileMode.CREATE, FileMode.READ_WRITE}
            : new FileMode[] {FileMode.READ_ONLY};
    Mpi.run(
        RANKS,
        world -> {
          try (var file = ParallelFile.open(world, path, modes)) {
            if (writing) {
              file.setSize(SECTIONS * SECTION);
            }
            new FileExchange(file, writing, representation).sections(world.rank());
          }
        });
  }

  private void sections(int rank) {
    var shorts = new short[COUNT];
    var ints = new int[COUNT];
    var longs = new long[COUNT];
    var floats = new float[COUNT];
    var doubles = new double[COUNT];
    var readings = new Reading[COUNT];
    for (int i = 0; i < COUNT; i++) {
      int n = 1000 * rank + i;
      shorts[i] = (short) -n;
      ints[i] = 65_537 * n;
      longs[i] = ((long) n << 40) - n;
      floats[i] = n / 8f;
      doubles[i] = n / 3.0;
      readings[i] = new Reading(ints[i], doubles[i]);
    }

    view(INT, INT);
    move(Arrays.copyOf(ints, 10 + rank), file::writeOrdered, file::readOrdered);

    long[] sizes = {10, 12, 5 * RANKS};
    view(DOUBLE, DOUBLE.subarray(sizes, new long[] {10, 12, 5}, new long[] {0, 0, 5L * rank}));
    move(doubles, file::writeAll, file::readAll);

    Distribution[] cyclic = {Distribution.cyclic(4)};
    long[] length = {RANKS * COUNT};
    view(LONG, LONG.darray(RANKS, rank, length, cyclic, new int[] {RANKS}, ArrayOrder.ROW_MAJOR));
    move(longs, data -> file.writeAtAll(0, data), data -> file.readAtAll(0, data));

    view(SHORT, SHORT.indexed(new long[] {1, 2}, new long[] {rank, 4 + 2L * rank}).resized(0, 22));
    move(shorts, data -> file.writeAt(2, data), data -> file.readAt(2, data));

    view(FLOAT, FLOAT);
    file.seek((long) rank * COUNT, SeekFrom.START);
    move(floats, file::write, file::read);

    long offset = 12L * COUNT * rank;
    view(BYTE, BYTE);
    move(readings, data -> file.writeAtAll(offset, data), data -> file.readAtAll(offset, data));
  }

  private void view(Datatype etype, Datatype filetype) {
    file.setView(new FileView(SECTION * sections++, etype, filetype.commit(), representation));
  }

  private void move(Object values, Consumer<Object> write, Consumer<Object> read) {
    if (writing) {
      write.accept(values);
    } else {
      Object found = Array.newInstance(values.getClass().componentType(), Array.getLength(values));
      read.accept(found);
      assertThat(found).as("section %d", sections).isEqualTo(values);
    }
  }
}
