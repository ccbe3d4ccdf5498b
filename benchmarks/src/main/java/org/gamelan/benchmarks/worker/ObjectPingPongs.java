package org.gamelan.benchmarks.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.gamelan.communicator.Communicator;
import org.jspecify.annotations.Nullable;

/** Two ranks send a new object to and fro, whose length the receiver does not know. */
final class ObjectPingPongs {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of("record", Particles::new, "string", Strings::new, "record-of-arrays", Frames::new);

  private ObjectPingPongs() {}

  private abstract static class PingPong<T> extends Job {
    private final Communicator world;
    private final Class<T> type;
    private @Nullable T latest;

    PingPong(Setup setup, int words, Class<T> type) {
      super(setup, words, words, DENSE);
      this.world = setup.world();
      this.type = type;
    }

    abstract T produce(long iteration);

    /** A word of the object as C holds it. */
    abstract long bits(T object, int word);

    @Override
    final int operations() {
      return 2;
    }

    @Override
    final void step(long iteration) {
      if (rank == 1) {
        latest = world.receiveObject(type, 0);
      }
      world.sendObject(produce(iteration), 1 - rank);
      if (rank == 0) {
        latest = world.receiveObject(type, 1);
      }
    }

    @Override
    final long received(int word) {
      return bits(Objects.requireNonNull(latest), word);
    }
  }

  private static final class Particles extends PingPong<Particle> {
    Particles(Setup setup) {
      super(setup, Particle.WORDS, Particle.class);
    }

    private Particle particle(int sender, long iteration) {
      return new Particle((int) iteration, (double) stamp(sender, iteration), (byte) (sender + 1));
    }

    @Override
    Particle produce(long iteration) {
      return particle(rank, iteration);
    }

    @Override
    long bits(Particle particle, int word) {
      return particle.bits(word);
    }

    @Override
    long expected(long iteration, int word) {
      return particle(1 - rank, iteration).bits(word);
    }
  }

  private static final class Strings extends PingPong<String> {
    private static final long IN_EACH_BYTE = 0x0101010101010101L;
    private static final int LETTERS = 26;

    private final byte[] text;

    Strings(Setup setup) {
      super(setup, setup.bytes() / Buffer.WORD, String.class);
      text = new byte[setup.bytes()];
    }

    private static byte letter(int sender, long iteration) {
      return (byte) ('a' + (sender + iteration) % LETTERS);
    }

    @Override
    String produce(long iteration) {
      Arrays.fill(text, letter(rank, iteration));
      return new String(text, ISO_8859_1);
    }

    @Override
    long bits(String string, int word) {
      long bits = 0;
      for (int i = 0; i < Buffer.WORD; i++) {
        bits |= (long) string.charAt(word * Buffer.WORD + i) << (Byte.SIZE * i);
      }
      return bits;
    }

    @Override
    long expected(long iteration, int word) {
      return letter(1 - rank, iteration) * IN_EACH_BYTE;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // That is what the row is about.
  private record Frame(String name, int[] shape, double[] values) {}

  /** Needs rows on arrays. */
  private static final class Frames extends PingPong<Frame> {
    private static final String NAME = "temperature";

    private final int[] shape;

    Frames(Setup setup) {
      super(setup, setup.bytes() / Buffer.WORD, Frame.class);
      shape = new int[] {1, 1, outgoing.words};
    }

    @Override
    Frame produce(long iteration) {
      markLines(0, outgoing.words, iteration);
      return new Frame(NAME, shape, (double[]) outgoing.memory());
    }

    @Override
    long bits(Frame frame, int word) {
      boolean whole = frame.name().equals(NAME) && Arrays.equals(frame.shape(), shape);
      return whole ? Double.doubleToRawLongBits(frame.values()[word]) : 0;
    }

    @Override
    long expected(long iteration, int word) {
      return sent(1 - rank, iteration, word);
    }
  }
}
