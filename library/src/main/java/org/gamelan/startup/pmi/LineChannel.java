package org.gamelan.startup.pmi;

import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Lines of text to and from a launcher. Interrupts do not disturb it. If the launcher is gone, the
 * job is over, so neither method returns.
 */
interface LineChannel {
  /** Sends a line in one piece. Any thread may call this at any time. */
  void send(String line);

  /** Waits for the next line. One thread at a time may call this. */
  String receive();

  /** Gives the reply to send whenever the launcher says {@link PmiMessage#DESCRIBE} unasked. */
  default void whenQuestioned(Supplier<String> reply) {}

  /** Gives what to do with the rank of each {@link PmiMessage#DIED}, earlier ones too. */
  default void whenRankDies(IntConsumer action) {}
}
