package org.gamelan.benchmarks.worker;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

/**
 * Each rank writes or reads its box of an array of doubles in a file. The ranks cut the array's
 * last dimension, and a row's size is that of one box. The twin of files.c.
 */
final class FileJobs {
  private static final int BLOCK_SIDE = 128;
  private static final int BAND = 16;

  private enum Work {
    WRITE,
    WRITE_NEW,
    READ
  }

  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "file-write", setup -> new Access(setup, Work.WRITE),
          "file-read", setup -> new Access(setup, Work.READ),
          "columns-write", setup -> new Access(setup, Work.WRITE, 1),
          "columns-read", setup -> new Access(setup, Work.READ, 1),
          "bands-write", setup -> new Access(setup, Work.WRITE, BAND),
          "bands-read", setup -> new Access(setup, Work.READ, BAND),
          "cube-write", setup -> new Access(setup, Work.WRITE, BLOCK_SIDE, BLOCK_SIDE),
          "cube-write-new", setup -> new Access(setup, Work.WRITE_NEW, BLOCK_SIDE, BLOCK_SIDE),
          "cube-read", setup -> new Access(setup, Work.READ, BLOCK_SIDE, BLOCK_SIDE));

  private FileJobs() {}

  private static final class Access extends Job {
    private final Work work;
    private final boolean collective;
    private final FileCalls file;
    private final Object source;
    private final Object target;

    /** The box has those sizes after its first. With none it is one run, and is accessed alone. */
    Access(Setup setup, Work work, long... inner) {
      super(setup, setup.bytes() / Buffer.WORD, setup.bytes() / Buffer.WORD, 1);
      this.work = work;
      collective = inner.length > 0;
      source = calls.doubles(outgoing, outgoing.words);
      target = calls.doubles(incoming, incoming.words);
      var counts = new long[inner.length + 1];
      counts[0] = outgoing.words / Arrays.stream(inner).reduce(1, (a, b) -> a * b);
      System.arraycopy(inner, 0, counts, 1, inner.length);
      long[] sizes = counts.clone();
      var starts = new long[counts.length];
      sizes[inner.length] *= calls.size();
      starts[inner.length] = rank * counts[inner.length];
      file = calls.file();
      file.setView(sizes, counts, starts);
      file.write(source, true);
    }

    @Override
    void step(long iteration) {
      if (work == Work.READ) {
        file.read(target, collective);
        return;
      } else if (work == Work.WRITE_NEW) {
        file.empty();
      }
      file.write(source, collective);
    }

    /** What was written is read back when the check asks for its first word. */
    @Override
    long expected(long iteration, int word) {
      if (work != Work.READ && word == 0) {
        file.read(target, true);
      }
      return sent(rank, work == Work.READ ? 0 : iteration, word);
    }

    @Override
    public void close() {
      file.close();
      super.close();
    }
  }
}
