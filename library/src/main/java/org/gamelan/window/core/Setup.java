package org.gamelan.window.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
import org.gamelan.messaging.Context;
import org.gamelan.reduction.Op;
import org.gamelan.transport.Doorbell;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Exposure;
import org.gamelan.window.access.MemoryErrors;
import org.gamelan.window.access.Part;
import org.gamelan.window.active.RollCall;
import org.gamelan.window.active.Server;
import org.jspecify.annotations.Nullable;

/** Makes a window on every rank of a communicator, or fails on every rank. */
public final class Setup {
  /** The hint that no rank will lock this rank's window. */
  public static final String NO_LOCKS = "no_locks";

  /** The hint, if false, that this rank reaches all others as if they were on other hosts. */
  public static final String SHARED_MEMORY = "gamelan_shared_memory";

  private static final long SALT = 0x77696e64_6f770000L;

  private Setup() {}

  /**
   * Collective. Errors go to the communicator's handler.
   *
   * @param kind tells the factories apart
   * @param memory gives this rank's memory to its holdings
   */
  public static Core create(
      @Nullable Communicator communicator,
      String call,
      int kind,
      Info hints,
      Consumer<Holdings> memory) {
    if (communicator == null) {
      throw MemoryErrors.noCommunicator();
    }
    Endpoint parent = communicator.endpoint();
    try {
      parent.checkNotFreed();
      parent.engine().checkUsable();
      if (communicator instanceof Intercommunicator) {
        throw MemoryErrors.betweenGroups();
      }
    } catch (MpiException e) {
      throw parent.report(call, e);
    }
    Context context =
        parent
            .context()
            .derive(SALT + communicator.team().nextOrdinal())
            .reaching(Context.Reach.ALL);
    var holdings = new Holdings(context);
    try {
      Card own;
      try {
        memory.accept(holdings);
        own =
            holdings.card(
                kind,
                is(hints, NO_LOCKS, "true"),
                is(hints, SHARED_MEMORY, "false") || context.engine().faults().areTolerated());
      } catch (MpiException e) {
        // The handler runs first, so that a job that it ends reports the cause.
        MpiException reported = e.isPlaced() ? e : parent.report(call, e);
        Card.failed().exchange(communicator);
        throw reported;
      }
      List<Card> cards = own.exchange(communicator);
      checkAgreement(cards, kind);
      return connect(communicator, call, context, holdings, cards);
    } catch (MpiException e) {
      if (parent.engine().stoppedBy() == null) {
        holdings.release();
      }
      throw e.isPlaced() ? e : parent.report(call, e);
    }
  }

  private static boolean is(Info hints, String key, String value) {
    return hints.get(key).filter(value::equalsIgnoreCase).isPresent();
  }

  private static void checkAgreement(List<Card> cards, int kind) {
    for (Card card : cards) {
      int rank = card.bounds().rank();
      if (card.kind() != kind) {
        throw card.kind() == Card.FAILED
            ? MemoryErrors.otherRankFailed(rank)
            : MemoryErrors.flavorsDiffer(rank);
      }
    }
  }

  private static Core connect(
      Communicator communicator,
      String call,
      Context context,
      Holdings holdings,
      List<Card> cards) {
    boolean takesRollCalls =
        cards.size() > 1
            && cards.size() <= RollCall.MOST_RANKS
            && cards.stream().allMatch(Card::steady);
    Target[] targets;
    try {
      targets = reach(context, holdings, cards, takesRollCalls);
    } catch (MpiException e) {
      MpiException reported = communicator.endpoint().report(call, e);
      communicator.allreduce(context.rank(), Op.MIN);
      throw reported;
    }
    // A rank's heap can be mapped only while it lives, so none may go on before all have.
    int firstFailed = communicator.allreduce(context.size(), Op.MIN);
    if (firstFailed < context.size()) {
      throw MemoryErrors.otherRankFailed(firstFailed);
    }
    Target own = targets[context.rank()];
    Server server =
        takesRollCalls || needsServer(context, holdings, cards, own)
            ? serve(context, holdings, own)
            : null;
    RollCall rollCall = server != null && takesRollCalls ? server.rollCall() : null;
    return new Core(
        communicator.endpoint().local(),
        context,
        communicator.group(),
        holdings,
        targets,
        server,
        rollCall);
  }

  /** Maps what can be mapped of each rank's part. */
  private static Target[] reach(
      Context context, Holdings holdings, List<Card> cards, boolean takesRollCalls) {
    int self = context.rank();
    var neighbours = new ArrayList<Doorbell>();
    var targets = new Target[cards.size()];
    for (int rank = 0; rank < targets.length; rank++) {
      Card card = cards.get(rank);
      boolean near = holdings.isNear(rank);
      if (near) {
        neighbours.add(context.peer(rank).doorbell());
      }
      Control control = null;
      long address = 0;
      if (rank == self || (near && !cards.get(self).distant())) {
        control =
            new Control(context.engine(), holdings.heapAddress(rank) + card.control(), neighbours);
        address = card.home() < 0 ? 0 : holdings.heapAddress(card.home()) + card.offset();
      }
      Part own = rank == self ? holdings.part() : null;
      targets[rank] =
          new Target(
              context, card, control, address, own == null ? null : own.memory(), takesRollCalls);
    }
    return targets;
  }

  private static boolean needsServer(
      Context context, Holdings holdings, List<Card> cards, Target own) {
    for (int rank = 0; rank < cards.size(); rank++) {
      if (rank != context.rank() && (!holdings.isNear(rank) || cards.get(rank).distant())) {
        return true;
      }
    }
    return own.address == 0 && own.bounds.bytes() != 0;
  }

  private static Server serve(Context context, Holdings holdings, Target own) {
    var server =
        new Server(
            context,
            own.served ? holdings.attachments() : Exposure.of(own.memory),
            own.control(),
            own.desks);
    server.start();
    return server;
  }
}
