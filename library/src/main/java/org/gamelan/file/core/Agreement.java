package org.gamelan.file.core;

import java.nio.file.Path;
import java.util.List;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.file.transfer.Steps;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a file's ranks in step. Every collective call starts with {@link #meet}, so ranks that are
 * in different calls notice, and a failure on one rank is thrown on all.
 */
public final class Agreement {
  static final String CLOSE = "close";

  private static final int CALL = 0;
  private static final int FAILED = 1;
  private static final int VALUES = 2;
  private static final int CARD = VALUES + 6;

  /** The values that the ranks brought to a meeting. */
  public static final class Cards {
    private final long[] words;

    private Cards(long[] words) {
      this.words = words;
    }

    public int ranks() {
      return words.length / CARD;
    }

    public long value(int rank, int index) {
      return words[rank * CARD + VALUES + index];
    }

    /** The first rank whose value is not that of rank 0, or 0. */
    int firstOther(int index) {
      for (int rank = 1; rank < ranks(); rank++) {
        if (value(rank, index) != value(0, index)) {
          return rank;
        }
      }
      return 0;
    }

    public void requireSame(int index, String what) {
      if (firstOther(index) > 0) {
        throw FileErrors.differ(what, firstOther(index));
      }
    }
  }

  private final Communicator team;
  private final Path path;
  private volatile boolean deserted;
  private volatile Runnable parting = () -> {};

  public Agreement(Communicator team, Path path) {
    this.team = team;
    this.path = path;
  }

  /** Whether some rank has closed the file while others were in another call. */
  boolean isDeserted() {
    return deserted;
  }

  /** Gives a collective step for the meeting at which the file is deserted, which is the last. */
  void whenDeserted(Runnable step) {
    parting = step;
  }

  /** Starts a collective call, and throws if any rank's preparations have failed. */
  public Cards meet(String call, @Nullable MpiException failure, long... values) {
    if (deserted) {
      throw FileErrors.deserted(path);
    }
    var own = new long[CARD];
    own[CALL] = call.hashCode();
    own[FAILED] = failure == null ? 0 : 1;
    System.arraycopy(values, 0, own, VALUES, values.length);
    var all = new long[CARD * team.size()];
    team.allgather(own, all);
    for (int rank = 0; rank < team.size(); rank++) {
      if (all[rank * CARD + CALL] != own[CALL]) {
        throw mismatch(call, rank);
      }
    }
    for (int rank = 0; rank < team.size(); rank++) {
      if (all[rank * CARD + FAILED] != 0) {
        throw spread(rank, failure);
      }
    }
    return new Cards(all);
  }

  /** Takes a step here, and returns once every rank has taken its own well. */
  public void conclude(Runnable step) {
    MpiException failure = Steps.failureOf(step);
    int first = team.allreduce(failure == null ? team.size() : team.rank(), Op.MIN);
    if (first < team.size()) {
      throw spread(first, failure);
    }
  }

  /** Like {@link #conclude}, for a step that one rank takes for all. */
  public void concludeOnFirst(Runnable step) {
    conclude(team.rank() == 0 ? step : () -> {});
  }

  private MpiException spread(int rank, @Nullable MpiException own) {
    String[] words = own == null ? null : new String[] {own.errorClass().name(), own.explanation()};
    String[] told = team.broadcast(words, String[].class, rank);
    return own != null ? own : FileErrors.failedAt(rank, ErrorClass.valueOf(told[0]), told[1]);
  }

  /** A rank that closes too soon is usually unwinding from an exception, which says more. */
  private MpiException mismatch(String call, int rank) {
    List<String> calls = team.allgatherObjects(call, String.class);
    deserted = calls.contains(CLOSE);
    if (deserted) {
      parting.run();
    }
    MpiException error = FileErrors.callsDiffer(path, call, rank, calls.get(rank));
    return deserted && !call.equals(CLOSE) ? error.asConsequence() : error;
  }
}
