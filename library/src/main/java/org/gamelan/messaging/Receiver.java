package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;
import org.jspecify.annotations.Nullable;

/** Matches incoming envelopes with receives. Runs under the engine's lock. */
final class Receiver {
  private final PostedReceives posted = new PostedReceives();
  private final PostedReceives listeners = new PostedReceives();
  private final UnexpectedMessages unexpected = new UnexpectedMessages();
  private final Completions completions;
  private final Deliveries deliveries;
  private final Budget budget;
  private final Strays strays;
  private final PlainRuns runs = new PlainRuns();
  private boolean closing;
  private long envelopes;

  Receiver(Completions completions, Deliveries deliveries, Budget budget, Strays strays) {
    this.strays = strays;
    this.completions = completions;
    this.deliveries = deliveries;
    this.budget = budget;
  }

  /** Returns whether a message was there already. */
  boolean start(Receive receive) {
    Arrival claimed = receive.claimed;
    if (claimed != null && receive.mode == Receive.Mode.TAKE) {
      receive.claimed = null;
      match(claimed, receive);
    } else if (!matchUnexpected(receive)) {
      posted.add(receive);
      return false;
    }
    return true;
  }

  /** Returns whether a message was there already. */
  boolean listen(Listener listener) {
    boolean matched = matchUnexpected(listener);
    if (!matched) {
      listeners.add(listener);
    }
    return matched;
  }

  /** May be asked without the lock, and may then be out of date. */
  boolean isListening() {
    return !listeners.isEmpty();
  }

  /** Like {@link #isListening}, for posted receives. */
  boolean isExpecting() {
    return !posted.isEmpty();
  }

  /** Whether reading should pause, so that a listener can act and listen again. */
  boolean shouldPause() {
    return completions.hasCalledListener();
  }

  /** See {@link AtOnce#receive}. */
  boolean receiveAtOnce(Peer peer, Receive receive, int spins) {
    if (!findsWhole(peer, spins, receive.context, receive.wantedSource, receive.wantedTag)) {
      return false;
    }
    envelopes++;
    receive.clearOutcome();
    deliveries.deliverWhole(peer.link, receive, receive.wantedSource, incomingTag(peer.link));
    peer.link.consume();
    return true;
  }

  /** See {@link AtOnce#receivePlain}. The link shows the message. */
  long receivePlain(Link link, Object buffer, long offset, long room, Datatype type) {
    int bytes = link.incomingBytes();
    int signature = Frame.first(Raw.getLong(link.incomingHeader() + Frame.SIGNATURE_AND_DETAIL));
    if (bytes > Math.min(room, PlainRuns.MOST_BYTES)
        || signature != type.layout().uniformSignature()
        || !runs.copy(buffer, offset, link.incomingPayload(), bytes, false)) {
      return -1;
    }
    int tag = incomingTag(link);
    envelopes++;
    link.consume();
    return Frame.pair(tag, bytes);
  }

  /** Whether the peer's next frame is a whole message that such a receive would get now. */
  boolean findsWhole(Peer peer, int spins, long context, int source, int tag) {
    if (!posted.isEmpty() || !unexpected.isEmpty()) {
      return false;
    }
    Link link = peer.link;
    int label = link.peek();
    // Only a caller that would wait anyway has time to pause.
    if (label < 0 && spins >= AtOnce.SPINS && link.incomingStream() > 0) {
      Waiting.letWriterGetAhead(link.incomingStream());
    }
    for (int spin = 0; label < 0 && spin < spins; spin++) {
      Thread.onSpinWait();
      label = link.peek();
    }
    if (label != Frame.WHOLE) {
      return false;
    }
    long header = link.incomingHeader();
    long address = Raw.getLong(header + Frame.SOURCE_AND_TAG);
    return Raw.getLong(header + Frame.CONTEXT) == context
        && Frame.first(address) == source
        && (Frame.second(address) == tag || tag == Ranks.ANY_TAG);
  }

  /** Whether the link's next frame is a whole message for the earliest receive. */
  boolean expectsNext(Link link) {
    Receive next = posted.earliest();
    if (next == null || link.peek() != Frame.WHOLE) {
      return false;
    }
    long header = link.incomingHeader();
    long address = Raw.getLong(header + Frame.SOURCE_AND_TAG);
    long context = Raw.getLong(header + Frame.CONTEXT);
    return next.wants(context, Frame.first(address), Frame.second(address));
  }

  private static int incomingTag(Link link) {
    return Frame.second(Raw.getLong(link.incomingHeader() + Frame.SOURCE_AND_TAG));
  }

