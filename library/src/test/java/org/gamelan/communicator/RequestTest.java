package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.Mpi.ANY_SOURCE;
import static org.gamelan.Mpi.ANY_TAG;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.gamelan.Mpi;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.request.Completion;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RequestTest {
  private static final int LONG_MESSAGE = 200_000;

  @Test
  void nullAndInactiveRequestsAreEmpty() {
    Mpi.run(
        1,
        world -> {
          Request inactive = world.persistent().receive(new int[1], 0, 0);
          Status status = inactive.await();
          assertThat(List.of(status.source(), status.tag(), (int) status.count()))
              .containsExactly(ANY_SOURCE, ANY_TAG, 0);
          assertThat(inactive.test()).contains(Status.EMPTY);
          assertThat(Requests.anyActive(inactive, null)).isFalse();
          assertThat(Requests.awaitAny(inactive, null)).isEmpty();
          assertThat(Requests.awaitSome(inactive, null)).isEmpty();
          assertThat(Requests.testAny(inactive, null)).isEmpty();
          assertThat(Requests.awaitAll(inactive, null)).containsExactly(Status.EMPTY, Status.EMPTY);
        });
  }

  @Test
  void eachWayOfCompletingReportsARequestOnce() {
    Mpi.run(
        1,
        world -> {
          var requests = new Request[4];
          Arrays.setAll(requests, tag -> world.nonblocking().receive(new int[1], 0, tag));
          assertThat(Requests.testSome(requests)).isEmpty();
          world.send(new int[1], 0, 2);
          assertThat(Requests.peekAny(requests).orElseThrow().index()).isEqualTo(2);
          assertThat(Requests.testAll(requests)).isEmpty();
          assertThat(Requests.peekAll(requests)).isEmpty();
          assertThat(Requests.awaitAny(requests).orElseThrow().status().tag()).isEqualTo(2);
          assertThat(Requests.testAny(requests)).isEmpty();
          world.send(new int[1], 0, 3);
          world.send(new int[1], 0, 0);
          assertThat(Requests.peekSome(requests)).map(Completion::index).containsExactly(0, 3);
          assertThat(Requests.awaitSome(requests)).map(Completion::index).containsExactly(0, 3);
          world.send(new int[1], 0, 1);
          assertThat(requests[1].peek().orElseThrow().tag()).isEqualTo(1);
          assertThat(Requests.peekAll(requests).orElseThrow().get(1).tag()).isEqualTo(1);
          assertThat(Requests.testAll(requests).orElseThrow())
              .map(Status::tag)
              .containsExactly(ANY_TAG, 1, ANY_TAG, ANY_TAG);
          assertThat(Requests.anyActive(requests)).isFalse();
        });
  }

  @ParameterizedTest
  @EnumSource
  void testingAloneMakesProgress(Job job) {
    job.run(
        3,
        world -> {
          int[] data = new int[LONG_MESSAGE];
          Arrays.fill(data, world.rank());
          Request shift =
              world
                  .nonblocking()
                  .sendReceiveReplace(data, (world.rank() + 1) % 3, 1, ANY_SOURCE, 1);
          while (shift.test().isEmpty()) {
            Thread.onSpinWait();
          }
          assertThat(shift.lastStatus().source()).isEqualTo((world.rank() + 2) % 3);
          assertThat(data).containsOnly((world.rank() + 2) % 3);
          world.sendReceiveReplace(data, (world.rank() + 2) % 3, 2, ANY_SOURCE, 2);
          assertThat(data).containsOnly(world.rank());
        });
  }

  @ParameterizedTest
  @EnumSource
  void persistentRequestsSendWhatTheBufferHoldsAtEachStart(Job job) {
    job.run(
        3,
        world -> {
          for (SendMode mode : SendMode.values()) {
            for (int length : new int[] {1, LONG_MESSAGE}) {
              int[] out = new int[length];
              int[] in = new int[length];
              int left = (world.rank() + 2) % 3;
              try (PersistentRequest receive = world.persistent().receive(in, left, 0);
                  PersistentRequest send =
                      world.persistent().send(out, (world.rank() + 1) % 3, 0, mode)) {
                for (int round = 0; round < 3; round++) {
                  Arrays.fill(out, 10 * round + world.rank());
                  Requests.startAll(receive, null, send);
                  assertFails(ErrorClass.REQUEST, receive::start, "still active");
                  Requests.awaitAll(receive, send);
                  assertThat(in[length - 1]).isEqualTo(10 * round + left);
                }
                send.free();
                assertFails(ErrorClass.REQUEST, send::start, "freed");
              }
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aSynchronousSendWaitsForItsMatch(Job job) {
    job.run(
        2,
        world -> {
          if (world.rank() == 0) {
            Request send = world.nonblocking().send(new int[1], 1, 0, SendMode.SYNCHRONOUS);
            world.receive(null, 1, 1);
            assertThat(send.test()).isEmpty();
            world.send(null, 1, 2);
            send.await();
          } else {
            world.probe(0, 0);
            world.sendReceive(null, 0, 1, null, 0, 2);
            world.receive(new int[1], 0, 0);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void eitherTheCancelOrTheTransferSucceeds(Job job) {
    job.run(
        2,
        world -> {
          for (int round = 0; round < 300; round++) {
            int[] data = new int[round % 3 == 0 ? LONG_MESSAGE : 1];
            boolean[] cancelled = new boolean[1];
            if (world.rank() == 0) {
              Request send = world.nonblocking().send(data, 1, round, SendMode.SYNCHRONOUS);
              send.cancel();
              cancelled[0] = send.await().isCancelled();
              world.send(cancelled, 1, 1000);
            } else {
              Request receive = world.nonblocking().receive(data, 0, round);
              world.receive(cancelled, 0, 1000);
              receive.cancel();
              assertThat(receive.await().isCancelled()).isEqualTo(cancelled[0]);
              assertThat(world.tryProbe(0, round)).isEmpty();
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void cancellingASendNeedsNoCallOnTheReceiver(Job job) {
    var cancelled = new CountDownLatch(1);
    job.run(
        3,
        world -> {
          if (world.rank() == 0) {
            // Rank 1 is outside MPI, and rank 2 is finalizing or gone.
            Request toBusy = world.nonblocking().send(new int[LONG_MESSAGE], 1, 0);
            toBusy.cancel();
            assertThat(toBusy.await().isCancelled()).isTrue();
            cancelled.countDown();
            while (!world.endpoint().context().peer(2).doorbell().isClosed()) {
              Thread.sleep(1);
            }
            Request toGone = world.nonblocking().send(new int[LONG_MESSAGE], 2, 0);
            toGone.cancel();
            assertThat(toGone.await().isCancelled()).isTrue();
            assertFails(
                ErrorClass.OTHER,
                () -> world.send(new int[LONG_MESSAGE], 2, 5),
                "rank 2 finalized",
                "tag 5");
          } else if (world.rank() == 1) {
            cancelled.await();
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void freeingARequestOrItsTypeAndFinalizingDoNotStopTheTransfer(Job job) {
    job.run(
        2,
        world -> {
          int[] data = new int[2 * LONG_MESSAGE];
          if (world.rank() == 0) {
            Arrays.setAll(data, i -> i);
            try (Datatype evens = Datatype.INT.vector(LONG_MESSAGE, 1, 2).commit()) {
              world.nonblocking().send(Data.of(data, 1, evens), 1, 0).free();
            }
          } else {
            Thread.sleep(100);
            world.receive(data, 0, 0);
            assertThat(data[LONG_MESSAGE - 1]).isEqualTo(2 * LONG_MESSAGE - 2);
          }
        });
  }

  @Test
  void awaitAllPutsEachErrorInItsStatus() {
    Mpi.run(
        1,
        world -> {
          var seen = new ArrayList<MpiException>();
          world.setErrorHandler((_, error) -> seen.add(error));
          Request fits = world.nonblocking().receive(new int[2], 0, 0);
          Request overflows = world.nonblocking().receive(new int[1], 0, 1);
          world.send(new int[2], 0, 0);
          world.send(new int[2], 0, 1);
          assertFails(
              ErrorClass.IN_STATUS,
              () -> Requests.awaitAll(fits, overflows),
              "number 1",
              "TRUNCATE");
          assertThat(fits.lastStatus().error()).isEmpty();
          assertThat(overflows.lastStatus().error().map(MpiException::errorClass))
              .contains(ErrorClass.TRUNCATE);
          assertThat(seen).map(MpiException::errorClass).containsExactly(ErrorClass.IN_STATUS);
        });
  }

  @ParameterizedTest
  @EnumSource
  void detachingWaitsForBufferedMessages(Job job) {
    job.run(
        2,
        world -> {
          int[] data = new int[LONG_MESSAGE];
          for (BufferedSends room : List.of(Mpi.of(world).bufferedSends(), world.bufferedSends())) {
            if (world.rank() == 1) {
              world.receive(null, 0, 1);
              world.receive(data, 0, 0);
              assertThat(data).containsOnly(5);
              continue;
            }
            room.attach(5L * LONG_MESSAGE);
            assertFails(ErrorClass.BUFFER, () -> room.attach(1), "attached already");
            Arrays.fill(data, 5);
            world.send(data, 1, 0, SendMode.BUFFERED);
            Arrays.fill(data, 6);
            assertFails(
                ErrorClass.BUFFER,
                () -> world.send(data, 1, 0, SendMode.BUFFERED),
                "800000",
                "1000000");
            Request flush = room.startFlush();
            assertThat(flush.test()).isEmpty();
            world.send(null, 1, 1);
            assertThat(room.detach()).isEqualTo(5L * LONG_MESSAGE);
            flush.await();
            room.flush();
          }
        });
  }

  @Test
  void badArgumentsNameTheirValues() {
    Mpi.run(
        3,
        world -> {
          int[] data = new int[4];
          String place = "on rank " + world.rank() + " in ";
          assertFails(
              ErrorClass.RANK, () -> world.send(data, 3, 0), place + "send", "is 3", "0 to 2");
          assertFails(
              ErrorClass.RANK, () -> world.receive(data, -1, 0), place + "receive", "is -1");
          assertFails(ErrorClass.RANK, () -> world.send(data, ANY_SOURCE, 0), "destination");
          assertFails(ErrorClass.TAG, () -> world.nonblocking().send(data, 0, -5), "is -5");
          assertFails(ErrorClass.TAG, () -> world.probe(0, -1), "is -1", "ANY_TAG");
          assertFails(
              ErrorClass.BUFFER,
              () -> world.send(data, 5, Datatype.INT, 0, 0),
              "5 items",
              "int[4]");
          assertFails(
              ErrorClass.TYPE,
              () -> world.send(data, 1, Datatype.INT.contiguous(2), 0, 0),
              "commit");
          assertFails(ErrorClass.TYPE, () -> world.send(data, 3, null, 0, 0), place + "send");
          assertFails(ErrorClass.TYPE, () -> world.receive(data, 3, null, 0, 0), "null");
          // The receive of a refused exchange must not stay posted.
          assertFails(
              ErrorClass.RANK, () -> world.sendReceive(data, 9, data.clone(), world.rank()));
          world.send(new double[1], world.rank(), 0);
          assertFails(
              ErrorClass.TYPE, () -> world.receive(data, world.rank(), 0), "1 DOUBLE", "4 INT");
        });
  }
}
