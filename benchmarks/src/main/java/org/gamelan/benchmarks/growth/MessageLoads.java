package org.gamelan.benchmarks.growth;

import static org.gamelan.Mpi.ANY_SOURCE;
import static org.gamelan.Mpi.ANY_TAG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.partition.PartitionedSend;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.request.SendMode;

/** Many messages, deep queues and many requests. Rank 0 sends, and message {@code i} holds i. */
final class MessageLoads {
  /** A call on an array of requests has to look at each, so the number of calls stays the same. */
  private static final int CALLS_ON_ARRAY = 100;

  /** Past the largest message that travels in one frame. */
  private static final int LONG_INTS = 10_000;

  /** Well above the number of spare operations that a rank keeps, which cost no new memory. */
  private static final int DEEP = 15_000;

  /** How the receives name the messages. */
  private enum Order {
    AS_SENT,
    REVERSED,
    ANY_SOURCE_REVERSED,
    ANY_TAG
  }

  static final List<Load> ALL =
      List.of(
          new Load("messages", 50_000, MessageLoads::stream),
          new Load("posted receives, in order", DEEP, t -> posted(t, Order.AS_SENT)),
          new Load("posted receives, reversed", DEEP, t -> posted(t, Order.REVERSED)),
          new Load("posted receives, any source", DEEP, t -> posted(t, Order.ANY_SOURCE_REVERSED)),
          new Load("posted receives, any tag", DEEP, t -> posted(t, Order.ANY_TAG)),
          new Load("posted receives, native memory", DEEP, MessageLoads::postedNative),
          new Load("posted receives, cancelled", DEEP, MessageLoads::cancelled),
          new Load("unexpected, in order", DEEP, t -> unexpected(t, Order.AS_SENT)),
          new Load("unexpected, reversed", DEEP, t -> unexpected(t, Order.REVERSED)),
          new Load("unexpected, any source", DEEP, t -> unexpected(t, Order.ANY_SOURCE_REVERSED)),
          new Load("unexpected, any tag", DEEP, t -> unexpected(t, Order.ANY_TAG)),
          new Load("unexpected, 40 kB each", 500, t -> sent(t, SendMode.STANDARD, LONG_INTS)),
          new Load("synchronous sends", DEEP, t -> sent(t, SendMode.SYNCHRONOUS, 1)),
          new Load("buffered sends", DEEP, t -> sent(t, SendMode.BUFFERED, 1)),
          new Load("requests, awaitAny", 10_000, t -> oneByOne(t, MessageLoads::awaitAny)),
          new Load("requests, testSome", 10_000, t -> oneByOne(t, MessageLoads::testSome)),
          new Load("persistent requests", 10_000, MessageLoads::persistent),
          new Load("receives of objects", 2_000, MessageLoads::objects),
          new Load("partitions", 20_000, MessageLoads::partitions),
          new Load("partitioned requests", 500, MessageLoads::partitionedRequests));

  private MessageLoads() {}

  private static void stream(Trial trial) {
    var word = new int[1];
    for (int i = 0; i < trial.amount; i++) {
      if (trial.sends()) {
        word[0] = i;
        trial.world.send(word, trial.peer);
      } else {
        trial.world.receive(word, trial.peer);
        Trial.expect(i, word[0]);
      }
    }
    trial.peak(word);
  }

  private static void sendAll(Trial trial) {
    for (int i = 0; i < trial.amount; i++) {
      trial.world.send(new int[] {i}, trial.peer, i);
    }
  }

  private static Request[] receiveAll(Trial trial, Order order, int[][] words) {
    var requests = new Request[trial.amount];
    int source = order == Order.ANY_SOURCE_REVERSED ? ANY_SOURCE : trial.peer;
    for (int step = 0; step < trial.amount; step++) {
      int i = trial.place(step, order == Order.REVERSED || order == Order.ANY_SOURCE_REVERSED);
      requests[i] =
          trial.world.nonblocking().receive(words[i], source, order == Order.ANY_TAG ? ANY_TAG : i);
    }
    return requests;
  }

  private static void check(int[][] words) {
    for (int i = 0; i < words.length; i++) {
      Trial.expect(i, words[i][0]);
    }
  }

  private static void posted(Trial trial, Order order) {
    if (trial.sends()) {
      trial.peak(trial);
      sendAll(trial);
    } else {
      var words = new int[trial.amount][1];
      Request[] requests = receiveAll(trial, order, words);
      trial.peak(requests);
      Requests.awaitAll(requests);
      check(words);
    }
  }

