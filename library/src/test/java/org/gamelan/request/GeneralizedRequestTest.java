package org.gamelan.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.gamelan.Mpi;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class GeneralizedRequestTest {
  /** Notes what it is asked. */
  private static class Diary implements GeneralizedRequest.Work {
    final List<String> asked = new CopyOnWriteArrayList<>();

    @Override
    public Status status() {
      asked.add("status");
      return Status.EMPTY
          .withSource(4)
          .withTag(5)
          .withElements(Datatype.INT, 6)
          .withCancelled(asked.contains("cancel false"));
    }

    @Override
    public void free() {
      asked.add("free");
    }

    @Override
    public void cancel(boolean complete) {
      asked.add("cancel " + complete);
    }
  }

  @Test
  void theStatusIsAskedForEachLookAndTheWorkIsFreedLast() {
    Job.THREADS.run(
        1,
        world -> {
          var diary = new Diary();
          GeneralizedRequest request = Mpi.of(world).startRequest(diary);
          assertThat(request.test()).isEmpty();
          request.cancel();
          request.complete();
          request.cancel();
          assertThat(request.peek()).isPresent();
          Status status = request.await();
          request.free();
          assertThat(List.of(status.source(), status.tag(), (int) status.count()))
              .containsExactly(4, 5, 6);
          assertThat(status.isCancelled()).isTrue();
          assertThat(diary.asked)
              .containsExactly("cancel false", "cancel true", "status", "status", "free");
          assertFails(ErrorClass.REQUEST, request::complete, "already");
        });
  }

  @Test
  void aRequestThatIsFreedEarlyFreesItsWorkWhenThatIsComplete() {
    Job.THREADS.run(
        1,
        world -> {
          var diary = new Diary();
          GeneralizedRequest request = Mpi.of(world).startRequest(diary);
          request.free();
          assertThat(diary.asked).isEmpty();
          request.complete();
          assertThat(diary.asked).containsExactly("free");
        });
  }

  @Test
  void anotherThreadEndsAWaitThatAlsoCoversMessages() {
    Job.runOnAll(
        2,
        world -> {
          Request message = world.nonblocking().receive(new int[1], 1 - world.rank(), 0);
          for (int millis : new int[] {0, 1, 120}) {
            GeneralizedRequest work = Mpi.of(world).startRequest(new Diary());
            var _ =
                CompletableFuture.runAsync(
                    work::complete,
                    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS));
            assertThat(Requests.awaitAny(message, work).orElseThrow().index()).isEqualTo(1);
          }
          world.barrier();
          world.send(new int[1], 1 - world.rank(), 0);
          message.await();
        });
  }

  @Test
  void aFutureGetsTheStatusAndFreesTheWorkOnce() {
    Job.THREADS.run(
        1,
        world -> {
          for (String order : List.of("complete first", "future first", "freed meanwhile")) {
            var diary = new Diary();
            GeneralizedRequest request = Mpi.of(world).startRequest(diary);
            CompletableFuture<Status> early =
                order.equals("complete first") ? null : request.toFuture();
            if (order.equals("freed meanwhile")) {
              request.free();
            }
            request.complete();
            assertThat((early == null ? request.toFuture() : early).join().tag()).isEqualTo(5);
            assertThat(diary.asked).as(order).containsExactly("status", "free");
            request.cancel();
            request.await();
            request.free();
            assertThat(diary.asked).as(order).containsExactly("status", "free");
          }
        });
  }

  @Test
  void aFailureToFreeIsThatRequestsError() {
    Job.THREADS.run(
        1,
        world -> {
          var diary = new Diary();
          GeneralizedRequest bad =
              Mpi.of(world)
                  .startRequest(
                      new Diary() {
                        @Override
                        public void free() {
                          throw new IllegalStateException("stuck");
                        }
                      });
          GeneralizedRequest good = Mpi.of(world).startRequest(diary);
          bad.complete();
          good.complete();
          assertFails(
              ErrorClass.IN_STATUS, () -> Requests.awaitAll(bad, good), "number 0", "stuck");
          assertThat(bad.lastStatus().error()).isPresent();
          assertThat(diary.asked).containsExactly("status", "free");
        });
  }
}
