package org.gamelan.benchmarks.growth;

import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.file.FileMode.CREATE;
import static org.gamelan.file.FileMode.DELETE_ON_CLOSE;
import static org.gamelan.file.FileMode.EXCLUSIVE;
import static org.gamelan.file.FileMode.READ_WRITE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.file.FileView;
import org.gamelan.file.ParallelFile;
import org.gamelan.reduction.Op;
import org.gamelan.window.Window;

/** Datatypes of many parts, and many datatypes. Each is built, committed, sent and received. */
final class DatatypeLoads {
  /** A prime that divides no amount, so its multiples visit every place. */
  private static final long SCATTER = 7919;

  /** Each nested type is built so often, since the depth is limited. */
  private static final int NESTS = 20;

  static final List<Load> ALL =
      List.of(
          one("datatype, blocks in order", 20_000, n -> indexed(n, i -> i)),
          one("datatype, blocks scattered", 20_000, n -> indexed(n, i -> i * SCATTER % n)),
          one("datatype, fields", 10_000, DatatypeLoads::fields),
          one("datatype, fields that are columns", 2_000, DatatypeLoads::columns),
          new Load("datatype, nesting", 50, t -> exchange(t, NESTS, _ -> nested(t.amount))),
          new Load("datatype in a reduction", 20_000, DatatypeLoads::reduced),
          new Load("datatype in a window", 20_000, DatatypeLoads::put),
          new Load("datatype as a file view", 20_000, DatatypeLoads::viewed),
          new Load("datatypes", 2_000, t -> exchange(t, t.amount, DatatypeLoads::small)));

  private DatatypeLoads() {}

  private static Load one(String name, int usual, IntFunction<Datatype> ofAmount) {
    return new Load(name, usual, trial -> exchange(trial, 1, _ -> ofAmount.apply(trial.amount)));
  }

  private static void exchange(Trial trial, int count, IntFunction<Datatype> make) {
    List<Datatype> types = IntStream.range(0, count).mapToObj(make).map(Datatype::commit).toList();
    try (var arena = Arena.ofConfined()) {
      long bytes = types.stream().mapToLong(Datatype::extent).max().orElseThrow();
      MemorySegment memory = arena.allocate(bytes, Long.BYTES);
      for (Datatype type : types) {
        if (trial.sends()) {
          trial.world.send(memory, 1, type, trial.peer, 0);
        } else {
          trial.world.receive(memory, 1, type, trial.peer, 0);
        }
      }
      trial.peak(types);
    }
    types.forEach(Datatype::free);
  }

  private static void reduced(Trial trial) {
    try (var type = indexed(trial.amount, i -> i).commit()) {
      Data sums = Data.of(new int[4 * trial.amount], 1, type);
      trial.world.allreduce(Data.of(new int[4 * trial.amount], 1, type), sums, Op.SUM);
      trial.peak(sums);
    }
  }

  private static void put(Trial trial) {
    try (var type = indexed(trial.amount, i -> i).commit();
        var window = Window.over(trial.world, new int[4 * trial.amount]);
        var _ = window.fenced()) {
      window.put(new int[(int) (type.size() / Integer.BYTES)], trial.peer, 0, 1, type);
      trial.peak(type);
    }
  }

  private static void viewed(Trial trial) {
    String name = "gamelan-growth-" + trial.world.broadcast(ProcessHandle.current().pid(), 0);
    Path path = Path.of(System.getProperty("java.io.tmpdir"), name);
    try (var type = indexed(trial.amount, i -> 2 * i + trial.world.rank()).commit();
        var file =
            ParallelFile.open(trial.world, path, READ_WRITE, CREATE, EXCLUSIVE, DELETE_ON_CLOSE)) {
      file.setView(FileView.of(0, INT, type));
      file.writeAll(new int[(int) (type.size() / Integer.BYTES)]);
      trial.peak(type);
    }
  }

  private static long[] each(int count, LongUnaryOperator value) {
    return LongStream.range(0, count).map(value).toArray();
  }

  private static Datatype indexed(int blocks, LongUnaryOperator place) {
    return INT.indexed(each(blocks, i -> 1 + i % 3), each(blocks, i -> 4 * place.applyAsLong(i)));
  }

  private static Datatype fields(int fields) {
    var types = new Datatype[fields];
    Arrays.setAll(types, i -> List.of(INT, DOUBLE, BYTE).get(i % 3));
    return Datatype.struct(each(fields, i -> 1 + i % 2), each(fields, i -> 24 * i), types);
  }

  /** Every column's span covers the others', so their bounds do not show that none overlaps. */
  private static Datatype columns(int columns) {
    var types = new Datatype[columns];
    Arrays.setAll(types, i -> INT.vector(3 + i % 5, 1, columns));
    return Datatype.struct(each(columns, _ -> 1), each(columns, i -> Integer.BYTES * i), types);
  }

  private static Datatype nested(int depth) {
    Datatype type = INT;
    for (int level = 0; level < depth; level++) {
      long after = type.extent() + Double.BYTES * (1L + level % 3);
      type = Datatype.struct(new long[] {1, 1}, new long[] {0, after}, new Datatype[] {type, INT});
    }
    return type;
  }

  private static Datatype small(int ordinal) {
    return INT.vector(4, 1, 2L + ordinal % 1000);
  }
}
