package org.gamelan.window.core;

import java.util.List;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Ranks;
import org.gamelan.window.access.AccessErrors;
import org.jspecify.annotations.Nullable;

/** Which targets this rank may access now. Its monitor guards the state of every kind of epoch. */
final class Epochs {
  final List<Target> all;

  private final Engine engine;
  private final Target[] targets;

  /** Locks and starts that are open. While there are any, an earlier fence admits nothing. */
  private int explicit;

  private boolean fenced;
  private boolean closed;

  Epochs(Engine engine, Target[] targets) {
    this.engine = engine;
    this.targets = targets;
    this.all = List.of(targets);
  }

  /** The target of an access or a flush, or null for {@code PROC_NULL}. */
  @Nullable Target admit(int rank) {
    Target target = target(rank);
    if (target == null ? !isAnyOpen() : !admits(target)) {
      throw explicit == 0 ? EpochErrors.noEpoch() : EpochErrors.notInEpoch(rank);
    }
    return target;
  }

  /** Whether {@link #admit} would take that target, as long as the rank runs. */
  boolean admitsQuietly(Target target) {
    return !closed && admits(target);
  }

  private boolean admits(Target target) {
    return target.epochs > 0 || (fenced && explicit == 0);
  }

  /** The target of any call, or null for {@code PROC_NULL}. */
  @Nullable Target target(int rank) {
    checkUsable();
    if (rank >= 0 && rank < targets.length) {
      return targets[rank];
    } else if (rank != Ranks.PROC_NULL) {
      throw AccessErrors.badRank(rank, targets.length);
    }
    return null;
  }

  void checkUsable() {
    if (closed) {
      throw EpochErrors.closed();
    }
    engine.checkUsable();
  }

  boolean isAnyOpen() {
    return fenced || explicit > 0;
  }

  boolean isClosed() {
    return closed;
  }

  /** Notes a lock or a start; a negative step notes its end. */
  synchronized void count(List<Target> admitted, int step) {
    explicit += step;
    for (int i = 0; i < admitted.size(); i++) {
      admitted.get(i).epochs += step;
    }
  }

  /** Whether a lock or a start is open. */
  boolean isExplicit() {
    return explicit > 0;
  }

  void setFenced(boolean fenced) {
    this.fenced = fenced;
  }

  void close() {
    closed = true;
  }
}
