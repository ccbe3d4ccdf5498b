package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.Mpi.ANY_SOURCE;
import static org.gamelan.Mpi.ANY_TAG;
import static org.gamelan.Mpi.PROC_NULL;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gamelan.Mpi;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class MatchingTest {
  private static final int[] LENGTHS = {1, 3, 9, 700, 1100, 2049, 9000, 32_768, 32_769, 70_001};
  private static final int SYNC = 99;

  private record Wish(int source, int tag) {
    boolean accepts(int from, int withTag) {
      return (source == ANY_SOURCE || source == from) && (tag == ANY_TAG || tag == withTag);
    }
  }

  /**
   * Senders take turns, so the order of arrival is known, and a list is the model: each message
   * goes to the earliest receive that accepts it. Half of the receives are posted before the
   * messages.
   */
  @Property(seed = "1", tries = 25)
  void agreesWithAListModel(@ForAll long seed) {
    var random = new Random(seed);
    int messages = 40;
    int[] from = random.ints(messages, 1, 3).sorted().toArray();
    int[] tags = random.ints(messages, 0, 3).toArray();
    int[] lengths = random.ints(messages, 0, LENGTHS.length).map(i -> LENGTHS[i]).toArray();
    int[] modes = random.ints(messages, 0, SendMode.values().length).toArray();
    var wishes = new ArrayList<Wish>();
    while (wishes.size() < 2 * messages) {
      boolean last = wishes.size() >= messages;
      wishes.add(
          new Wish(
              last || random.nextInt(3) == 0 ? ANY_SOURCE : 1 + random.nextInt(2),
              last || random.nextInt(3) == 0 ? ANY_TAG : random.nextInt(3)));
    }
    int[] expected = model(from, tags, wishes);
    Job.runOnAll(
        3,
        world -> {
          if (world.rank() > 0) {
            world.receive(null, 0, SYNC);
            var sends = new ArrayList<Request>();
            for (int m = 0; m < messages; m++) {
              if (from[m] == world.rank()) {
                int[] data = new int[lengths[m]];
                Arrays.fill(data, m);
                sends.add(
                    world
                        .nonblocking()
                        .send(data, 0, tags[m], List.of(SendMode.values()).get(modes[m])));
              }
            }
            Requests.awaitAll(sends);
            return;
          }
          int[][] buffers = new int[wishes.size()][70_001];
          var receives = new ArrayList<Request>();
          for (int w = 0; w < wishes.size(); w++) {
            if (w == messages / 2) {
              letSend(world, 1, from);
              letSend(world, 2, from);
            }
            receives.add(
                world
                    .nonblocking()
                    .receive(buffers[w], wishes.get(w).source(), wishes.get(w).tag()));
          }
          for (int w = 0; w < wishes.size(); w++) {
            int m = expected[w];
            if (m < 0) {
              receives.get(w).cancel();
              assertThat(receives.get(w).await().isCancelled()).isTrue();
            } else {
              Status status = receives.get(w).await();
              assertThat(List.of(status.source(), status.tag(), (int) status.count()))
                  .isEqualTo(List.of(from[m], tags[m], lengths[m]));
              assertThat(List.of(buffers[w][0], buffers[w][lengths[m] - 1])).containsOnly(m);
            }
          }
        });
  }

  /** The messages lie unread in the link, or are on their way, while the receives are posted. */
  @Property(seed = "2", tries = 20)
  void aBurstOfReceivesAgreesWithTheModel(@ForAll long seed) {
    var random = new Random(seed);
    int messages = 60;
    int[] tags = random.ints(messages, 0, 12).map(i -> i / 11).toArray();
    int[] lengths = random.ints(messages, 0, 24).map(i -> i < 6 ? LENGTHS[i] : 2).toArray();
    var wishes = new ArrayList<>(Arrays.stream(tags).mapToObj(tag -> new Wish(1, tag)).toList());
    Collections.swap(wishes, random.nextInt(messages), random.nextInt(messages));
    int[] expected = model(IntStream.generate(() -> 1).limit(messages).toArray(), tags, wishes);
    boolean waitsForThem = random.nextBoolean();
    Job.runOnAll(
        2,
        world -> {
          world.barrier();
          if (world.rank() == 1) {
            for (int m = 0; m < messages; m++) {
              world.send(IntStream.range(m, m + lengths[m]).toArray(), 0, tags[m]);
            }
            return;
          }
          int[][] buffers = new int[messages][LENGTHS[5]];
          LockSupport.parkNanos(waitsForThem ? 20_000_000 : 0);
          var receives = new ArrayList<Request>();
          for (int w = 0; w < messages; w++) {
            receives.add(world.nonblocking().receive(buffers[w], 1, wishes.get(w).tag()));
          }
          List<Status> statuses = Requests.awaitAll(receives);
          for (int w = 0; w < messages; w++) {
            int m = expected[w];
            assertThat(statuses.get(w).tag()).isEqualTo(tags[m]);
            assertThat(Arrays.copyOf(buffers[w], (int) statuses.get(w).count()))
                .isEqualTo(IntStream.range(m, m + lengths[m]).toArray());
          }
        });
  }

  /** Lets a rank send, and polls until all of its envelopes are here. */
  private static void letSend(Communicator world, int rank, int[] from) {
    long envelopes = world.endpoint().engine().envelopesReceived();
    long expected = Arrays.stream(from).filter(source -> source == rank).count();
    world.send(null, rank, SYNC);
    while (world.endpoint().engine().envelopesReceived() < envelopes + expected) {
      world.tryProbe(0, SYNC);
    }
  }

  private static int[] model(int[] from, int[] tags, List<Wish> wishes) {
    int[] matched = new int[wishes.size()];
    Arrays.fill(matched, -1);
    for (int m = 0; m < from.length; m++) {
      int w = 0;
      while (matched[w] >= 0 || !wishes.get(w).accepts(from[m], tags[m])) {
        w++;
      }
      matched[w] = m;
    }
    return matched;
  }

  @Test
  void aMatchedProbeTakesItsMessageOutOfMatching() {
    Job.runOnAll(
        2,
        world -> {
          if (world.rank() == 0) {
            Requests.awaitAll(
                world.nonblocking().send(new int[100_000], 1, 4),
                world.nonblocking().send(new int[] {2}, 1, 4));
            return;
          }
          assertThat(world.probe(ANY_SOURCE, ANY_TAG).count(Datatype.INT)).isEqualTo(100_000);
          Message first = world.claim(0, 4);
          int[] second = new int[1];
          world.receive(second, 0, 4);
          assertThat(second).containsExactly(2);
          assertThat(world.tryClaim(ANY_SOURCE, ANY_TAG)).isEmpty();
          assertThat(first.startReceive(new int[100_000]).await().count()).isEqualTo(100_000);
          assertFails(ErrorClass.REQUEST, () -> first.receive(second), "received already");
        });
  }

  @Test
  void nobodyAnswersAtOnce() {
    Mpi.run(
        1,
        world -> {
          int[] buffer = {7};
          world.send(buffer, PROC_NULL, 1, SendMode.SYNCHRONOUS);
          for (Status status :
              List.of(
                  world.receive(buffer, PROC_NULL, 3),
                  world.probe(PROC_NULL, 3),
                  world.tryProbe(PROC_NULL, 3).orElseThrow(),
                  world.claim(PROC_NULL, 3).receive(buffer),
                  world.nonblocking().receive(buffer, PROC_NULL, 3).await(),
                  world.persistent().receive(buffer, PROC_NULL, 3).start().await(),
                  world.sendReceive(buffer, PROC_NULL, buffer, PROC_NULL),
                  world
                      .nonblocking()
                      .sendReceiveReplace(buffer, PROC_NULL, 0, PROC_NULL, 0)
                      .await())) {
            assertThat(List.of(status.source(), status.tag(), (int) status.count(Datatype.INT)))
                .containsExactly(PROC_NULL, ANY_TAG, 0);
          }
          assertThat(buffer).containsExactly(7);
        });
  }

  @Test
  void manyReceivesMatchInReverse() {
    int count = 50_000;
    Job.runOnAll(
        2,
        world -> {
          int[][] values = new int[count][1];
          if (world.rank() == 0) {
            world.receive(null, 1, 0);
            for (int tag = count - 1; tag >= 0; tag--) {
              world.send(new int[] {tag}, 1, tag);
            }
            return;
          }
          try (var pending = world.requests()) {
            for (int tag = 0; tag < count; tag++) {
              pending.receive(values[tag], 0, tag);
            }
            world.send(null, 0, 0);
          }
          assertThat(java.util.stream.IntStream.range(0, count))
              .allMatch(tag -> values[tag][0] == tag);
        });
  }

  @Test
  void twoHundredThousandMessagesWaitForTheFirstReceive() {
    int count = 200_000;
    Job.runOnAll(
        2,
        world -> {
          int[] value = new int[1];
          if (world.rank() == 0) {
            for (value[0] = 0; value[0] < count; value[0]++) {
              world.send(value, 1, 1);
            }
            world.send(null, 1, 2);
            return;
          }
          world.receive(null, 0, 2);
          int inOrder = 0;
          for (int i = 0; i < count; i++) {
            world.receive(value, ANY_SOURCE, ANY_TAG);
            inOrder += value[0] == i ? 1 : 0;
          }
          assertThat(inOrder).isEqualTo(count);
        });
  }

  @Test
  void pastTheBudgetOnlyEnvelopesTravel() {
    int count = 4000;
    Job.THREADS.run(
        2,
        world -> {
          byte[] data = new byte[128 * 1024];
          if (world.rank() == 0) {
            var sends = new ArrayList<Request>();
            for (int i = 0; i < count; i++) {
              sends.add(world.nonblocking().send(data, 1, 1));
              sends.getLast().peek();
            }
            world.send(null, 1, 2);
            world.receive(null, 1, 3);
            assertThat(sends.stream().filter(send -> send.peek().isEmpty())).isNotEmpty();
            world.send(null, 1, 4);
            Requests.awaitAll(sends);
            return;
          }
          world.receive(null, 0, 2);
          world.send(null, 0, 3);
          world.receive(null, 0, 4);
          for (int i = 0; i < count; i++) {
            assertThat(world.receive(data, 0, 1).count()).isEqualTo(data.length);
          }
        });
  }
}
