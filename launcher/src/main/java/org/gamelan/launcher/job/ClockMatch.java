package org.gamelan.launcher.job;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.gamelan.launcher.remote.Link;
import org.gamelan.launcher.remote.Message;

/**
 * Finds the job's time 0 on an agent's clock. The agent asks the launcher for the time again and
 * again, and takes the quickest answer to have been given halfway through its round trip.
 */
final class ClockMatch {
  private static final int ROUNDS = 32;
  private static final long LIMIT_NANOS = 200_000_000;

  private static final long NO_ANSWER = Long.MIN_VALUE;

  private final BlockingQueue<Long> answers = new LinkedBlockingQueue<>();

  /** The launcher's answer, if the job's time 0 was then on its clock. */
  static Message answer(long epoch) {
    return Message.of(Message.Kind.CLOCK, 0, 0, Long.toString(System.nanoTime() - epoch));
  }

  void heard(Message answer) {
    answers.add(Long.parseLong(answer.text()));
  }

  /** The launcher is lost. */
  void giveUp() {
    answers.add(NO_ANSWER);
  }

  void set(HostRecords records, Link link) throws InterruptedException {
    long began = System.nanoTime();
    long quickest = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS && System.nanoTime() - began < LIMIT_NANOS; round++) {
      long asked = System.nanoTime();
      link.send(Message.of(Message.Kind.CLOCK, 0, 0));
      long jobTime = answers.take();
      long trip = System.nanoTime() - asked;
      if (jobTime == NO_ANSWER) {
        return;
      } else if (trip < quickest) {
        quickest = trip;
        records.setEpoch(asked + trip / 2 - jobTime, trip / 2);
      }
    }
  }
}
