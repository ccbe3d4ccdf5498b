package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;

/** Rank 0 sends many messages to rank 1, each in a slot of its own. An operation is one message. */
final class Bursts {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of("stream", Stream::new, "reversed", Reversed::new, "window", Window::new);

  private Bursts() {}

  private abstract static class Burst extends Job {
    final Object[] slots;
    private final Object empty;
    private final int slotWords;

    Burst(Setup setup, int messages) {
      int words = setup.bytes() / Buffer.WORD;
      super(setup, messages * words, messages * words, DENSE);
      slotWords = words;
      slots = new Object[messages];
      for (int slot = 0; slot < messages; slot++) {
        slots[slot] = calls.bytes(rank == 0 ? outgoing : incoming, slot * words, setup.bytes());
      }
      empty = calls.bytes(incoming, 0, 0);
      calls.reserveRequests(messages);
    }

    final Object produce(int slot, long iteration) {
      markLines(slot * slotWords, slotWords, iteration);
      return slots[slot];
    }

    /** Rank 0 goes on when rank 1 has come this far. */
    final void handshake() {
      if (rank == 0) {
        calls.receive(empty, 1, 0);
      } else {
        calls.send(empty, 0, 0);
      }
    }

    @Override
    final int operations() {
      return slots.length;
    }

    @Override
    final long expected(long iteration, int word) {
      return rank == 1 ? sent(0, iteration, word) : 0;
    }
  }

  /** Blocking calls on both sides. */
  private static final class Stream extends Burst {
    Stream(Setup setup) {
      super(setup, 1024);
    }

    @Override
    void step(long iteration) {
      for (int slot = 0; slot < slots.length; slot++) {
        if (rank == 0) {
          calls.send(produce(slot, iteration), 1, 0);
        } else {
          calls.receive(slots[slot], 0, 0);
        }
      }
      handshake();
    }
  }

  /** All receives are posted first, and each message matches the last one that is left. */
  private static final class Reversed extends Burst {
    Reversed(Setup setup) {
      super(setup, 4096);
    }

    @Override
    void step(long iteration) {
      if (rank == 0) {
        handshake();
        for (int slot = slots.length - 1; slot >= 0; slot--) {
          calls.send(produce(slot, iteration), 1, slot);
        }
      } else {
        for (int slot = 0; slot < slots.length; slot++) {
          calls.startReceive(slot, slots[slot], 0, slot);
        }
        handshake();
        calls.awaitAll();
      }
    }
  }

  /** Non-blocking calls on both sides. */
  private static final class Window extends Burst {
    Window(Setup setup) {
      super(setup, 64);
    }

    @Override
    void step(long iteration) {
      for (int slot = 0; slot < slots.length; slot++) {
        if (rank == 0) {
          calls.startSend(slot, produce(slot, iteration), 1, 0);
        } else {
          calls.startReceive(slot, slots[slot], 0, 0);
        }
      }
      calls.awaitAll();
      handshake();
    }
  }
}
