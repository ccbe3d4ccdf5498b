package org.gamelan.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.collective.call.Kind;
import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.reduction.Op;
import org.gamelan.request.PersistentRequest;

/**
 * One collective call, checked against a serial model. Every rank makes the same trial, and each
 * keeps its data in memory of another kind.
 *
 * @param count the longs in a block; uneven blocks have from none to twice as many
 */
record Trial(Kind kind, Form form, int count, boolean inPlace, Operator operator, int seed) {
  private static final long UNTOUCHED = -7;

  enum Form {
    BLOCKING,
    NONBLOCKING,
    PERSISTENT
  }

  enum Operator {
    SUM,
    /** Splits, and does not commute. */
    COMPOSE,
    /** Neither splits nor commutes. */
    COMPOSE_WHOLE;

    /** Composes maps x -> ax + b, with a and b in the halves of a long. */
    long apply(long f, long g) {
      int a = (int) (f >> 32) * (int) (g >> 32);
      int b = (int) (f >> 32) * (int) g + (int) f;
      return this == SUM ? f + g : (long) a << 32 | Integer.toUnsignedLong(b);
    }

    Op op() {
      return switch (this) {
        case SUM -> Op.SUM;
        case COMPOSE -> Op.ofLongs(this::apply, false);
        case COMPOSE_WHOLE ->
            Op.of(
                (in, inout, count, type) -> {
                  var element = ValueLayout.JAVA_LONG_UNALIGNED;
                  for (long at = 0; at < count * type.extent(); at += type.extent()) {
                    inout.set(element, at, apply(in.get(element, at), inout.get(element, at)));
                  }
                },
                false);
      };
    }
  }

  /**
   * Where a rank stands.
   *
   * @param base what to add to a local rank to number it among both groups
   */
  record Seat(
      Communicator world, Team team, int rank, int size, int base, int others, int otherBase) {
    static Seat in(Communicator world) {
      return new Seat(world, world.team(), world.rank(), world.size(), 0, world.size(), 0);
    }

    boolean isBetweenGroups() {
      return base != otherBase;
    }
  }

  void check(Seat seat) {
    try (var arena = Arena.ofConfined()) {
      new Run(this, seat, arena).check();
    }
  }

  private static final class Run {
    private final Trial trial;
    private final Kind kind;
    private final Seat seat;
    private final Arena arena;
    private final int me;
    private final int root;
    private final boolean isRoot;
    private final boolean facesRoot;
    private int round;

    Run(Trial trial, Seat seat, Arena arena) {
      this.trial = trial;
      this.kind = trial.kind;
      this.seat = seat;
      this.arena = arena;
      me = seat.base + seat.rank;
      root = trial.seed % seat.world.size();
      isRoot = me == root;
      facesRoot = root >= seat.otherBase && root < seat.otherBase + seat.others;
    }

    private boolean isGather() {
      return kind == Kind.GATHER || kind == Kind.GATHERV;
    }

    private boolean isScatter() {
      return kind == Kind.SCATTER || kind == Kind.SCATTERV;
    }

    private int length(int one, int other) {
      boolean uneven = kind.isUneven() || kind == Kind.REDUCE_SCATTER;
      return uneven ? trial.count * ((one + other + trial.seed) % 5) / 2 : trial.count;
    }

    private long[] values(int from, int to, int length) {
      long start = ((trial.seed * 31L + round) * 31 + from) * 31 + to;
      var values = new long[length];
      Arrays.setAll(values, i -> (start * 1_000_003 + i) * 0x9e3779b97f4a7c15L | 1L << 32);
      return values;
    }

    /** What a rank gives to another, or with {@code to} 0 to all. */
    private long[] block(int from, int to) {
      return values(from, to, length(from, to));
    }

    private long[] joined(IntFunction<long[]> blocks) {
      return IntStream.range(seat.otherBase, seat.otherBase + seat.others)
          .mapToObj(blocks)
          .flatMapToLong(Arrays::stream)
          .toArray();
    }

