package org.gamelan.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gamelan.datatype.ArrayOrder;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.Distribution;
import org.gamelan.file.core.Form;
import org.gamelan.info.Info;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.gamelan.testing.Job;

/**
 * A random file that some ranks write and read through random views, beside a serial model. The
 * file is a sequence of tiles of slots; each slot is dealt to one rank, or to nobody.
 */
final class Trial {
  private static final byte UNTOUCHED = 0x55;

  private final Random random;
  private final int ranks;
  private final Datatype etype;
  private final int width;
  private final boolean external;
  private final int displacement;
  private final int slots;
  private final Datatype[] filetypes;
  private final long[][] owned;
  private final int[] offsets;
  private final int[] counts;
  private final int oldBytes;
  private final Info hints;
  private final int form;
  private final boolean atomic;

  Trial(long seed) {
    random = new Random(seed);
    ranks = pick(1, 2, 3, 3, 5);
    etype = pick(Datatype.BYTE, Datatype.SHORT, Datatype.INT, Datatype.DOUBLE);
    width = (int) etype.size();
    external = random.nextInt(3) == 0;
    displacement = random.nextInt(40);
    filetypes = new Datatype[ranks];
    owned = new long[ranks][];
    slots =
        pick(0, 1, 2) == 0 ? dealAnyhow() : random.nextBoolean() ? dealColumns() : dealCyclically();
    offsets = random.ints(ranks, 0, 30).toArray();
    counts = new int[ranks];
    Arrays.setAll(counts, rank -> owned[rank].length == 0 ? 0 : pick(0, 1, 20, 300, 900));
    oldBytes = pick(0, 500, 20_000);
    hints =
        Info.of(
            "cb_buffer_size", pick("61", "500", "4096", "1048576"),
            "cb_nodes", pick("1", "2", "9"),
            "collective_buffering", pick("true", "true", "automatic", "false"),
            "gamelan_shared_memory", pick("true", "false"));
    form = random.nextInt(7);
    atomic = random.nextInt(10) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private int dealAnyhow() {
    int count = 1 + random.nextInt(60);
    int[] owners = random.ints(count, random.nextBoolean() ? -1 : 0, ranks).toArray();
    for (int rank = 0; rank < ranks; rank++) {
      int me = rank;
      owned[rank] = LongStream.range(0, count).filter(slot -> owners[(int) slot] == me).toArray();
      filetypes[rank] = etype.indexedBlock(1, owned[rank]).resized(0, (long) count * width);
    }
    return count;
  }

  /** Boxes side by side in a 3-D array, which may have a margin that nobody owns. */
  private int dealColumns() {
    int wide = pick(1, 1, 3, 11);
    long[] sizes = {3, 4 + pick(0, 1), (long) wide * ranks + pick(0, 0, 2)};
    int count = (int) (sizes[0] * sizes[1] * sizes[2]);
    for (int rank = 0; rank < ranks; rank++) {
      long left = (long) wide * rank;
      owned[rank] =
          LongStream.range(0, count)
              .filter(slot -> slot / sizes[2] % sizes[1] < 4)
              .filter(slot -> slot % sizes[2] >= left && slot % sizes[2] < left + wide)
              .toArray();
      filetypes[rank] = etype.subarray(sizes, new long[] {3, 4, wide}, new long[] {0, 0, left});
    }
    return count;
  }

  private int dealCyclically() {
    int count = pick(ranks, 47, 600);
    int block = pick(1, 1, 2, 5);
    for (int rank = 0; rank < ranks; rank++) {
      int me = rank;
      owned[rank] = LongStream.range(0, count).filter(slot -> slot / block % ranks == me).toArray();
      filetypes[rank] =
          etype.darray(
              ranks,
              rank,
              new long[] {count},
              new Distribution[] {Distribution.cyclic(block)},
              new int[] {ranks},
              ArrayOrder.ROW_MAJOR);
    }
    return count;
  }

  /** Where the file has a byte of a rank's data. */
  private int place(int rank, int index) {
    long[] mine = owned[rank];
    int element = offsets[rank] + index / width;
    long slot = (long) (element / mine.length) * slots + mine[element % mine.length];
    boolean swaps = external && ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    return (int)
        (displacement + slot * width + (swaps ? width - 1 - index % width : index % width));
  }

  void run(Job job, Path path) throws IOException {
    var model = new byte[oldBytes];
    random.nextBytes(model);
    Files.write(path, model);
    var data = new byte[ranks][];
    for (int rank = 0; rank < ranks; rank++) {
      data[rank] = new byte[counts[rank] * width];
      random.nextBytes(data[rank]);
      for (int i = 0; i < data[rank].length; i++) {
        if (place(rank, i) >= model.length) {
          model = Arrays.copyOf(model, place(rank, i) + 1);
        }
        model[place(rank, i)] = data[rank][i];
      }
    }
    byte[] whole = model;
    int cut = random.nextBoolean() ? whole.length : random.nextInt(whole.length + 1);
    long salt = random.nextLong();
    job.run(
        ranks,
        world -> {
          int rank = world.rank();
          var own = new Random(salt + rank);
          var modes = List.of(FileMode.READ_WRITE, FileMode.DELETE_ON_CLOSE);
          try (var file = ParallelFile.open(world, path, modes, hints);
              var arena = Arena.ofConfined()) {
            var view = FileView.of(displacement, etype, filetypes[rank].commit());
            file.setView(external ? view.in(FileView.EXTERNAL32) : view);
            file.setAtomic(atomic);
            var source = new Memory(own, arena, data[rank]);
            assertThat(access(file, rank, source.data, true).bytes()).isEqualTo(data[rank].length);
            world.barrier();
            assertThat(Arrays.mismatch(Files.readAllBytes(path), whole)).isEqualTo(-1);
            file.setSize(cut);
            checkRead(file, rank, data[rank], cut, own, arena);
          }
        });
    assertThat(path).doesNotExist();
  }

  private void checkRead(
      ParallelFile file, int rank, byte[] data, int cut, Random own, Arena arena) {
    var blank = new byte[data.length];
    Arrays.fill(blank, UNTOUCHED);
    var target = new Memory(own, arena, blank);
    int expected = (int) IntStream.range(0, data.length).filter(i -> place(rank, i) < cut).count();
    expected -= external ? expected % width : 0;
    assertThat(access(file, rank, target.data, false).bytes()).isEqualTo(expected);
    System.arraycopy(data, 0, blank, 0, expected);
    assertThat(Arrays.mismatch(target.bytes(), blank)).isEqualTo(-1);
  }

  private Status access(ParallelFile file, int rank, Data data, boolean writing) {
    long offset = offsets[rank];
    file.seek(offset, SeekFrom.START);
    FileAccesses<Request> later = file.nonblocking();
    return switch (form) {
      case 0 -> writing ? file.writeAt(offset, data) : file.readAt(offset, data);
      case 1 -> (writing ? later.write(data) : later.read(data)).await();
      case 2 -> (writing ? later.writeAtAll(offset, data) : later.readAtAll(offset, data)).await();
      case 3 -> {
        file.begin().access(writing ? Form.WRITE_ALL : Form.READ_ALL, 0, data);
        yield file.end();
      }
      case 4 -> writing ? file.writeAtAll(offset, data) : file.readAtAll(offset, data);
      default -> writing ? file.writeAll(data) : file.readAll(data);
    };
  }

  /** Some bytes as elements, adjacent or not, in memory of some kind. */
  private final class Memory {
    final Data data;
    private final MemorySegment segment;
    private final int spacing;
    private final int length;

    Memory(Random own, Arena arena, byte[] bytes) {
      spacing = 1 + own.nextInt(2);
      length = bytes.length;
      segment =
          switch (own.nextInt(3)) {
            case 0 -> MemorySegment.ofArray(new byte[spacing * length]);
            case 1 -> Arena.ofAuto().allocate((long) spacing * length);
            default -> arena.allocate((long) spacing * length);
          };
      for (int i = 0; i < length; i++) {
        segment.set(ValueLayout.JAVA_BYTE, at(i), bytes[i]);
      }
      data = Data.of(segment, length / width, etype.resized(0, (long) spacing * width).commit());
    }

    private long at(int index) {
      return (long) (index / width) * width * spacing + index % width;
    }

    byte[] bytes() {
      var bytes = new byte[length];
      for (int i = 0; i < length; i++) {
        bytes[i] = segment.get(ValueLayout.JAVA_BYTE, at(i));
      }
      return bytes;
    }
  }
}
