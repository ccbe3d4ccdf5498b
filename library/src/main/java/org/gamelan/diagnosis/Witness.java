package org.gamelan.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.gamelan.endpoint.Directory;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Inspection;
import org.gamelan.messaging.Outsiders;
import org.gamelan.messaging.Sleeper;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in the search: it notices that it stands still, and then answers the question.
 */
final class Witness {
  private final LocalRank local;
  private final Inspection inspection;
  private final @Nullable RankThreads threads;
  private final long stallNanos;

  private Note.@Nullable Question question;
  private List<Sleeper> asked = List.of();
  private long stamp;
  private long stillSince;

  Witness(LocalRank local, @Nullable RankThreads threads, long stallNanos) {
    this.local = local;
    this.inspection = local.engine().inspection();
    this.threads = threads;
    this.stallNanos = stallNanos;
  }

  /** The asker with the higher rank is the later one: it took over when the other finalized. */
  void hear(Note.Question news) {
    if (question == null || news.asker() >= question.asker()) {
      question = news;
      asked = List.of();
    }
  }

  /** For how many nanoseconds nothing has been seen to happen at this rank. */
  long stillFor(List<Sleeper> sleepers) {
    long current = inspection.traffic().events();
    for (Sleeper sleeper : sleepers) {
      current += Context.deriveId(sleeper.since(), sleeper.thread().threadId());
    }
    if (current != stamp) {
      stamp = current;
      restart();
    }
    return System.nanoTime() - stillSince;
  }

  private void restart() {
    stillSince = System.nanoTime();
    asked = List.of();
  }

  /** Takes the next step towards an answer, and gives that to its asker once it is ready. */
  void testify(List<Sleeper> sleepers, BiConsumer<Integer, Note> post) {
    Note.Question open = question;
    if (open == null) {
      return;
    } else if (asked.isEmpty()) {
      asked = sleepers;
      asked.forEach(Sleeper::ask);
    }
    if (!asked.stream().allMatch(Sleeper::hasAnswered)) {
      return;
    }
    if (inspection.traffic().outsiders() && awaitsAnotherJob(sleepers)) {
      restart();
      return;
    }
    int rank = local.engine().worldRank();
    var others = new OtherThreads(sleepers, threads, open.asker() == rank);
    List<Standing> standing = open.inFull() ? List.of(Standing.of(local, null)) : List.of();
    if (others.isBusy() || inspection.canMove()) {
      restart();
      return;
    }
    Inspection.Traffic traffic = inspection.traffic();
    boolean isUnclear = sleepers.stream().anyMatch(sleeper -> sleeper.awaited().isEmpty());
    String doubt = traffic.outsiders() && isUnclear ? "a link to another job" : others.doubt();
    long full = stamp + others.stamp();
    if (stillFor(inspection.sleepers()) >= stallNanos) {
      question = null;
      post.accept(
          open.asker(),
          new Note.Answer(rank, open.wave(), full, traffic.balance(), doubt, standing));
    }
  }

  /** The search cannot see into another job, so a rank that waits for one counts as busy. */
  private boolean awaitsAnotherJob(List<Sleeper> sleepers) {
    Outsiders outsiders = local.engine().outsiders();
    Map<Long, Directory.Entry> names = local.directory().entries();
    var envelopes = new ArrayList<>(inspection.pending());
    sleepers.forEach(sleeper -> envelopes.addAll(sleeper.awaited()));
    for (Envelope envelope : envelopes) {
      Directory.Entry entry = names.get(envelope.context());
      if (outsiders.watchAny(
          entry == null ? outsiders.held() : partners(entry.space().context(), envelope.rank()))) {
        return true;
      }
    }
    return false;
  }

  private static long[] partners(Context context, int rank) {
    return (rank < 0 ? IntStream.range(0, context.size()) : IntStream.of(rank))
        .mapToLong(context::process)
        .toArray();
  }
}