    private long[] counts() {
      var counts = new long[seat.size];
      Arrays.setAll(counts, i -> length(i, 0));
      if (seat.isBetweenGroups()) {
        Arrays.fill(counts, (long) trial.count * seat.others);
        if (kind == Kind.REDUCE_SCATTER) {
          counts[0] -= trial.count;
          counts[seat.size - 1] += trial.count;
        }
      }
      return counts;
    }

    private long[] vector(int from) {
      boolean scatters = kind == Kind.REDUCE_SCATTER || kind == Kind.REDUCE_SCATTER_BLOCK;
      return values(from, 0, scatters ? (int) Arrays.stream(counts()).sum() : trial.count);
    }

    private long[] reduction(int ranks) {
      long[] sum = vector(seat.otherBase);
      for (int rank = 1; rank < ranks; rank++) {
        long[] next = vector(seat.otherBase + rank);
        Arrays.setAll(sum, i -> trial.operator.apply(sum[i], next[i]));
      }
      return sum;
    }

    /** Null where the send buffer does not count. */
    private long[] given() {
      return switch (kind) {
        case BARRIER -> null;
        case BROADCAST -> isRoot ? block(me, 0) : null;
        case GATHER, GATHERV -> facesRoot ? block(me, 0) : null;
        case SCATTER, SCATTERV -> isRoot ? joined(to -> block(me, to)) : null;
        case ALLGATHER, ALLGATHERV -> block(me, 0);
        case ALLTOALL, ALLTOALLV -> joined(to -> block(me, to));
        case REDUCE -> facesRoot ? vector(me) : null;
        default -> vector(me);
      };
    }

    /** Null where the receive buffer does not count. */
    private long[] expected() {
      return switch (kind) {
        case BARRIER -> null;
        case BROADCAST -> facesRoot || isRoot ? block(root, 0) : null;
        case GATHER, GATHERV -> isRoot ? joined(from -> block(from, 0)) : null;
        case SCATTER, SCATTERV -> facesRoot ? block(root, me) : null;
        case ALLGATHER, ALLGATHERV -> joined(from -> block(from, 0));
        case ALLTOALL, ALLTOALLV -> joined(from -> block(from, me));
        case REDUCE -> isRoot ? reduction(seat.others) : null;
        case ALLREDUCE -> reduction(seat.others);
        case SCAN -> reduction(me + 1);
        case EXCLUSIVE_SCAN -> me == 0 ? null : reduction(me);
        default -> {
          int start = (int) Arrays.stream(counts(), 0, seat.rank).sum();
          yield Arrays.copyOfRange(
              reduction(seat.others), start, start + (int) counts()[seat.rank]);
        }
      };
    }

    private Memory.Longs hold(long[] values, int salt) {
      Memory[] kinds = Memory.values();
      Memory memory =
          trial.seed % 3 == 0 ? Memory.SHARED_HEAP : kinds[(trial.seed + me + salt) % kinds.length];
      return values == null ? null : memory.holding(values, seat.world, arena);
    }

    /** What the receive buffer holds before the call. */
    private long[] before(boolean inPlace) {
      long[] expected = expected();
      boolean gathers = isGather() || kind == Kind.ALLGATHER || kind == Kind.ALLGATHERV;
      if (inPlace && gathers) {
        return joined(from -> from == me ? block(me, 0) : untouched(length(from, 0)));
      } else if (inPlace || (kind == Kind.BROADCAST && isRoot)) {
        return given();
      }
      return expected == null ? null : untouched(expected.length);
    }

    private static long[] untouched(int length) {
      var values = new long[length];
      Arrays.fill(values, UNTOUCHED);
      return values;
    }

