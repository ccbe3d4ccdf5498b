package org.gamelan.diagnosis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.gamelan.messaging.Context;

/**
 * The search for a deadlock, as the lowest rank that has not finalized leads it. It asks all ranks
 * in waves. If two waves in a row bring the same stamps and no frame is under way, then between
 * them every rank stood still at once, so none can ever go on. A third fetches the standings.
 */
final class Inquiry {
  /** A doubt lasts, so it is asked about less often. */
  private static final int PAUSES_IN_DOUBT = 4;

  /** Reminders come ever more seldom, but at least this often. */
  private static final int MOST_PAUSES = 60;

  /**
   * No rank can go on.
   *
   * @param doubt unless this is empty; then it says who has what that might change that
   */
  record Finding(Table table, String doubt) {}

  private final Context world;
  private final BiConsumer<Integer, Note> post;
  private final long pauseNanos;
  private Map<Integer, Note.Answer> previous = Map.of();
  private Map<Integer, Note.Answer> answers = new HashMap<>();
  private int wave;
  private long waveBegan;
  private long lastAsked;
  private boolean open;
  private boolean inFull;
  private long nextWave = System.nanoTime();

  Inquiry(Context world, BiConsumer<Integer, Note> post, long pauseNanos) {
    this.world = world;
    this.post = post;
    this.pauseNanos = pauseNanos;
  }

  void hear(Note.Answer answer) {
    if (answer.wave() == wave) {
      answers.put(answer.rank(), answer);
    }
  }

  /**
   * Begins or ends a wave if it is time to.
   *
   * @param despiteDoubt whether a finding with a doubt is wanted too
   */
  Optional<Finding> proceed(boolean despiteDoubt) {
    if (!open) {
      if (System.nanoTime() - nextWave >= 0) {
        beginWave();
      }
      return Optional.empty();
    }
    for (int rank = 0; rank < world.size(); rank++) {
      if (isAwaited(rank)) {
        remind();
        return Optional.empty();
      }
    }
    return endWave(despiteDoubt);
  }

  private boolean isAwaited(int rank) {
    return !answers.containsKey(rank) && !hasFinalized(rank);
  }

  /** That a rank of another host has finalized with the question is found only by asking again. */
  private void remind() {
    long now = System.nanoTime();
    if (now - lastAsked < Math.clamp(lastAsked - waveBegan, pauseNanos, MOST_PAUSES * pauseNanos)) {
      return;
    }
    lastAsked = now;
    for (int rank = 0; rank < world.size(); rank++) {
      if (isAwaited(rank) && world.peer(rank).memory() == null) {
        post.accept(rank, new Note.Question(world.rank(), wave, inFull));
      }
    }
  }

  private void beginWave() {
    waveBegan = System.nanoTime();
    lastAsked = waveBegan;
    open = true;
    wave++;
    previous = answers;
    answers = new HashMap<>();
    for (int rank = 0; rank < world.size(); rank++) {
      if (!hasFinalized(rank)) {
        post.accept(rank, new Note.Question(world.rank(), wave, inFull));
      }
    }
  }

  private Optional<Finding> endWave(boolean despiteDoubt) {
    open = false;
    String doubt = doubt();
    boolean wanted = stoodStill() && (doubt.isEmpty() || despiteDoubt);
    boolean found = wanted && inFull;
    inFull = wanted && !found;
    nextWave =
        System.nanoTime() + (inFull ? 0 : pauseNanos * (doubt.isEmpty() ? 1 : PAUSES_IN_DOUBT));
    if (inFull) {
      beginWave();
    }
    return found ? Optional.of(new Finding(table(), doubt)) : Optional.empty();
  }

  private boolean stoodStill() {
    long balance = 0;
    for (Note.Answer answer : answers.values()) {
      Note.Answer before = previous.get(answer.rank());
      if (before == null
          || before.stamp() != answer.stamp()
          || !before.doubt().equals(answer.doubt())) {
        return false;
      }
      balance += answer.balance();
    }
    return balance == 0 && answers.size() == previous.size();
  }

  private String doubt() {
    return answers.values().stream()
        .filter(answer -> !answer.doubt().isEmpty())
        .min(Comparator.comparingInt(Note.Answer::rank))
        .map(answer -> "rank " + answer.rank() + " has " + answer.doubt())
        .orElse("");
  }

  private Table table() {
    var table = new Table();
    for (int rank = 0; rank < world.size(); rank++) {
      Note.Answer answer = answers.get(rank);
      if (world.engine().faults().isDead(world.process(rank))) {
        table.addDead(rank);
      } else if (answer == null) {
        table.addFinalized(rank);
      } else {
        answer.standing().forEach(table::add);
      }
    }
    return table;
  }

  /** Whether the search is this rank's to lead. */
  boolean isLeader() {
    int lowest = 0;
    while (lowest < world.rank() && hasFinalized(lowest)) {
      lowest++;
    }
    return lowest == world.rank();
  }

  private boolean hasFinalized(int rank) {
    return world.peer(rank).doorbell().isClosed();
  }
}
