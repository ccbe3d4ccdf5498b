package org.gamelan.collective.board;

/** A barrier in which every rank posts once and sees every other's notice. Cost: one latency. */
public final class BoardBarrier {
  private BoardBarrier() {}

  public static void run(Board board) {
    board.postNothing();
    for (int other = 0; other < board.size; other++) {
      if (other != board.rank) {
        board.meet(other);
      }
    }
  }
}
