package org.gamelan.diagnosis;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.gamelan.messaging.Ranks;

/** Reads the likely mistake from where the ranks stand. */
final class Advice {
  private static final int MOST_NEAR_MISSES = 3;

  private final SortedMap<Integer, Standing> standings;
  private final BitSet finalized;

  Advice(SortedMap<Integer, Standing> standings, BitSet finalized) {
    this.standings = standings;
    this.finalized = finalized;
  }

  /** Messages that have reached a rank that waits for a slightly different one. */
  List<String> nearMisses() {
    return standings.values().stream()
        .flatMap(standing -> nearMiss(standing).stream())
        .limit(MOST_NEAR_MISSES)
        .toList();
  }

  private static Optional<String> nearMiss(Standing standing) {
    return standing.activities().stream()
        .flatMap(activity -> activity.dealings().stream())
        .filter(Dealing::isReceive)
        .flatMap(
            wanted ->
                standing.unreceived().stream()
                    .flatMap(message -> difference(wanted, message).stream()))
        .map(
            difference ->
                "Near miss: rank " + standing.rank() + " has a message " + difference + ".")
        .findFirst();
  }

  /** Says how a message differs from what is wanted, if it does so in one way only. */
  private static Optional<String> difference(Dealing wanted, Dealing message) {
    boolean tag = wanted.tag() == message.tag() || wanted.tag() == Ranks.ANY_TAG;
    boolean source = wanted.worldRank() == message.worldRank() || wanted.rank() == Ranks.ANY_SOURCE;
    boolean communicator = wanted.owner() == message.owner();
    String which = "from " + message.rank() + " with tag " + message.tag();
    if (source && communicator && !tag) {
      return Optional.of(which + ", but asks for tag " + wanted.tag());
    } else if (tag && communicator && !source) {
      return Optional.of(which + ", but asks for one from " + wanted.rank());
    } else if (tag && source && !communicator) {
      boolean oneName = message.communicator().equals(wanted.communicator());
      String other = oneName ? "another communicator" : wanted.communicator();
      return Optional.of(which + " on " + message.communicator() + ", but asks on " + other);
    }
    return Optional.empty();
  }

  String cure() {
    if (!nearMisses().isEmpty()) {
      return "A receive matches only a message with its source, tag and communicator. Make the two"
          + " sides agree.";
    }
    return first(Advice::awaitsAnotherJob)
        .or(() -> first(this::awaitsFinalized))
        .or(() -> first(this::awaitsAbsentee))
        .or(this::awaitsPost)
        .or(() -> first(this::circle))
        .or(() -> first(Advice::awaitsAnyone))
        .orElse(
            "Give every receive a send, make collective calls in one order on all ranks, and take"
                + " locks in one order.");
  }

  private interface Shape {
    Optional<String> explain(Standing standing, Dealing awaited);
  }

  private Optional<String> first(Shape shape) {
    return standings.values().stream()
        .filter(
            standing ->
                !standing.finalizes() || standing.awaited().filter(Dealing::isSend).isPresent())
        .flatMap(
            standing ->
                standing.awaited().flatMap(awaited -> shape.explain(standing, awaited)).stream())
        .findFirst();
  }

  /** While the other job's rank lives, such a wait is no deadlock. */
  private static Optional<String> awaitsAnotherJob(Standing standing, Dealing awaited) {
    return Optional.of(
            "Rank "
                + standing.rank()
                + " waits for a rank of another job, which has finalized or ended, or whose port a firewall closes. That job's own output may say why.")
        .filter(_ -> awaited.isWithAnotherJob());
  }

  private Optional<String> awaitsFinalized(Standing standing, Dealing awaited) {
    int rank = awaited.worldRank();
    Standing other = standings.get(rank);
    if (rank < 0
        || rank == standing.rank()
        || !(other == null ? finalized.get(rank) : other.finalizes())) {
      return Optional.empty();
    }
    String omission;
    if (awaited.isCollective()) {
      omission =
          "without that call. Every rank of a communicator must make each of its collective calls.";
    } else if (awaited.isSend()) {
      omission = "without receiving that message. Give every send a matching receive.";
    } else {
      omission = "without sending that message. Give every receive a matching send.";
    }
    return Optional.of(
        "Rank "
            + standing.rank()
            + " waits for rank "
            + rank
            + ", which went on to finalize "
            + omission);
  }

  private Optional<String> awaitsPost() {
    return standings.values().stream()
        .flatMap(standing -> standing.activities().stream())
        .filter(activity -> activity.waits() && activity.call().equals("start"))
        .findFirst()
        .map(
            _ ->
                "A window's start waits until each of its targets has posted. Call post before start, and name every origin in it.");
  }

  /** Follows a collective's ranks to the first that is not in it. */
  private Optional<String> awaitsAbsentee(Standing standing, Dealing awaited) {
    Standing other = standings.get(awaited.worldRank());
    if (!awaited.isCollective() || other == null) {
      return Optional.empty();
    }
    Dealing theirs = other.awaited().filter(Dealing::isCollective).orElse(null);
    String ranks = "Rank " + standing.rank() + " waits for rank " + other.rank();
    if (theirs == null) {
      return Optional.of(
          ranks
              + ", which has not reached that call. Every rank of a communicator must make each"
              + " of its collective calls, so take it out of any branch on the rank.");
    } else if (theirs.owner() != awaited.owner()) {
      return Optional.of(
          ranks
              + ", which is in a collective call on another communicator or window. Make such"
              + " calls in one order on all ranks.");
    } else if (!theirs.verb().equals(awaited.verb())) {
      return Optional.of(
          "Rank "
              + standing.rank()
              + " called "
              + awaited
              + ", but rank "
              + other.rank()
              + " called "
              + theirs
              + ". Every rank must make the same collective calls, in the same order, with"
              + " the same root and operation.");
    }
    return Optional.empty();
  }

  /** Ranks that all receive, or all send, each waiting for the next. */
  private Optional<String> circle(Standing start, Dealing awaited) {
    int length = 0;
    Standing at = start;
    do {
      Dealing step = at.awaited().orElse(null);
      boolean alike = step != null && !step.isCollective() && step.verb().equals(awaited.verb());
      at = step != null && alike ? standings.get(step.worldRank()) : null;
    } while (at != null && ++length < standings.size() && at.rank() != start.rank());
    if (at == null || at.rank() != start.rank()) {
      return Optional.empty();
    }
    String missing = awaited.isSend() ? "receive" : "send";
    String exchange = start.activities().getLast().exchangeCall();
    String who =
        switch (length) {
          case 1 -> "Rank " + start.rank() + " waits for itself";
          case 2 -> "Each waits for the other";
          default -> "In a circle of " + length + " ranks, each waits for the next";
        };
    return Optional.of(
        who
            + " to "
            + missing
            + " first"
            + (awaited.isSend() ? ": a long or synchronous send needs its receive" : "")
            + ". Use "
            + exchange
            + ", or "
            + (length == 1 ? "a non-blocking call." : "let one side " + missing + " first."));
  }

  private static Optional<String> awaitsAnyone(Standing standing, Dealing awaited) {
    return awaited.rank() == Ranks.ANY_SOURCE
        ? Optional.of(
            "Rank "
                + standing.rank()
                + " waits for a message that no rank will send. Check that it"
                + " receives no more often than the others send.")
        : Optional.empty();
  }
}
