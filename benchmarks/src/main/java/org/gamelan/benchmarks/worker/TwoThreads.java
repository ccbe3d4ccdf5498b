package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Two threads of each of two ranks talk to their opposites at once, each with its own tag and its
 * own lane of the buffers. An operation is one message of either pair.
 */
final class TwoThreads extends Job {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "threads-ping-pong", setup -> new TwoThreads(setup, true),
          "threads-stream", setup -> new TwoThreads(setup, false));

  /** Of each pair in a step: enough to hide the waking of the second thread. */
  private static final int MESSAGES = 512;

  /** Keeps the lanes in different cache lines. */
  private static final int GAP_WORDS = 2 * Buffer.LINE_WORDS;

  private final ExecutorService second =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private final boolean answered;
  private final int words;
  private final Object[] sendViews = new Object[2];
  private final Object[] receiveViews = new Object[2];

  private TwoThreads(Setup setup, boolean answered) {
    int lane = setup.bytes() / Buffer.WORD + GAP_WORDS;
    super(setup, false, 2 * lane, 2 * lane, DENSE);
    this.answered = answered;
    words = lane - GAP_WORDS;
    for (int thread = 0; thread < 2; thread++) {
      sendViews[thread] = calls.bytes(outgoing, thread * lane, setup.bytes());
      receiveViews[thread] = calls.bytes(incoming, thread * lane, setup.bytes());
    }
  }

  @Override
  int operations() {
    return 2 * MESSAGES;
  }

  @Override
  void step(long iteration) {
    var other = CompletableFuture.runAsync(() -> talk(1, iteration), second);
    talk(0, iteration);
    other.join();
  }

  /** In a stream, only the last message goes back. */
  private void talk(int thread, long iteration) {
    for (int message = 0; message < MESSAGES; message++) {
      int sender = answered ? message % 2 : (message + 1) / MESSAGES;
      if (rank == sender) {
        markLines(thread * (words + GAP_WORDS), words, iteration);
        calls.send(sendViews[thread], 1 - rank, thread);
      } else {
        calls.receive(receiveViews[thread], sender, thread);
      }
    }
  }

  @Override
  long expected(long iteration, int word) {
    return word % (words + GAP_WORDS) < words ? sent(1 - rank, iteration, word) : 0;
  }

  @Override
  public void close() {
    second.close();
    super.close();
  }
}
