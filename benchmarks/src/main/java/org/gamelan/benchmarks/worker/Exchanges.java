package org.gamelan.benchmarks.worker;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Persistent;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Requests;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;

/**
 * The ranks stand in a ring, and all send at once. Each buffer has two blocks of the row's size:
 * that of the left neighbour, and that of the right. An operation is the whole exchange.
 */
final class Exchanges {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "shift", Shift::new,
          "halo", Halo::new,
          "persistent-halo", PersistentHalo::new,
          "neighbor-allgather", NeighborAllgather::new,
          "neighbor-alltoall", NeighborAlltoall::new,
          "nonblocking-neighbor-alltoall", NonblockingNeighborAlltoall::new,
          "persistent-neighbor-alltoall", PersistentNeighborAlltoall::new);

  private static final int LEFTWARD = 0;
  private static final int RIGHTWARD = 1;

  private Exchanges() {}

  private abstract static class Exchange extends Job {
    final int block;
    final int left;
    final int right;
    final Object toLeft;
    final Object toRight;
    final Object fromLeft;
    final Object fromRight;

    Exchange(Setup setup) {
      int words = setup.bytes() / Buffer.WORD;
      super(setup, 2 * words, 2 * words, DENSE);
      block = words;
      left = (rank + calls.size() - 1) % calls.size();
      right = (rank + 1) % calls.size();
      toLeft = calls.bytes(outgoing, 0, setup.bytes());
      toRight = calls.bytes(outgoing, words, setup.bytes());
      fromLeft = calls.bytes(incoming, 0, setup.bytes());
      fromRight = calls.bytes(incoming, words, setup.bytes());
    }

    final void produceBoth(long iteration) {
      markLines(0, block, iteration);
      markLines(block, block, iteration);
    }

    @Override
    long expected(long iteration, int word) {
      return word < block
          ? sent(left, iteration, word + block)
          : sent(right, iteration, word - block);
    }
  }

  /** To the right only, in one call. */
  private static final class Shift extends Exchange {
    private final Communicator world;

    Shift(Setup setup) {
      super(setup);
      world = setup.world();
    }

    @Override
    void step(long iteration) {
      markLines(block, block, iteration);
      world.sendReceive(toRight, right, fromLeft, left);
    }

    @Override
    long expected(long iteration, int word) {
      return word < block ? super.expected(iteration, word) : 0;
    }
  }

  private static final class Halo extends Exchange {
    Halo(Setup setup) {
      super(setup);
      calls.reserveRequests(4);
    }

    @Override
    void step(long iteration) {
      produceBoth(iteration);
      calls.startReceive(0, fromLeft, left, RIGHTWARD);
      calls.startReceive(1, fromRight, right, LEFTWARD);
      calls.startSend(2, toRight, right, RIGHTWARD);
      calls.startSend(3, toLeft, left, LEFTWARD);
      calls.awaitAll();
    }
  }

  private static final class PersistentHalo extends Exchange {
    private final PersistentRequest[] requests;

    PersistentHalo(Setup setup) {
      super(setup);
      Persistent persistent = setup.world().persistent();
      requests =
          new PersistentRequest[] {
            persistent.receive(fromLeft, left, RIGHTWARD),
            persistent.receive(fromRight, right, LEFTWARD),
            persistent.send(toRight, right, RIGHTWARD),
            persistent.send(toLeft, left, LEFTWARD)
          };
    }

    @Override
    void step(long iteration) {
      produceBoth(iteration);
      Requests.startAll(requests);
      Requests.awaitAll(requests);
    }

    @Override
    public void close() {
      List.of(requests).forEach(PersistentRequest::close);
      super.close();
    }
  }

  private abstract static class OnGrid extends Exchange {
    final Cartesian ring;
    final Object toBoth;
    final Object fromBoth;

    OnGrid(Setup setup) {
      super(setup);
      ring = Cartesian.create(setup.world(), Grid.of(calls.size()).periodic());
      toBoth = calls.doubles(outgoing, 2 * block);
      fromBoth = calls.doubles(incoming, 2 * block);
    }

    @Override
    public void close() {
      ring.close();
      super.close();
    }
  }

  private static final class NeighborAllgather extends OnGrid {
    private final Object toEach;

    NeighborAllgather(Setup setup) {
      super(setup);
      toEach = calls.doubles(outgoing, block);
    }

    @Override
    void step(long iteration) {
      markLines(0, block, iteration);
      ring.neighbors().allgather(toEach, fromBoth);
    }

    @Override
    long expected(long iteration, int word) {
      return sent(word < block ? left : right, iteration, word % block);
    }
  }

  private static final class NeighborAlltoall extends OnGrid {
    NeighborAlltoall(Setup setup) {
      super(setup);
    }

    @Override
    void step(long iteration) {
      produceBoth(iteration);
      ring.neighbors().alltoall(toBoth, fromBoth);
    }
  }

  private static final class NonblockingNeighborAlltoall extends OnGrid {
    NonblockingNeighborAlltoall(Setup setup) {
      super(setup);
    }

    @Override
    void step(long iteration) {
      produceBoth(iteration);
      ring.neighbors(ring.nonblocking()).alltoall(toBoth, fromBoth).await();
    }
  }

  private static final class PersistentNeighborAlltoall extends OnGrid {
    private final PersistentRequest exchange;

    PersistentNeighborAlltoall(Setup setup) {
      super(setup);
      exchange = ring.neighbors(ring.persistent()).alltoall(toBoth, fromBoth);
    }

    @Override
    void step(long iteration) {
      produceBoth(iteration);
      exchange.start().await();
    }

    @Override
    public void close() {
      exchange.close();
      super.close();
    }
  }
}
