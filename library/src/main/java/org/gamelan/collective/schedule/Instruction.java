package org.gamelan.collective.schedule;

/** One step of a schedule. */
sealed interface Instruction {
  /** Starts a send or a receive; its peer is in the remote group if {@code remote}. */
  record Transfer(boolean sends, boolean remote, int peer, Span data) implements Instruction {}

  record Copy(Span from, Span to) implements Instruction {}

  record Combine(Span left, Span right, Span out) implements Instruction {}

  /** Waits for every transfer that has been started. */
  record Await() implements Instruction {}
}
