package org.gamelan.recovery;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.jspecify.annotations.Nullable;

/**
 * Consensus among members of which any may die at any moment. Each sends its ballot to all lower
 * ones, and hears from every other or of its death. It then takes the verdict of the highest lower
 * member that gave one, or else counts the ballots itself, and sends that to all higher ones. So
 * the verdict of the lowest survivor is everybody's, and nobody is needed after it has finished.
 *
 * <p>Cost: p - 1 messages from each member, and p latencies.
 */
final class Agreement extends Task {
  private final Context members;
  private final int tag;
  private final Ballot own;
  private final List<Operation> transfers = new ArrayList<>();
  private final long[][] heard;
  private int ended;
  private boolean begun;
  private @Nullable Ballot verdict;

  Agreement(Context members, int tag, Ballot own) {
    this.members = members;
    this.tag = tag;
    this.own = own;
    this.heard = new long[members.size()][Ballot.words(members.size())];
  }

  /** Null until the agreement has been reached. */
  @Nullable Ballot verdict() {
    return verdict;
  }

  @Override
  protected Step advance() {
    if (!begun) {
      begun = true;
      listenToAll();
      tell(0, members.rank(), own);
    }
    int before = ended;
    while (haveEnded()) {
      if (verdict != null) {
        // Whoever made the verdict knew of these deaths, and the program may ask who they were.
        verdict.dead().stream().forEach(dead -> members.engine().died(members.process(dead)));
        return Step.FINISHED;
      }
      verdict = decide();
      tell(members.rank() + 1, members.size(), verdict);
    }
    return ended == before ? Step.STUCK : Step.MOVED;
  }

  private void listenToAll() {
    for (int other = 0; other < members.size(); other++) {
      var receive = new Receive();
      transfers.add(receive);
      if (other != members.rank()) {
        receive.cursor.open(heard[other], true);
        members.engine().start(receive.from(members, other, tag));
      }
    }
  }

  private void tell(int first, int end, Ballot ballot) {
    long[] words = ballot.write(members.size());
    for (int other = first; other < end; other++) {
      var send = new Send();
      transfers.add(send);
      send.cursor.open(words, false);
      members.engine().start(send.to(members, other, tag));
    }
  }

  private boolean haveEnded() {
    for (; ended < transfers.size() && transfers.get(ended).isDone(); ended++) {
      MpiException failure = transfers.get(ended).failure();
      if (failure != null && failure.errorClass() != ErrorClass.PROC_FAILED) {
        throw failure;
      }
    }
    return ended == transfers.size();
  }

  private Ballot decide() {
    for (int lower = members.rank() - 1; lower >= 0; lower--) {
      if (transfers.get(lower).failure() == null) {
        return Ballot.read(heard[lower]);
      }
    }
    Ballot all = own;
    for (int other = 0; other < members.size(); other++) {
      if (transfers.get(other).failure() != null) {
        all.dead().set(other);
      } else if (other != members.rank()) {
        all = all.and(Ballot.read(heard[other]));
      }
    }
    return all;
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    List.copyOf(transfers).forEach(transfer -> transfer.listAwaited(envelopes));
  }
}
