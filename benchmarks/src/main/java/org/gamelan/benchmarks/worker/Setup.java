package org.gamelan.benchmarks.worker;

import java.lang.foreign.Arena;
import org.gamelan.communicator.Communicator;

/** What a job is made from: the API, and the size and the memory of its row. */
record Setup(Calls calls, int bytes, Memory memory) {
  private static final int MALLOC_ALIGNMENT = 16;

  /** For the jobs that only Gamelan's own API runs. */
  Communicator world() {
    return ((ModernCalls) calls).communicator();
  }

  Buffer allocate(int words, Arena arena) {
    long length = (long) words * Buffer.WORD;
    return switch (memory) {
      case LIBRARY -> new Buffer.Native(calls.allocate(length, arena));
      case NATIVE -> new Buffer.Native(arena.allocate(length, MALLOC_ALIGNMENT));
      case ARRAY -> new Buffer.Array(words);
      case ROWS -> new Buffer.Rows(words);
      case OBJECTS -> new Buffer.Cells(words);
      case RECORDS -> new Buffer.Records(words);
    };
  }
}
