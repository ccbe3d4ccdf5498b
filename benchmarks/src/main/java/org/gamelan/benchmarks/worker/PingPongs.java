package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;
import org.gamelan.request.PersistentRequest;

/** Two ranks send one message to and fro. An operation is one way. */
final class PingPongs {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "ping-pong",
          Plain::new,
          "first-messages",
          Plain::new,
          "persistent-ping-pong",
          Restarted::new,
          "fill",
          Fill::new,
          "column",
          setup -> new Vector(setup, Buffer.Rows.WIDTH, 1, Buffer.Rows.WIDTH),
          "blocks",
          setup -> new Vector(setup, 512, 32, 64),
          "structs",
          Structs::new);

  private PingPongs() {}

  private abstract static class PingPong extends Job {
    final Object sendView;
    final Object receiveView;

    PingPong(Setup setup, int words, Function<Buffer, Object> view) {
      super(setup, words, words, DENSE);
      sendView = view.apply(outgoing);
      receiveView = view.apply(incoming);
    }

    abstract void produce(long iteration);

    /** How many of a word's bytes the message covers. */
    abstract int covered(int word);

    @Override
    int operations() {
      return 2;
    }

    @Override
    void step(long iteration) {
      if (rank == 1) {
        calls.receive(receiveView, 0, 0);
      }
      produce(iteration);
      calls.send(sendView, 1 - rank, 0);
      if (rank == 0) {
        calls.receive(receiveView, 1, 0);
      }
    }

    @Override
    final long expected(long iteration, int word) {
      int bytes = covered(word);
      long mask = bytes >= Buffer.WORD ? -1 : (1L << (Byte.SIZE * bytes)) - 1;
      return sent(1 - rank, iteration, word) & mask;
    }
  }

  private static class Plain extends PingPong {
    private final int bytes;

    Plain(Setup setup) {
      super(
          setup,
          Math.ceilDiv(setup.bytes(), Buffer.WORD),
          buffer -> setup.calls().bytes(buffer, 0, setup.bytes()));
      bytes = setup.bytes();
    }

    @Override
    final void produce(long iteration) {
      markLines(0, outgoing.words, iteration);
    }

    @Override
    int covered(int word) {
      return bytes - word * Buffer.WORD;
    }
  }

  private static final class Restarted extends Plain {
    private final PersistentRequest send;
    private final PersistentRequest receive;

    Restarted(Setup setup) {
      super(setup);
      send = setup.world().persistent().send(sendView, 1 - rank, 0);
      receive = setup.world().persistent().receive(receiveView, 1 - rank, 0);
    }

    @Override
    void step(long iteration) {
      if (rank == 1) {
        receive.start().await();
      }
      produce(iteration);
      send.start().await();
      if (rank == 0) {
        receive.start().await();
      }
    }

    @Override
    public void close() {
      send.close();
      receive.close();
      super.close();
    }
  }

  /** Only the writing of new data, to show that it costs both languages the same. */
  private static final class Fill extends Plain {
    Fill(Setup setup) {
      super(setup);
    }

    @Override
    int operations() {
      return 1;
    }

    @Override
    void step(long iteration) {
      produce(iteration);
    }

    @Override
    int covered(int word) {
      return 0;
    }
  }

  private static final class Vector extends PingPong {
    private final int blocks;
    private final int blockWords;
    private final int stride;

    Vector(Setup setup, int blocks, int blockWords, int stride) {
      super(
          setup,
          blocks * stride,
          buffer -> setup.calls().vector(buffer, blocks, blockWords, stride));
      this.blocks = blocks;
      this.blockWords = blockWords;
      this.stride = stride;
    }

    @Override
    void produce(long iteration) {
      for (int first = 0; first < blockWords; first += Buffer.LINE_WORDS) {
        mark(first, stride, blocks, iteration);
      }
    }

    @Override
    int covered(int word) {
      return word % stride < blockWords ? Buffer.WORD : 0;
    }
  }

  private static final class Structs extends PingPong {
    private static final int COUNT = 8192;

    Structs(Setup setup) {
      super(setup, COUNT * Particle.WORDS, buffer -> setup.calls().structs(buffer, COUNT));
    }

    /** The double of every second struct: at least one in each cache line. */
    @Override
    void produce(long iteration) {
      mark(1, 2 * Particle.WORDS, COUNT / 2, iteration);
    }

    @Override
    int covered(int word) {
      return Particle.fieldBytes(word % Particle.WORDS);
    }
  }
}
