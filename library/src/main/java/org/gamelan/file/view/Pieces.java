package org.gamelan.file.view;

import java.util.Arrays;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Run;
import org.gamelan.datatype.layout.Runs;
import org.gamelan.datatype.layout.Shape;

/**
 * Runs of a file, in order, as series of equal runs a constant stride apart. A regular filetype
 * takes a few words however fine it is. It is reused, and is not thread-safe.
 */
public final class Pieces implements Runs {
  /** Receives the runs one by one, and returns whether it wants more. */
  public interface Visitor {
    boolean visit(long place, long bytes);
  }

  /** A series is its first place, its stride, its count and the length of each run. */
  public static final int WORDS = 4;

  private static final int STRIDE = 1;
  private static final int COUNT = 2;
  private static final int LENGTH = 3;

  private long[] words = new long[16 * WORDS];
  private int used;
  private long origin;

  void restart(long newOrigin) {
    origin = newOrigin;
    used = 0;
  }

  /** The series; only the first {@link #used} words count. */
  public long[] words() {
    return words;
  }

  public int used() {
    return used;
  }

  /** Takes so many words, which the caller then puts into {@link #words}. */
  public void expect(int count) {
    if (words.length < count) {
      words = new long[count];
    }
    used = count;
  }

  /** The number of runs. */
  public long runs() {
    long runs = 0;
    for (int i = 0; i < used; i += WORDS) {
      runs += words[i + COUNT];
    }
    return runs;
  }

  /** Where the first run starts. */
  public long start() {
    return words[0];
  }

  /** Where the last run ends. */
  public long end() {
    int last = used - WORDS;
    return words[last] + (words[last + COUNT] - 1) * words[last + STRIDE] + words[last + LENGTH];
  }

  public void forEach(Visitor visitor) {
    for (int i = 0; i < used; i += WORDS) {
      for (long run = 0; run < words[i + COUNT]; run++) {
        if (!visitor.visit(words[i] + run * words[i + STRIDE], words[i + LENGTH])) {
          return;
        }
      }
    }
  }

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    long place = origin + offset + skip;
    int last = used - WORDS;
    if (last >= 0) {
      long count = words[last + COUNT];
      long distance = place - words[last];
      if (count == 1 && distance == words[last + LENGTH]) {
        words[last + LENGTH] += bytes;
        return;
      } else if (bytes == words[last + LENGTH]
          && (count == 1 || distance == count * words[last + STRIDE])) {
        words[last + STRIDE] = count == 1 ? distance : words[last + STRIDE];
        words[last + COUNT]++;
        return;
      }
    }
    add(place, 0, 1, bytes);
  }

  @Override
  public void strided(long offset, long stride, long count, Shape item) {
    if (item instanceof Run && count > 1) {
      add(origin + offset, stride, count, item.size());
    } else {
      item.walkEach(offset, stride, count, this);
    }
  }

  private void add(long place, long stride, long count, long length) {
    if (used == words.length) {
      words = Arrays.copyOf(words, 2 * used);
    }
    words[used] = place;
    words[used + STRIDE] = stride;
    words[used + COUNT] = count;
    words[used + LENGTH] = length;
    used += WORDS;
  }
}
