package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;
import org.gamelan.request.Requests;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectCallsTest {
  sealed interface Order {}

  record Work(String name, List<Point> points) implements Order {}

  record Stop() implements Order {}

  record Point(int x, double y) {}

  @Test
  void objectsKeepTheirOrderAndClass() {
    var work = new Work("w".repeat(300_000), List.of(new Point(1, 2)));
    Job.runOnAll(
        2,
        world -> {
          if (world.rank() == 0) {
            world.receive(null, 1, 0);
            var first = world.nonblocking().sendObject(work, 1, 3);
            world.sendObject(new Stop(), 1, 3);
            world.sendObject(null, 1, 3);
            world.sendObject("last", 1, 4);
            first.await();
          } else {
            var first = world.nonblocking().receiveObject(Order.class, 0, 3);
            var second =
                world.nonblocking().receiveObject(Order.class, Mpi.ANY_SOURCE, Mpi.ANY_TAG);
            world.send(null, 0, 0);
            assertThat(world.receiveObject(Order.class, 0, 3)).isNull();
            assertThat(Requests.awaitAll(first, second).get(1).tag()).isEqualTo(3);
            assertThat(first.value()).isEqualTo(work).isSameAs(first.value());
            assertThat(second.value()).isEqualTo(new Stop());
            Message message = world.claim(Mpi.ANY_SOURCE, Mpi.ANY_TAG);
            assertThat(message.status().tag()).isEqualTo(4);
            assertThat(message.receiveObject(String.class)).isEqualTo("last");
            assertFails(ErrorClass.REQUEST, () -> message.receiveObject(String.class), "already");
          }
        });
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Field(String name, long[] values) {}

  @Test
  void arraysOfEveryLengthMayChangeOnceTheirSendReturns() {
    Job.runOnAll(
        2,
        world -> {
          for (int length : new int[] {0, 100, 127, 128, 4000, 4100, 17_000, 300_000, 3}) {
            long[] values = LongStream.range(0, length).toArray();
            var field = new Field("f", values.clone());
            for (int way = 0; way < 3; way++) {
              if (world.rank() == 0) {
                world.sendObject(field, 1, way);
                continue;
              }
              Field copy =
                  switch (way) {
                    case 0 -> world.receiveObject(Field.class, 0, way);
                    case 1 -> world.claim(0, way).receiveObject(Field.class);
                    default -> world.nonblocking().receiveObject(Field.class, 0, way).value();
                  };
              assertThat(Arrays.equals(copy.values(), values)).isTrue();
            }
            Arrays.fill(field.values(), -1);
          }
        });
  }

  @Test
  void aRunOfLikeArraysIsFollowedByOthers() {
    Job.runOnAll(
        1,
        world -> {
          var sent = new ArrayList<Object>();
          var received = new ArrayList<Object>();
          for (int i = 0; i < 16; i++) {
            var numbers = IntStream.range(i, i + (i == 11 ? 499 : 500));
            sent.add(i == 5 ? numbers.asLongStream().toArray() : numbers.toArray());
            world.sendObject(sent.getLast(), 0);
            received.add(world.receiveObject(Object.class, 0));
          }
          assertThat(Arrays.deepEquals(received.toArray(), sent.toArray())).isTrue();
        });
  }

  @Test
  void aReceiveCanBeCancelledOrBecomeAFuture() {
    Job.runOnAll(
        1,
        world -> {
          var never = world.nonblocking().receiveObject(String.class, 0, 0);
          never.cancel();
          assertThat(never.await().isCancelled()).isTrue();
          assertFails(ErrorClass.REQUEST, never::value, "cancelled");
          var later = world.nonblocking().receiveObject(String.class, 0, 0);
          var future = later.toFuture().thenApply(_ -> later.value());
          world.sendObject("here", 0, 0);
          assertThat(future.get()).isEqualTo("here");
          assertThat(world.receiveObject(String.class, Mpi.PROC_NULL, 0)).isNull();
          assertThat(world.nonblocking().receiveObject(String.class, Mpi.PROC_NULL, 0).value())
              .isNull();
        });
  }

  @Test
  void threadsThatReceiveAtOnceGetWholeMessages() {
    Job.runOnAll(
        2,
        world -> {
          if (world.rank() == 0) {
            IntStream.range(0, 300).forEach(i -> world.sendObject("x".repeat(i * 100), 1, 0));
            return;
          }
          Set<Integer> lengths = ConcurrentHashMap.newKeySet();
          try (var pool = Executors.newFixedThreadPool(3)) {
            for (int i = 0; i < 300; i++) {
              pool.execute(
                  () -> lengths.add(world.receiveObject(String.class, Mpi.ANY_SOURCE, 0).length()));
            }
          }
          assertThat(lengths).hasSize(300);
        });
  }

  @Test
  void plainDataWillDoWhereTheClassDescribesIt() {
    Job.runOnAll(
        1,
        world -> {
          world.send(new double[] {1, 2, 3}, 0, 0);
          assertThat(world.receiveObject(double[].class, 0, 0)).containsExactly(1, 2, 3);
          world.send(new Point(1, 2), 0, 0);
          assertThat(world.receiveObject(Point.class, 0, 0)).isEqualTo(new Point(1, 2));
          world.send(7L, 0, 0);
          assertThat(world.receiveObject(Long.class, 0, 0)).isEqualTo(7);
        });
  }

  @Test
  void mismatchesAreExplainedAndUseUpTheMessage() {
    Job.runOnAll(
        1,
        world -> {
          for (Class<?> type :
              List.of(String.class, Object.class, int[].class, double[][].class, Double.class)) {
            world.send(new double[3], 0, 5);
            assertFails(
                ErrorClass.TYPE, () -> world.receiveObject(type, 0, 5), "3 DOUBLE", "sendObject");
          }
          for (int room : new int[] {1, 100}) {
            world.sendObject("text", 0, 5);
            assertFails(
                ErrorClass.TYPE, () -> world.receive(new int[room], 0, 5), "sent an object");
          }
          world.sendObject("text", 0, 5);
          assertFails(
              ErrorClass.TYPE, () -> world.receiveObject(Point.class, 0, 5), "String", "Point");
          assertFails(
              ErrorClass.TYPE,
              () -> world.sendObject(new Object(), 0, 5),
              "java.lang.Object",
              "Serializable");
          assertFails(ErrorClass.BUFFER, () -> world.send("text", 0, 5), "sendObject");
          assertThat(world.tryProbe(0, 5)).isEmpty();
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void collectivesAgreeWithTheModel(int ranks) {
    Job.runOnAll(
        ranks,
        world -> {
          int me = world.rank();
          for (int length : new int[] {1, 200, 5000}) {
            List<String> all =
                IntStream.range(0, ranks)
                    .mapToObj(rank -> ("" + rank).repeat(length + rank))
                    .toList();
            String own = all.get(me);
            String joined = String.join("", all);
            assertThat(world.allgatherObjects(own, String.class)).isEqualTo(all);
            assertThat(world.alltoallObjects(all, String.class))
                .isEqualTo(Collections.nCopies(ranks, own));
            assertThat(world.alltoallObjects(Collections.nCopies(ranks, own), String.class))
                .isEqualTo(all);
            assertThat(world.allreduceObjects(own, String.class, String::concat)).isEqualTo(joined);
            for (int root = 0; root < ranks; root++) {
              boolean isRoot = me == root;
              assertThat(world.broadcast(own, String.class, root)).isEqualTo(all.get(root));
              assertThat(world.gatherObjects(own, String.class, root).orElse(null))
                  .isEqualTo(isRoot ? all : null);
              assertThat(world.scatterObjects(isRoot ? all : null, String.class, root))
                  .isEqualTo(own);
              assertThat(world.reduceObjects(own, String.class, String::concat, root).orElse(null))
                  .isEqualTo(isRoot ? joined : null);
            }
          }
        });
  }

  @Test
  void broadcastTakesEveryLengthAroundItsFirstMessage() {
    Job.THREADS.run(
        2,
        world -> {
          for (int length = 150; length < 260; length++) {
            String text = "a".repeat(length);
            assertThat(world.broadcast(world.rank() == 0 ? text : null, String.class, 0))
                .isEqualTo(text);
          }
        });
  }

  @Test
  void oneRanksFailureEndsTheCollectiveOnAll() {
    Job.runOnAll(
        5,
        world -> {
          Object own = world.rank() == 3 ? new Object() : "fine";
          List<Object> each = new ArrayList<>(List.of("a", "b", own, "d", "e"));
          List<Runnable> calls =
              List.of(
                  () -> world.broadcast(own, Object.class, 3),
                  () -> world.gatherObjects(own, Object.class, 1),
                  () -> world.allgatherObjects(own, Object.class),
                  () -> world.scatterObjects(each, Object.class, 3),
                  () -> world.alltoallObjects(each, Object.class),
                  () -> world.reduceObjects(own, Object.class, (a, _) -> a, 1),
                  () -> world.allreduceObjects(own, Object.class, (a, _) -> a));
          for (Runnable call : calls) {
            assertFails(ErrorClass.TYPE, call::run, "rank 3");
          }
          assertFails(
              ErrorClass.OP,
              () -> world.allreduceObjects(world.rank(), Integer.class, (a, b) -> b / a),
              "by zero");
          assertFails(
              ErrorClass.COUNT,
              () -> world.scatterObjects(List.of(1), Integer.class, 0),
              "1 values for 5 ranks");
          assertFails(
              ErrorClass.ROOT, () -> world.reduceObjects(1, Integer.class, Integer::sum, 5), "5");
          assertThat(world.allreduceObjects(1, Integer.class, Integer::sum)).isEqualTo(5);
        });
  }

  @Test
  void anObjectBroadcastThatMeetsAPlainOneIsExplained() {
    Job.runOnAll(
        2,
        world -> {
          for (int root = 0; root < 2; root++) {
            int from = root;
            Runnable call =
                world.rank() == 0
                    ? () -> world.broadcast("a", String.class, from)
                    : () -> world.broadcast(new int[60], from);
            if (world.rank() == root) {
              call.run();
            } else {
              assertFails(ErrorClass.NOT_SAME, call::run, "an object", "60 INT");
            }
          }
        });
  }
}
