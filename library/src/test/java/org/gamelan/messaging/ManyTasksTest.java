package org.gamelan.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class ManyTasksTest {
  private static final int MANY = 2000;

  private static final class Counting extends Task {
    private final Receive receive = new Receive();
    private final AtomicLong steps;

    Counting(AtomicLong steps) {
      this.steps = steps;
    }

    @Override
    protected Step advance() {
      steps.incrementAndGet();
      return receive.isDone() ? Step.FINISHED : Step.STUCK;
    }

    @Override
    protected Operation blocker() {
      return receive;
    }
  }

  @Test
  void tasksThatEndSinglyTakeAFewStepsEach() {
    Job.runOnAll(
        1,
        world -> {
          Context context = world.endpoint().context();
          var steps = new AtomicLong();
          var tasks = new ArrayList<Counting>();
          for (int tag = 0; tag < MANY; tag++) {
            var task = new Counting(steps);
            task.receive.cursor.open(new int[1], true);
            context.engine().start(task.receive.from(context, 0, tag));
            context.engine().start(task);
            tasks.add(task);
          }
          for (int tag = 0; tag < MANY; tag++) {
            world.send(new int[1], 0, tag);
            context.engine().await(tasks.get(tag));
          }
          assertThat(steps.get()).isLessThan(10L * MANY);
        });
  }

  @Test
  void manyCollectivesOfSeveralRoundsEndWhileNobodyPolls() {
    Job.runOnAll(
        5,
        world -> {
          var sums = new int[MANY / 4][1];
          List<CompletableFuture<?>> futures = new ArrayList<>();
          for (int i = 0; i < sums.length; i++) {
            futures.add(world.nonblocking().allreduce(new int[] {i}, sums[i], Op.SUM).toFuture());
          }
          futures.forEach(CompletableFuture::join);
          for (int i = 0; i < sums.length; i++) {
            assertThat(sums[i]).containsExactly(5 * i);
          }
        });
  }

  @Test
  void oneOfManyObjectReceivesCanBeCancelled() {
    Job.runOnAll(
        1,
        world -> {
          List<? extends Request> requests =
              IntStream.range(0, MANY)
                  .mapToObj(tag -> world.nonblocking().receiveObject(String.class, 0, tag))
                  .toList();
          assertThat(requests.getFirst().test()).isEmpty();
          requests.getFirst().cancel();
          assertThat(requests.getFirst().await().isCancelled()).isTrue();
          IntStream.range(1, MANY).forEach(tag -> world.sendObject("word", 0, tag));
          assertThat(Requests.awaitAll(requests)).noneMatch(status -> status.isCancelled());
        });
  }
}
