package org.gamelan.messaging;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.BiFunction;
import org.gamelan.error.MpiException;
import org.gamelan.memory.BlockPool;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;
import org.gamelan.transport.Loans;
import org.jspecify.annotations.Nullable;

/**
 * Moves the data of incoming messages into their receives: the receiving half of the protocol that
 * {@link Frame} describes. Runs under the engine's lock.
 */
final class Deliveries {
  private static final int SPARE_ARRIVALS = 8192;

  final TypeWords words = new TypeWords();

  private final Completions completions;
  private final DirectCopy direct;
  private final boolean checksTypes;
  private final BlockPool blocks = new BlockPool();
  private final QueueTable<Arrival> byId = new QueueTable<>();
  private final ArrayDeque<Arrival> spare = new ArrayDeque<>();

  /** Matched messages with work left on this side: a long pull, or a buffer of another thread's. */
  private final ArrayDeque<Arrival> deferred = new ArrayDeque<>();

  private int underWay;

  Deliveries(Completions completions, DirectCopy direct, boolean checksTypes) {
    this.completions = completions;
    this.direct = direct;
    this.checksTypes = checksTypes;
  }

  /** The short way, for a message that came in one frame and found its receive waiting. */
  void deliverWhole(Link link, Receive receive, int source, int tag) {
    long types = Raw.getLong(link.incomingHeader() + Frame.SIGNATURE_AND_DETAIL);
    int bytes = link.incomingBytes();
    receive.matched(source, tag, Frame.first(types), Frame.second(types), bytes);

    admit(receive);
    store(receive, 0, link.incomingPayload(), bytes);
  }

  /** Reads the envelope that a link shows. */
  Arrival open(Peer peer, int label) {
    Arrival arrival = spare.isEmpty() ? new Arrival(new Spool(blocks)) : spare.pop();
    Link link = peer.link;
    long header = link.incomingHeader();
    arrival.peer = peer;
    arrival.label = label;
    arrival.context = Raw.getLong(header + Frame.CONTEXT);
    long address = Raw.getLong(header + Frame.SOURCE_AND_TAG);
    long types = Raw.getLong(header + Frame.SIGNATURE_AND_DETAIL);
    arrival.source = Frame.first(address);
    arrival.tag = Frame.second(address);
    arrival.signature = Frame.first(types);
    arrival.detail = Frame.second(types);

    arrival.senderDone = Frame.kind(label) == Frame.WHOLE;
    if (arrival.senderDone) {
      arrival.length = link.incomingBytes();
      arrival.needsAnswer = Frame.has(label, Frame.SYNCHRONOUS);
      arrival.spool.append(link.incomingPayload(), link.incomingBytes());
    } else {
      arrival.length = Raw.getLong(link.incomingPayload() + Frame.OFFER_LENGTH);
      arrival.senderLocation = Raw.getLong(link.incomingPayload() + Frame.OFFER_LOCATION);
      arrival.needsAnswer = !Frame.has(label, Frame.EAGER);
    }
    if (label != Frame.WHOLE) {
      arrival.id = peer.nextIncomingId++;
      byId.add(arrival.idEntry, peer.process(), arrival.id);
    }
    return arrival;
  }

  /** Takes an eager message that is lent: into the receive that waits for it, or as a fragment. */
  void collect(Arrival arrival, @Nullable Receive receive) {
    Loans loans = arrival.peer.loans();
    if (receive == null
        || receive.mode != Receive.Mode.TAKE
        || !receive.claimOrWakeOwner()
        || arrival.length > receive.cursor.size()
        || (checksTypes && !receive.cursor.accepts(arrival.signature, arrival.length))
        || !direct.collect(loans, Loans.Kind.OFFERED, arrival, receive, arrival.length)) {
      loans.collectInNotice((int) arrival.length, arrival.id, Frame.FRAGMENT | Frame.LAST);
    }
  }

  @Nullable Arrival find(Peer peer, long id) {
    return byId.first(peer.process(), id);
  }

  /** Lets the sender finish, and drops whatever it sends. */
  void discard(Arrival arrival) {
    if (arrival.needsAnswer) {
      accept(arrival, 0, Location.NONE);
    }
    close(arrival);
  }

  void start(Arrival arrival, Receive receive) {
    arrival.receive = receive;
    arrival.peer.awaited++;
    underWay++;
    admit(receive);
    advance(arrival, receive);
  }

  /** Handles a later frame of a message. */
  void onData(Peer peer, int label) {
    Link link = peer.link;
    Arrival arrival = find(peer, Frame.id(link.incomingHeader()));
    if (arrival == null) {
      return;
    }
    Receive receive = arrival.receive;
    if (Frame.kind(label) == Frame.FRAGMENT) {
      arrival.senderDone = Frame.has(label, Frame.LAST);
      if (receive != null && arrival.spool.isEmpty() && receive.claimOrWakeOwner()) {
        storeNext(arrival, receive, link.incomingPayload(), link.incomingBytes());
      } else {
        arrival.spool.append(link.incomingPayload(), link.incomingBytes());
      }
    } else {
      arrival.senderDone = true;
      arrival.broken = Frame.kind(label) == Frame.BROKEN;
      arrival.brokenBy = Raw.getLong(link.incomingHeader() + Frame.BYTES);
    }
    if (receive != null && !arrival.deferred) {
      advance(arrival, receive);
    }
  }

