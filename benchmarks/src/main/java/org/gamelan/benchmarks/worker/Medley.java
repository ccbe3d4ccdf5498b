package org.gamelan.benchmarks.worker;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.reduction.Op;
import org.gamelan.request.SendMode;

/**
 * What a large program does to the compiler's profiles: calls of many kinds between two ranks, on
 * every kind of buffer, at lengths on both sides of each protocol's limit. It is never timed.
 */
final class Medley extends Job {
  static final Map<String, Function<Setup, Job>> JOBS = Map.of("medley", Medley::new);

  private static final List<Op> OPERATIONS = List.of(Op.SUM, Op.MAX, Op.MIN, Op.PROD);
  private static final int[] SHORT_LENGTHS = {1, 3, 40, 700};
  private static final int[] LONG_LENGTHS = {6_000, 40_000};
  private static final int STEPS_BETWEEN_LONG_ONES = 16;

  private record Pair(Object out, Object in, boolean isNumeric) {}

  private final Communicator world;
  private final Arena confined = Arena.ofConfined();
  private final List<Pair> shortPairs = new ArrayList<>();
  private final List<Pair> longPairs = new ArrayList<>();

  private Medley(Setup setup) {
    super(setup, 1, 1, DENSE);
    world = setup.world();
    List<IntFunction<Object>> numeric =
        List.of(
            byte[]::new,
            short[]::new,
            int[]::new,
            long[]::new,
            float[]::new,
            double[]::new,
            n -> new double[2][Math.ceilDiv(n, 2)],
            n -> Data.slice(new int[n + 2], 1, n),
            n -> ByteBuffer.allocateDirect(8 * n).order(ByteOrder.nativeOrder()).asDoubleBuffer(),
            n -> ByteBuffer.allocate(4 * n).asIntBuffer(),
            n -> Data.of(confined.allocate(8L * n, 8), n, Datatype.DOUBLE),
            n -> Data.of(Arena.ofAuto().allocate(4L * n, 8), n, Datatype.FLOAT),
            n -> Data.of(calls.allocate(8L * n, confined), n, Datatype.LONG));
    List<IntFunction<Object>> others =
        List.of(
            char[]::new,
            boolean[]::new,
            ByteBuffer::allocateDirect,
            n -> MemorySegment.ofArray(new byte[n]),
            Medley::particles,
            n -> Data.of(new double[3 * n], 1, Datatype.DOUBLE.vector(n, 1, 3).commit()),
            n -> Data.of(confined.allocate(32L * n, 8), 1, Datatype.INT.vector(n, 5, 8).commit()));
    numeric.forEach(kind -> add(kind, true));
    others.forEach(kind -> add(kind, false));
  }

  private static Particle[] particles(int count) {
    var particles = new Particle[count];
    Arrays.setAll(particles, id -> new Particle(id, id, (byte) 0));
    return particles;
  }

  private void add(IntFunction<Object> kind, boolean isNumeric) {
    IntFunction<Pair> pair = length -> new Pair(kind.apply(length), kind.apply(length), isNumeric);
    Arrays.stream(SHORT_LENGTHS).mapToObj(pair).forEach(shortPairs::add);
    Arrays.stream(LONG_LENGTHS).mapToObj(pair).forEach(longPairs::add);
  }

  @Override
  void step(long iteration) {
    int turn = (int) iteration;
    for (Pair pair : iteration % STEPS_BETWEEN_LONG_ONES == 0 ? longPairs : shortPairs) {
      pass(pair, turn++);
    }
    world.allgatherObjects("step " + iteration);
    world.allreduce(iteration, Op.MAX);
    world.barrier();
    mark(0, 1, 1, iteration);
    world.sendReceive(calls.doubles(outgoing, 1), 1 - rank, calls.doubles(incoming, 1), 1 - rank);
  }

  private void pass(Pair pair, int turn) {
    int other = 1 - rank;
    int first = turn % 2;
    if (rank == first) {
      world.send(pair.out(), other, 1, turn % 5 == 0 ? SendMode.SYNCHRONOUS : SendMode.STANDARD);
      world.receive(pair.in(), other, 2);
    } else {
      world.receive(pair.in(), turn % 3 == 0 ? Mpi.ANY_SOURCE : other, 1);
      world.send(pair.out(), other, 2);
    }
    try (var pending = world.requests()) {
      pending.receive(pair.in(), other, 3);
      pending.send(pair.out(), other, 3);
    }
    world.broadcast(rank == first ? pair.out() : pair.in(), first);
    if (pair.isNumeric()) {
      world.allreduce(pair.out(), pair.in(), OPERATIONS.get(turn % OPERATIONS.size()));
    }
  }

  @Override
  long expected(long iteration, int word) {
    return sent(1 - rank, iteration, word);
  }

  @Override
  public void close() {
    confined.close();
    super.close();
  }
}
