package org.gamelan.benchmarks.worker;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Memory of any kind, seen as the 8-byte words that C would have. It starts as zeros. */
abstract class Buffer {
  static final int WORD = 8;
  static final int LINE_WORDS = 8;

  final int words;

  private Buffer(int words) {
    this.words = words;
  }

  /** What a program would pass to MPI. */
  abstract Object memory();

  /** Sets {@code count} words, each to the double {@code origin} + its index. */
  abstract void mark(int first, int step, int count, long origin);

  /** Marks every eighth word. The constant step lets the compiler unroll the loop. */
  void markLines(int first, int lines, long origin) {
    mark(first, LINE_WORDS, lines, origin);
  }

  abstract long bits(int word);

  abstract void clear();

  static final class Native extends Buffer {
    private final MemorySegment segment;
    private final long address;

    Native(MemorySegment segment) {
      super((int) (segment.byteSize() / WORD));
      this.segment = segment;
      this.address = segment.address();
    }

    @Override
    Object memory() {
      return segment;
    }

    @Override
    void mark(int first, int step, int count, long origin) {
      long start = address;
      for (long word = first, end = word + (long) count * step; word < end; word += step) {
        Addresses.ALL.set(JAVA_DOUBLE_UNALIGNED, start + word * WORD, (double) (origin + word));
      }
    }

    @Override
    void markLines(int first, int lines, long origin) {
      long start = address + (long) first * WORD;
      for (int line = 0; line < lines; line++) {
        long word = (long) line * LINE_WORDS;
        Addresses.ALL.set(
            JAVA_DOUBLE_UNALIGNED, start + word * WORD, (double) (origin + first + word));
      }
    }

    @Override
    long bits(int word) {
      return Addresses.ALL.get(JAVA_LONG, address + (long) word * WORD);
    }

    @Override
    void clear() {
      segment.fill((byte) 0);
    }
  }

  static final class Array extends Buffer {
    private final double[] array;

    Array(int words) {
      super(words);
      array = new double[words];
    }

    @Override
    Object memory() {
      return array;
    }

    @Override
    void mark(int first, int step, int count, long origin) {
      for (int word = first, end = first + count * step; word < end; word += step) {
        array[word] = (double) (origin + word);
      }
    }

    @Override
    void markLines(int first, int lines, long origin) {
      markLines(array, first, lines, origin);
    }

    static void markLines(double[] array, int first, int lines, long origin) {
      for (int line = 0; line < lines; line++) {
        int word = first + line * LINE_WORDS;
        array[word] = (double) (origin + word);
      }
    }

    @Override
    long bits(int word) {
      return Double.doubleToRawLongBits(array[word]);
    }

    @Override
    void clear() {
      Arrays.fill(array, 0);
    }
  }

  static final class Rows extends Buffer {
    static final int WIDTH = 1024;

    private final double[][] rows;

    Rows(int words) {
      super(words);
      rows = new double[Math.ceilDiv(words, WIDTH)][WIDTH];
    }

    @Override
    Object memory() {
      return rows;
    }

    @Override
    void mark(int first, int step, int count, long origin) {
      for (int word = first, end = first + count * step; word < end; word += step) {
        rows[word / WIDTH][word % WIDTH] = (double) (origin + word);
      }
    }

    @Override
    void markLines(int first, int lines, long origin) {
      for (int word = first, end = first + lines * LINE_WORDS; word < end; ) {
        double[] row = rows[word / WIDTH];
        int column = word % WIDTH;
        int inRow = Math.ceilDiv(Math.min(WIDTH - column, end - word), LINE_WORDS);
        Array.markLines(row, column, inRow, origin + word - column);
        word += inRow * LINE_WORDS;
      }
    }

    @Override
    long bits(int word) {
      return Double.doubleToRawLongBits(rows[word / WIDTH][word % WIDTH]);
    }

    @Override
    void clear() {
      for (double[] row : rows) {
        Arrays.fill(row, 0);
      }
    }
  }

  /** An object of an ordinary class for each word. */
  static final class Cells extends Buffer {
    private static final class Cell implements Serializable {
      private static final long serialVersionUID = 1;

      double value;
    }

    private final Cell[] cells;

    Cells(int words) {
      super(words);
      cells = new Cell[words];
      clear();
    }

    @Override
    Object memory() {
      return cells;
    }

    @Override
    void mark(int first, int step, int count, long origin) {
      for (int word = first, end = first + count * step; word < end; word += step) {
        cells[word].value = (double) (origin + word);
      }
    }

    @Override
    long bits(int word) {
      return Double.doubleToRawLongBits(cells[word].value);
    }

    @Override
    void clear() {
      Arrays.setAll(cells, _ -> new Cell());
    }
  }

  /** Records cannot be changed, so a mark makes a new one, as a program would. */
  static final class Records extends Buffer {
    private final Particle[] records;

    Records(int words) {
      super(words);
      records = new Particle[words / Particle.WORDS];
      clear();
    }

    @Override
    Object memory() {
      return records;
    }

    @Override
    void mark(int first, int step, int count, long origin) {
      for (int word = first, end = first + count * step; word < end; word += step) {
        int index = word / Particle.WORDS;
        records[index] = records[index].with(word % Particle.WORDS, (double) (origin + word));
      }
    }

    @Override
    long bits(int word) {
      return records[word / Particle.WORDS].bits(word % Particle.WORDS);
    }

    @Override
    void clear() {
      Arrays.fill(records, new Particle(0, 0, (byte) 0));
    }
  }
}