  /** Returns false, and leaves the receive alone, if no waiting message matches it. */
  boolean matchUnexpected(Receive receive) {
    Arrival arrival = unexpected.first(receive.context, receive.wantedSource, receive.wantedTag);
    if (arrival == null) {
      return false;
    }
    if (receive.mode != Receive.Mode.PEEK) {
      unexpected.remove(arrival);
    }
    match(arrival, receive);
    return true;
  }

  /** Handles the first frame of a message. */
  void onEnvelope(Peer peer, int label) {
    envelopes++;
    Link link = peer.link;
    long header = link.incomingHeader();
    long address = Raw.getLong(header + Frame.SOURCE_AND_TAG);
    int source = Frame.first(address);
    int tag = Frame.second(address);
    long context = Raw.getLong(header + Frame.CONTEXT);
    Receive receive = posted.take(context, source, tag);
    if (receive == null) {
      receive = listeners.take(context, source, tag);
    }
    if (receive != null
        && label == Frame.WHOLE
        && receive.mode == Receive.Mode.TAKE
        && receive.claimOrWakeOwner()) {
      deliveries.deliverWhole(link, receive, source, tag);
      completions.finish(receive);
    } else {
      Arrival arrival = deliveries.open(peer, label);
      if (!arrival.needsAnswer && arrival.senderLocation != Location.NONE) {
        deliveries.collect(arrival, receive);
      }
      place(arrival, receive);
    }
  }

  private void place(Arrival arrival, @Nullable Receive first) {
    Receive receive = first;
    while (receive != null && receive.mode == Receive.Mode.PEEK) {
      match(arrival, receive);
      receive = posted.take(arrival.context, arrival.source, arrival.tag);
    }
    if (receive != null && receive.mode == Receive.Mode.TAKE) {
      match(arrival, receive);
    } else if (receive == null && closing) {
      drop(arrival);
    } else {
      budget.charge(arrival);
      if (receive == null) {
        unexpected.add(arrival);
      } else {
        match(arrival, receive);
      }
    }
  }

  private void match(Arrival arrival, Receive receive) {
    receive.matched(arrival.source, arrival.tag, arrival.signature, arrival.detail, arrival.length);
    if (receive.mode == Receive.Mode.TAKE) {
      budget.refund(arrival);
      deliveries.start(arrival, receive);
    } else {
      receive.claimed = receive.mode == Receive.Mode.CLAIM ? arrival : null;
      completions.finish(receive);
    }
  }

  void cancel(Receive receive) {
    if ((receive instanceof Listener ? listeners : posted).remove(receive)) {
      completions.cancel(receive);
    }
  }

  void withdraw(Receive receive) {
    posted.remove(receive);
  }

  /** Ends the receives that have an obstacle, given the rank that each waits for. */
  void failAll(BiFunction<Receive, Integer, @Nullable MpiException> obstacles) {
    for (Receive receive : posted.all()) {
      MpiException obstacle = obstacles.apply(receive, receive.wantedSource);
      if (obstacle != null) {
        posted.remove(receive);
        completions.fail(receive, obstacle);
      }
    }
    deliveries.failAll(obstacles);
  }

  /** Forgets waiting messages that nobody can receive any more. */
  void forget(Predicate<Arrival> isHopeless) {
    for (Arrival arrival : unexpected.all()) {
      if (isHopeless.test(arrival)) {
        unexpected.remove(arrival);
        budget.refund(arrival);
        deliveries.close(arrival);
      }
    }
  }

  /** The sender wants a message back. It is too late if a receive has matched it. */
  void onCancel(Peer peer, long id) {
    Arrival arrival = deliveries.find(peer, id);
    if (arrival != null && unexpected.contains(arrival)) {
      unexpected.remove(arrival);
      budget.refund(arrival);
      deliveries.close(arrival);
      peer.control(Frame.CANCELLED, id);
    }
  }

  /**
   * No receive will be posted any more. Two ranks that finalize with unreceived messages for each
   * other would wait for ever, so from now on such messages are dropped.
   */
  void dropUnexpected() {
    closing = true;
    for (Arrival arrival : unexpected.all()) {
      unexpected.remove(arrival);
      budget.refund(arrival);
      drop(arrival);
    }
  }

  private void drop(Arrival arrival) {
    strays.add(arrival.envelope());
    deliveries.discard(arrival);
  }

  long envelopes() {
    return envelopes;
  }

  List<Receive> posted() {
    return posted.all();
  }

  List<Envelope> unexpected() {
    var envelopes = new ArrayList<Envelope>();
    if (!unexpected.isEmpty()) {
      unexpected.all().forEach(arrival -> envelopes.add(arrival.envelope()));
    }
    return envelopes;
  }
}
