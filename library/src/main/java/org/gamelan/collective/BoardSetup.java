package org.gamelan.collective;

import org.gamelan.collective.board.Board;
import org.gamelan.collective.board.BoardPool;
import org.gamelan.collective.call.Arguments;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Peer;
import org.gamelan.reduction.Op;
import org.gamelan.transport.PeerMemory;
import org.jspecify.annotations.Nullable;

/** Gives a communicator its boards, if every rank can have one and reach all the others'. */
final class BoardSetup {
  private static final long NONE = -1;

  private BoardSetup() {}

  /** Collective, and the outcome is the same at every rank. */
  static @Nullable Board attempt(Team team, Context context, Call call) {
    BoardPool pool = team.resources.boards;
    long own = take(pool, context);
    long offset = own == 0 ? NONE : context.engine().heap().offsetOf(own);
    var cards = new long[2 * context.size()];
    long[] card = {offset, context.engine().isCrowded() ? 1 : 0};
    agree(team, Kind.ALLGATHER, card, cards, null);

    var heaps = new long[context.size()];
    var boards = new long[context.size()];
    boolean crowded = false;
    boolean[] reached = {true};
    for (int rank = 0; rank < boards.length && reached[0]; rank++) {
      long theirs = cards[2 * rank];
      if (theirs != NONE) {
        heaps[rank] = rank == context.rank() ? own - offset : map(context.peer(rank));
      }
      reached[0] = heaps[rank] != 0;
      boards[rank] = heaps[rank] + theirs;
      crowded |= cards[2 * rank + 1] != 0;
    }
    // This also keeps every rank alive until the others have mapped its heap.
    agree(team, Kind.ALLREDUCE, reached, reached, Op.LAND);
    if (reached[0]) {
      return new Board(context, call, heaps, boards, crowded);
    } else if (own != 0) {
      pool.retire(own, 0);
    }
    return null;
  }

  private static long take(BoardPool pool, Context context) {
    for (int rank = 0; rank < context.size(); rank++) {
      if (context.peer(rank).memory() == null) {
        return 0;
      }
    }
    try {
      return pool.take();
    } catch (MpiException noMemory) {
      return 0;
    }
  }

  private static long map(Peer peer) {
    PeerMemory memory = peer.memory();
    try {
      return memory == null ? 0 : memory.heapAddress();
    } catch (MpiException refused) {
      return 0;
    }
  }

  private static void agree(Team team, Kind kind, Object send, Object receive, @Nullable Op op) {
    Call call = team.newCall();
    Arguments.bind(call, kind, send, receive, null, op, 0);
    team.run(team.newExecution(call, true), Selection.withMessages(call).plan(call));
  }
}
