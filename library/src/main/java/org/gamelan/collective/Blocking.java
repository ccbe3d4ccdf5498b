package org.gamelan.collective;

import org.gamelan.collective.board.Board;
import org.gamelan.collective.call.Arguments;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.call.ScratchPool;
import org.gamelan.collective.schedule.Execution;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.CallSpan;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** The form that returns when the collective is done. It reuses its objects from call to call. */
@SuppressWarnings("NullAway") // Null is the only value of Void.
final class Blocking extends Collectives<Void> {
  /** A communicator that is used less than this is not worth its boards; a large one, more. */
  private static final int CALLS_BEFORE_BOARD = 2;

  private static final int CALLS_BETWEEN_ATTEMPTS = 1024;

  private final Team team;
  private final Context context;
  private final Endpoint endpoint;
  private final Engine engine;
  private final Call call;
  private final Execution execution;

  /** Unsynchronized: it only catches a mistake, and an atomic would cost every call. */
  private boolean busy;

  private @Nullable Board board;
  private @Nullable Runnable boardCheck;
  private long callsUntilSetup;

  Blocking(Team team, Context context) {
    this.team = team;
    this.context = context;
    this.endpoint = team.endpoint;
    this.engine = endpoint.engine();
    this.call = team.newCall();
    this.execution = team.newExecution(call, true);
    selectionChanged();
  }

  void selectionChanged() {
    if (board == null) {
      callsUntilSetup =
          team.selection.forcesBoard() ? 0 : Math.max(CALLS_BEFORE_BOARD, call.size() / 4);
    }
  }

  @Override
  public Team team() {
    return team;
  }

  @Override
  public Void perform(
      Kind kind,
      @Nullable Object send,
      @Nullable Object receive,
      long @Nullable [] counts,
      @Nullable Op op,
      int root) {
    try {
      enter();
      try {
        Arguments.bind(call, kind, send, receive, counts, op, root);
        try (var _ = begin(root)) {
          if (callsUntilSetup-- == 0) {
            setUpBoard();
          }
          run(board);
        }
        team.audit.after(call, board == null, team.ordinal());
      } finally {
        leave();
      }
      return null;
    } catch (MpiException e) {
      throw endpoint.report(kind.call(), e);
    }
  }

  @Override
  public Void custom(
      Kind kind, CustomCollective collective, @Nullable Object send, @Nullable Object receive) {
    try {
      enter();
      try {
        execution.whileStuck(null);
        Schedule schedule = plan(call, kind, collective, send, receive);
        try (var _ = begin(Ranks.UNDEFINED)) {
          team.run(execution, schedule);
        }
      } finally {
        leave();
      }
      return null;
    } catch (MpiException e) {
      throw endpoint.report(kind.call(), e);
    }
  }

  /** Tells tools of the call, whose arguments have been bound. */
  private CallSpan begin(int root) {
    if (!engine.trace().isOn()) {
      return CallSpan.UNHEARD;
    }
    Kind kind = call.kind();
    long bytes = Math.max(call.send.bytes(), call.receive.bytes());
    int peer = kind.hasRoot() ? root : Ranks.UNDEFINED;
    return endpoint.begin(CallKind.COLLECTIVE, kind.call(), peer, Ranks.UNDEFINED, bytes);
  }

  private void enter() {
    endpoint.checkNotFreed();
    engine.checkUsable();
    if (busy) {
      throw CollectiveErrors.concurrent();
    }
    busy = true;
  }

  private void leave() {
    call.close();
    busy = false;
  }

  private void run(@Nullable Board on) {
    Algorithm algorithm = team.selection.choose(call, on);
    if (on == null) {
      runSchedule(algorithm);
      return;
    }
    boolean wentWell = false;
    try {
      if (!algorithm.usesBoard()) {
        on.postMessages();
        runSchedule(algorithm);
      } else if (call.needsCopy(true)) {
        runFromCopy(algorithm, on);
      } else {
        team.nextOrdinal();
        algorithm.run(on, call);
      }
      wentWell = true;
    } finally {
      on.endCall(wentWell);
    }
  }

  private void runSchedule(Algorithm algorithm) {
    execution.whileStuck(boardCheck);
    team.run(execution, team.schedules.get(algorithm, call));
  }

  private void runFromCopy(Algorithm algorithm, Board on) {
    team.nextOrdinal();
    ScratchPool.Block copy = team.resources.scratch.take(call.send.bytes());
    try {
      call.takeCopy(copy.address());
      algorithm.run(on, call);
    } finally {
      team.resources.scratch.give(copy);
    }
  }

  private void setUpBoard() {
    closeBoard();
    if (engine.faults().areTolerated()
        || call.isBetweenGroups()
        || call.size() == 1
        || call.size() > Board.MOST_RANKS) {
      return;
    }
    callsUntilSetup = CALLS_BETWEEN_ATTEMPTS;
    if (team.selection.allowsBoard()) {
      board = BoardSetup.attempt(team, context, call);
    }
    if (board != null) {
      boardCheck = board::checkOthersUseMessages;
      endpoint.checkAtFinalize(this::checkLastCall);
      callsUntilSetup = Board.MOST_CALLS;
    }
  }

  synchronized void checkLastCall() {
    if (board != null && !busy && !endpoint.hasFailed()) {
      board.checkLastCall();
    }
  }

  synchronized void closeBoard() {
    if (board != null) {
      board.close(team.resources.boards);
      board = null;
      boardCheck = null;
    }
  }
}