  /** The library checks that such buffers do not overlap. */
  private static void postedNative(Trial trial) {
    if (trial.sends()) {
      trial.peak(trial);
      sendAll(trial);
      return;
    }
    try (var arena = Arena.ofConfined();
        var pending = trial.world.requests()) {
      MemorySegment words = arena.allocate(ValueLayout.JAVA_INT, trial.amount);
      for (int step = 0; step < trial.amount; step++) {
        int i = step % 2 == 0 ? step / 2 : trial.place(step / 2, true);
        pending.receive(
            Data.of(words.asSlice((long) i * Integer.BYTES), 1, Datatype.INT), trial.peer, i);
      }
      trial.peak(pending);
    }
  }

  /** All have one tag, and the last is withdrawn first. */
  private static void cancelled(Trial trial) {
    Request[] requests = receiveAll(trial, Order.ANY_TAG, new int[trial.amount][1]);
    trial.peak(requests);
    Arrays.asList(requests).reversed().forEach(Request::cancel);
    Requests.awaitAll(requests);
  }

  private static void unexpected(Trial trial, Order order) {
    if (trial.sends()) {
      sent(trial, SendMode.STANDARD, 1);
    } else {
      takeLate(trial, order, 1);
    }
  }

  private static void takeLate(Trial trial, Order order, int length) {
    trial.peak(trial);
    var words = new int[trial.amount][length];
    Requests.awaitAll(receiveAll(trial, order, words));
    check(words);
  }

  private static void sent(Trial trial, SendMode mode, int length) {
    if (!trial.sends()) {
      takeLate(trial, Order.REVERSED, length);
      return;
    }
    try (var pending = trial.world.requests()) {
      for (int i = 0; i < trial.amount; i++) {
        var words = new int[length];
        words[0] = i;
        pending.send(words, trial.peer, i, mode);
      }
      trial.peak(pending);
    }
  }

  /** The messages for the last receives come one at a time, and then all the others. */
  private static void oneByOne(Trial trial, Consumer<Request[]> completeOne) {
    var words = new int[trial.amount][1];
    Request[] requests = trial.sends() ? new Request[0] : receiveAll(trial, Order.AS_SENT, words);
    trial.peak(requests);
    for (int step = 0; step < trial.amount; step++) {
      int i = trial.place(step, true);
      if (trial.sends()) {
        trial.world.send(new int[] {i}, trial.peer, i);
      }
      if (step < CALLS_ON_ARRAY) {
        completeOne.accept(requests);
        trial.world.barrier();
      }
    }
    Requests.awaitAll(requests);
  }

  private static void awaitAny(Request[] requests) {
    var _ = Requests.awaitAny(requests);
  }

  private static void testSome(Request[] requests) {
    var _ = Requests.testSome(requests);
  }

  private static void persistent(Trial trial) {
    var calls = trial.world.persistent();
    var requests = new PersistentRequest[trial.amount];
    Arrays.setAll(
        requests,
        i ->
            trial.sends()
                ? calls.send(new int[] {i}, trial.peer, i)
                : calls.receive(new int[1], trial.peer, i));
    Requests.startAll(requests);
    trial.peak(requests);
    Requests.awaitAll(requests);
    Arrays.stream(requests).forEach(Request::free);
  }

  private static void objects(Trial trial) {
    try (var pending = trial.world.requests()) {
      for (int i = 0; !trial.sends() && i < trial.amount; i++) {
        pending.receiveObject(String.class, trial.peer, i);
      }
      trial.peak(pending);
      for (int i = 0; trial.sends() && i < trial.amount; i++) {
        trial.world.sendObject("word", trial.peer, i);
      }
    }
  }

  private static void partitions(Trial trial) {
    partitioned(trial, 1, trial.amount);
  }

  private static void partitionedRequests(Trial trial) {
    partitioned(trial, trial.amount, 1);
  }

  private static void partitioned(Trial trial, int messages, int partitions) {
    var calls = trial.world.persistent();
    var requests = new PersistentRequest[messages];
    Arrays.setAll(
        requests,
        i ->
            trial.sends()
                ? calls.sendPartitioned(new long[partitions], partitions, trial.peer, i)
                : calls.receivePartitioned(new long[partitions], partitions, trial.peer, i));
    Requests.startAll(requests);
    trial.peak(requests);
    for (PersistentRequest request : requests) {
      for (int i = partitions - 1; i >= 0 && request instanceof PartitionedSend send; i--) {
        send.ready(i);
      }
    }
    Requests.awaitAll(requests);
    Arrays.stream(requests).forEach(Request::free);
  }
}