  boolean hasWork() {
    return !deferred.isEmpty();
  }

  /** Whether every matched message has been delivered. */
  boolean isIdle() {
    return underWay == 0;
  }

  /** Gives each deferred message a turn. Returns whether any could use it. */
  boolean advance() {
    boolean moved = false;
    for (int left = deferred.size(); left > 0; left--) {
      Arrival arrival = deferred.remove();
      arrival.deferred = false;
      moved |= advance(arrival, Objects.requireNonNull(arrival.receive));
    }
    return moved;
  }

  private boolean advance(Arrival arrival, Receive receive) {
    if (!receive.claimOrWakeOwner()) {
      if (arrival.needsAnswer && !arrival.senderDone && direct.leaveToSender(arrival, receive)) {
        accept(arrival, receive.bytes, arrival.exposed);
      }
      defer(arrival);
      return false;
    }
    if (arrival.needsAnswer) {
      answer(arrival, receive);
    }
    for (Spool spool = arrival.spool; !spool.isEmpty(); spool.dropFirst()) {
      storeNext(arrival, receive, spool.firstPayload(), spool.firstBytes());
    }
    if (arrival.pullPosition < arrival.pullEnd) {
      pull(arrival, receive);
    }
    if (arrival.pullPosition < arrival.pullEnd) {
      defer(arrival);
    } else if (arrival.senderDone) {
      finish(arrival, receive);
    }
    return true;
  }

  private void defer(Arrival arrival) {
    arrival.deferred = true;
    deferred.add(arrival);
  }

  private void answer(Arrival arrival, Receive receive) {
    if (arrival.senderDone) {
      accept(arrival, 0, Location.NONE);
    } else {
      accept(arrival, direct.divide(arrival, receive), arrival.exposed);
    }
  }

  private static void accept(Arrival arrival, long sendersPart, long location) {
    int label = arrival.pullEnd > 0 ? Frame.ACCEPT | Frame.PULLING : Frame.ACCEPT;
    arrival.peer.control(label, arrival.id, sendersPart, location);
    arrival.needsAnswer = false;
    if (sendersPart == 0) {
      arrival.senderDone = true;
    }
  }

  private void pull(Arrival arrival, Receive receive) {
    try {
      direct.pullSlice(arrival, receive);
    } catch (MpiException e) {
      reject(receive, e);
      arrival.pullPosition = arrival.pullEnd;
    }
    if (arrival.pullPosition == arrival.pullEnd) {
      arrival.peer.control(Frame.PULLED, arrival.id);
    }
  }

  private void finish(Arrival arrival, Receive receive) {
    if (arrival.broken) {
      reject(
          receive,
          arrival.brokenBy == 0
              ? MessagingErrors.senderBroke(receive)
              : FaultErrors.withdrawnBySender(arrival.brokenBy));
    } else if (receive.failure == null && arrival.exposed != Location.NONE) {
      receive.failure = DirectCopy.checkAlive(receive.cursor);
    }
    direct.unpin(arrival.exposed);
    arrival.peer.awaited--;
    underWay--;
    close(arrival);
    completions.finish(receive);
  }

  /** See {@link Receiver#failAll}. A message that is all here is left to arrive. */
  void failAll(BiFunction<Receive, Integer, @Nullable MpiException> obstacles) {
    for (Arrival arrival : byId.items()) {
      Receive receive = arrival.receive;
      if (receive != null && !arrival.senderDone) {
        MpiException obstacle = obstacles.apply(receive, arrival.source);
        if (obstacle != null) {
          deferred.remove(arrival);
          reject(receive, obstacle);
          finish(arrival, receive);
        }
      }
    }
  }

  /** Forgets a message. Frames that still come for it are ignored. */
  void close(Arrival arrival) {
    byId.remove(arrival.idEntry);
    arrival.spool.clear();
    arrival.reset();
    if (spare.size() < SPARE_ARRIVALS) {
      spare.push(arrival);
    }
  }

  /** Fails a receive that its message does not fit, and limits what it will take. */
  private void admit(Receive receive) {
    try {
      receive.makeRoom();
    } catch (MpiException e) {
      reject(receive, e);
      return;
    }
    long room = receive.cursor.size();
    if (receive.length > room) {
      receive.failure = MessagingErrors.truncated(receive, words.describe(receive));
      receive.bytes = room;
    } else if (checksTypes && !receive.cursor.accepts(receive.signature, receive.length)) {
      reject(receive, MessagingErrors.typesDiffer(receive, words.describe(receive)));
    }
  }

  private static void storeNext(Arrival arrival, Receive receive, long payload, int bytes) {
    store(receive, arrival.position, payload, bytes);
    arrival.position += bytes;
  }

  private static void store(Receive receive, long offset, long payload, int bytes) {
    long wanted = Math.min(bytes, receive.bytes - offset);
    if (wanted > 0) {
      try {
        receive.deliver(offset, payload, (int) wanted);
      } catch (MpiException e) {
        reject(receive, e);
      }
    }
  }

  private static void reject(Receive receive, MpiException failure) {
    receive.failure = failure;
    receive.bytes = 0;
  }
}
