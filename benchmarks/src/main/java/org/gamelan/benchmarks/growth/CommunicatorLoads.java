package org.gamelan.benchmarks.growth;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.communicator.Communicator;
import org.gamelan.event.Event;
import org.gamelan.group.Group;
import org.gamelan.reduction.Op;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.tool.Tools;

/** Many collectives at once, and many communicators, groups and attributes. */
final class CommunicatorLoads {
  /** Enough calls for a communicator to set up all that it ever will. */
  private static final int CALLS_WHEN_BUSY = 40;

  static final List<Load> ALL =
      List.of(
          new Load("non-blocking collectives", 2_000, CommunicatorLoads::outstanding),
          new Load("persistent collectives", 2_000, CommunicatorLoads::persistent),
          new Load(
              "duplicates, freed in order", 1_000, t -> live(t, Communicator::duplicate, false)),
          new Load(
              "duplicates, freed in reverse", 1_000, t -> live(t, Communicator::duplicate, true)),
          new Load("splits, freed in order", 1_000, t -> live(t, world -> world.split(0), false)),
          new Load("splits, freed in reverse", 1_000, t -> live(t, world -> world.split(0), true)),
          new Load("busy communicators", 200, t -> live(t, CommunicatorLoads::busy, false)),
          new Load("communicators with a receive each", 1_000, CommunicatorLoads::receiving),
          new Load("communicators under a tool", 1_000, CommunicatorLoads::heard),
          new Load("groups", 10_000, CommunicatorLoads::groups),
          new Load("attributes", 10_000, CommunicatorLoads::attributes));

  private CommunicatorLoads() {}

  private static Request[] startSums(Trial trial, int[][] sums) {
    var requests = new Request[trial.amount];
    Arrays.setAll(
        requests, i -> trial.world.nonblocking().allreduce(new int[] {i}, sums[i], Op.SUM));
    return requests;
  }

  private static void awaitSums(Request[] requests, int[][] sums) {
    Requests.awaitAll(requests);
    for (int i = 0; i < sums.length; i++) {
      Trial.expect(2L * i, sums[i][0]);
    }
  }

  private static void outstanding(Trial trial) {
    var sums = new int[trial.amount][1];
    Request[] requests = startSums(trial, sums);
    trial.peak(requests);
    awaitSums(requests, sums);
  }

  private static void persistent(Trial trial) {
    var sums = new int[trial.amount][1];
    var requests = new PersistentRequest[trial.amount];
    Arrays.setAll(
        requests, i -> trial.world.persistent().allreduce(new int[] {i}, sums[i], Op.SUM));
    Requests.startAll(requests);
    trial.peak(requests);
    awaitSums(requests, sums);
    Arrays.stream(requests).forEach(Request::free);
  }

  private static void live(
      Trial trial, Function<Communicator, Communicator> make, boolean reversed) {
    List<Communicator> all =
        Stream.generate(() -> make.apply(trial.world)).limit(trial.amount).toList();
    trial.peak(all);
    (reversed ? all.reversed() : all).forEach(Communicator::close);
  }

  private static Communicator busy(Communicator world) {
    Communicator copy = world.duplicate();
    for (int i = 0; i < CALLS_WHEN_BUSY; i++) {
      Trial.expect(2L * i, copy.allreduce(i, Op.SUM));
    }
    return copy;
  }

  private static void receiving(Trial trial) {
    List<Communicator> all = Stream.generate(trial.world::duplicate).limit(trial.amount).toList();
    List<Request> receives =
        all.stream().map(each -> each.nonblocking().receive(new int[1], trial.peer)).toList();
    trial.peak(all);
    for (int i = 0; i < trial.amount; i++) {
      all.get(i).send(new int[1], trial.peer);
      receives.get(i).await();
      all.get(i).close();
    }
  }

  private static void heard(Trial trial) {
    try (var tools = Tools.open(trial.world)) {
      tools.listen(Event.MessageSent.class, _ -> {});
      receiving(trial);
    }
  }

  private static void groups(Trial trial) {
    Group both = trial.world.group();
    List<Group> all =
        IntStream.range(0, trial.amount).mapToObj(i -> both.include(i % 2).union(both)).toList();
    trial.peak(all);
    all.forEach(group -> Trial.expect(1, group.difference(both.include(0)).size()));
  }

  private static void attributes(Trial trial) {
    List<AttributeKey<Integer>> keys =
        Stream.generate(AttributeKey::<Integer>inherited).limit(trial.amount).toList();
    try (var first = trial.world.duplicate()) {
      keys.forEach(key -> first.attributes().set(key, 1));
      try (var second = first.duplicate()) {
        trial.peak(keys);
        keys.forEach(key -> Trial.expect(1, second.attributes().get(key).orElseThrow()));
        keys.forEach(first.attributes()::delete);
      }
    }
  }
}
