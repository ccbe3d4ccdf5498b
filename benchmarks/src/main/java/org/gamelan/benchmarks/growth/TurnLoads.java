package org.gamelan.benchmarks.growth;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;

/**
 * Rank 0 starts many operations, and rank 1 lets them end one at a time. That shows whether waiting
 * for one costs more the more there are.
 */
final class TurnLoads {
  private static final int USUAL = 1_000;

  /** No operation has this tag. */
  private static final int GO = Integer.MAX_VALUE >> 8;

  static final List<Load> ALL =
      List.of(
          new Load("ending singly, receives", USUAL, TurnLoads::receives),
          new Load("ending singly, send-receives", USUAL, TurnLoads::exchanges),
          new Load("ending singly, objects", USUAL, TurnLoads::objects),
          new Load("ending singly, collectives", USUAL, TurnLoads::collectives));

  private TurnLoads() {}

  private static void inTurn(Trial trial, IntFunction<Request> start, IntFunction<Request> answer) {
    List<Request> requests =
        IntStream.range(0, trial.sends() ? trial.amount : 0).mapToObj(start).toList();
    trial.peak(requests);
    for (int i = 0; i < trial.amount; i++) {
      if (trial.sends()) {
        trial.world.send(new int[0], trial.peer, GO);
        requests.get(i).await();
      } else {
        trial.world.receive(new int[0], trial.peer, GO);
        answer.apply(i).await();
      }
    }
  }

  private static void receives(Trial trial) {
    var calls = trial.world.nonblocking();
    inTurn(
        trial,
        i -> calls.receive(new int[1], trial.peer, i),
        i -> calls.send(new int[1], trial.peer, i));
  }

  private static void exchanges(Trial trial) {
    var calls = trial.world.nonblocking();
    IntFunction<Request> both =
        i -> calls.sendReceive(new int[1], trial.peer, i, new int[1], trial.peer, i);
    inTurn(trial, both, both);
  }

  private static void objects(Trial trial) {
    var calls = trial.world.nonblocking();
    inTurn(
        trial,
        i -> calls.receiveObject(String.class, trial.peer, i),
        i -> calls.sendObject("word", trial.peer, i));
  }

  private static void collectives(Trial trial) {
    try (var other = trial.world.duplicate()) {
      IntFunction<Request> sum = _ -> other.nonblocking().allreduce(new int[1], new int[1], Op.SUM);
      inTurn(trial, sum, sum);
    }
  }
}