    private Object describe(Memory.Longs longs, boolean inBlocks, int peer) {
      if (longs == null) {
        return "junk that does not count";
      } else if (!inBlocks || !kind.isUneven()) {
        return longs.data();
      }
      var counts = new int[seat.others];
      Arrays.setAll(counts, i -> length(seat.otherBase + i, peer));
      return Blocks.of(longs.data(), counts);
    }

    void check() {
      boolean rooted = isGather() || isScatter() || kind == Kind.REDUCE;
      boolean inPlace =
          trial.inPlace && kind != Kind.BARRIER && kind != Kind.BROADCAST && (isRoot || !rooted);
      boolean keepsOwn = inPlace && isScatter();
      boolean alltoall = kind == Kind.ALLTOALLV;
      Memory.Longs in = hold(given(), 0);
      Memory.Longs out = keepsOwn ? null : hold(before(inPlace), 1);
      Object send = inPlace && !keepsOwn ? Mpi.IN_PLACE : describe(in, isScatter() || alltoall, me);
      Object receive = keepsOwn ? Mpi.IN_PLACE : describe(out, !isScatter(), alltoall ? me : 0);
      Runnable call = prepare(send, receive);
      for (round = 0; round < (trial.form == Form.PERSISTENT ? 2 : 1); round++) {
        if (in != null) {
          in.set(given());
        }
        if (out != null) {
          out.set(before(inPlace));
        }
        call.run();
        if (in != null) {
          compare(in.values(), given(), "send");
        }
        if (out != null) {
          long[] expected = expected() == null ? given() : expected();
          compare(Arrays.copyOf(out.values(), expected.length), expected, "receive");
        }
      }
    }

    private void compare(long[] actual, long[] expected, String buffer) {
      assertThat(Arrays.mismatch(actual, expected))
          .as(() -> "first difference in the " + buffer + " buffer of rank " + me + " in " + trial)
          .isEqualTo(-1);
    }

    private Runnable prepare(Object send, Object receive) {
      return switch (trial.form) {
        case BLOCKING -> () -> perform(seat.team.blocking(), send, receive);
        case NONBLOCKING -> () -> perform(seat.team.nonblocking(r -> r), send, receive).await();
        case PERSISTENT -> {
          PersistentRequest request = perform(seat.team.persistent(), send, receive);
          yield () -> request.start().await();
        }
      };
    }

    private <R> R perform(Collectives<R> form, Object send, Object receive) {
      CollectiveCalls<R> calls = () -> form;
      int at = facesRoot ? root - seat.otherBase : isRoot ? Mpi.ROOT : Mpi.PROC_NULL;
      Op op = trial.operator.op();
      return switch (kind) {
        case BARRIER -> calls.barrier();
        case BROADCAST -> calls.broadcast(receive, at);
        case GATHER -> calls.gather(send, receive, at);
        case GATHERV -> calls.gatherv(send, blocks(receive), at);
        case SCATTER -> calls.scatter(send, receive, at);
        case SCATTERV -> calls.scatterv(blocks(send), receive, at);
        case ALLGATHER -> calls.allgather(send, receive);
        case ALLGATHERV -> calls.allgatherv(send, blocks(receive));
        case ALLTOALL -> calls.alltoall(send, receive);
        case ALLTOALLV -> calls.alltoallv(blocks(send), blocks(receive));
        case REDUCE -> calls.reduce(send, receive, op, at);
        case ALLREDUCE -> calls.allreduce(send, receive, op);
        case REDUCE_SCATTER_BLOCK -> calls.reduceScatterBlock(send, receive, op);
        case REDUCE_SCATTER -> calls.reduceScatter(send, receive, counts(), op);
        case SCAN -> calls.scan(send, receive, op);
        case EXCLUSIVE_SCAN -> calls.exclusiveScan(send, receive, op);
        default -> throw new IllegalArgumentException(kind.call());
      };
    }

    private static Blocks blocks(Object buffer) {
      return buffer instanceof Blocks blocks ? blocks : Blocks.of(buffer, new int[] {-1});
    }
  }
}
