package org.gamelan.benchmarks.worker;

/** The padded struct of the datatype jobs. In C each field starts an 8-byte word. */
public record Particle(int id, double mass, byte kind) {
  static final int WORDS = 3;

  /** How many bytes of that word are data. */
  static int fieldBytes(int word) {
    return switch (word) {
      case 0 -> Integer.BYTES;
      case 1 -> Double.BYTES;
      default -> Byte.BYTES;
    };
  }

  /** The struct after a store of that double into one of its words. */
  Particle with(int word, double value) {
    long bits = Double.doubleToRawLongBits(value);
    return new Particle(
        word == 0 ? (int) bits : id, word == 1 ? value : mass, word == 2 ? (byte) bits : kind);
  }

  long bits(int word) {
    return switch (word) {
      case 0 -> Integer.toUnsignedLong(id);
      case 1 -> Double.doubleToRawLongBits(mass);
      default -> Byte.toUnsignedLong(kind);
    };
  }
}
