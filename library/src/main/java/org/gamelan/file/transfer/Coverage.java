package org.gamelan.file.transfer;

import java.util.Arrays;
import org.gamelan.file.view.Pieces;

/** Which bytes of a window have been given data: a bit for each. Only those are written. */
final class Coverage {
  private long[] bits = new long[0];
  private int size;

  /** Starts on a window of so many bytes, none of them covered. */
  void clear(long bytes) {
    size = (int) bytes;
    int words = Math.ceilDiv(size, Long.SIZE);
    if (bits.length < words) {
      bits = new long[words];
    } else {
      Arrays.fill(bits, 0, words, 0);
    }
  }

  /** Covers some runs. The window starts at that place of the file. */
  void add(Pieces pieces, long place) {
    long[] words = pieces.words();
    for (int i = 0; i < pieces.used(); i += Pieces.WORDS) {
      add((int) (words[i] - place), (int) words[i + 1], (int) words[i + 2], (int) words[i + 3]);
    }
  }

  private void add(int first, int stride, int count, int length) {
    if (count > Long.SIZE && stride <= Long.SIZE) {
      addFine(first, first + (count - 1) * stride + length, stride, length);
    } else {
      for (int i = 0; i < count; i++) {
        addRun(first + i * stride, first + i * stride + length);
      }
    }
  }

  private void addRun(int from, int to) {
    int first = from >> 6;
    int last = (to - 1) >> 6;
    if (first == last) {
      bits[first] |= (-1L << from) & (-1L >>> -to);
    } else {
      bits[first] |= -1L << from;
      Arrays.fill(bits, first + 1, last, -1L);
      bits[last] |= -1L >>> -to;
    }
  }

  /** Several runs fall in each word, so a pattern is shifted from word to word. */
  private void addFine(int from, int to, int stride, int length) {
    long run = -1L >>> -length;
    long pattern = 0;
    for (int bit = 0; bit < Long.SIZE; bit += stride) {
      pattern |= run << bit;
    }
    int first = from >> 6;
    int last = (to - 1) >> 6;
    int drift = Long.SIZE % stride;
    // How far into a period the word starts.
    int phase = Math.floorMod(first * Long.SIZE - from, stride);
    for (int word = first; word <= last; word++) {
      long mask = (run >>> phase) | (pattern << (stride - phase));
      mask &= word == first ? -1L << from : -1L;
      mask &= word == last ? -1L >>> -to : -1L;
      bits[word] |= mask;
      phase += drift;
      phase -= phase >= stride ? stride : 0;
    }
  }

  /** The first byte from that one on which is covered, or is not; the size if there is none. */
  int next(int from, boolean covered) {
    long flip = covered ? 0 : -1L;
    long mask = -1L << from;
    for (int word = from >> 6; word * Long.SIZE < size; word++) {
      long found = (bits[word] ^ flip) & mask;
      if (found != 0) {
        return Math.min(size, word * Long.SIZE + Long.numberOfTrailingZeros(found));
      }
      mask = -1L;
    }
    return size;
  }
}
