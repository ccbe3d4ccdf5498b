package org.gamelan.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What diagnosis may see and do of one rank's messaging. Nothing here is on a message's path. */
public final class Inspection {
  /**
   * What has moved so far, notes aside.
   *
   * @param events grows whenever a frame goes or comes, a task moves or a peer finalizes
   * @param balance frames sent to the ranks of this job that have not finalized, less those read
   *     from them
   * @param outsiders whether the rank is connected to a process of another job that may yet send
   */
  public record Traffic(long events, long balance, boolean outsiders) {}

  private final Engine engine;
  private final Peers peers;
  private final Sender sender;
  private final Receiver receiver;
  private final Tasks tasks;
  private final Waiting waiting;
  private final Notes notes;
  private final Strays strays;
  private volatile LongSupplier listener = () -> Long.MAX_VALUE;

  Inspection(
      Engine engine,
      Peers peers,
      Sender sender,
      Receiver receiver,
      Tasks tasks,
      Waiting waiting,
      Notes notes,
      Strays strays) {
    this.strays = strays;
    this.engine = engine;
    this.peers = peers;
    this.sender = sender;
    this.receiver = receiver;
    this.tasks = tasks;
    this.waiting = waiting;
    this.notes = notes;
  }

  /**
   * Gives what the helper thread runs before it sleeps on behalf of parked threads. It returns the
   * most nanoseconds until it should run again. The arrival of a note ends that sleep.
   */
  public void whileIdle(LongSupplier action) {
    listener = action;
  }

  long idle() {
    return listener.getAsLong();
  }

  public List<Sleeper> sleepers() {
    return waiting.sleepers();
  }

  /**
   * Tries to do anything at all, even if another thread is in the way. Returns whether it could.
   */
  public boolean canMove() {
    return engine.poller.pollSurely();
  }

  public Traffic traffic() {
    return engine.guard.underLock(this::count);
  }

  private Traffic count() {
    long events = tasks.moves();
    long balance = 0;
    for (Peer peer : peers.all()) {
      long out = peer.messageFramesOut();
      long in = peer.messageFramesIn();
      events += out + in;
      if (peer.doorbell().isClosed()) {
        events += peer.link.peek() < 0 && peer.isIdle() ? 2 : 1;
      } else if (!peer.isOutsider) {
        balance += out - in;
      }
    }
    return new Traffic(events, balance, peers.outsiders.anyAlive());
  }

  /** The messages that wait for a receive, in the order of arrival. */
  public List<Envelope> unexpected() {
    return engine.guard.underLock(receiver::unexpected);
  }

  /** How many of each message were dropped by this rank's finalizing, or sent after a peer's. */
  public Map<Envelope, Long> strays() {
    return engine.guard.underLock(strays::counts);
  }

  /** The processes that would take no connection for the messages that were sent to them. */
  public long[] refusers() {
    return engine.guard.underLock(
        () ->
            peers.all().stream()
                .filter(peer -> peer.link.wasRefused())
                .mapToLong(Peer::process)
                .toArray());
  }

  /** The sends and receives that wait for the other side. */
  public List<Envelope> pending() {
    return engine.guard.underLock(
        () -> {
          var envelopes = new ArrayList<Envelope>();
          receiver.posted().forEach(receive -> receive.listAwaited(envelopes));
          sender.listAwaited(envelopes);
          return envelopes;
        });
  }

  /** Queues a note for {@link #flushNotes}. */
  public void sendNote(Peer to, byte[] note) {
    engine.guard.locked(() -> notes.add(to, note, false));
  }

  /** Queues a note that makes its receiver {@link Engine#fail} with that explanation. */
  public void sendFailure(Peer to, String explanation) {
    engine.guard.locked(() -> notes.add(to, explanation.getBytes(UTF_8), true));
  }

  /** Sends the notes that there is room for, and returns whether none is left. */
  public boolean flushNotes() {
    return engine.guard.underLock(notes::flush);
  }

  public byte @Nullable [] nextNote() {
    return notes.arrived.poll();
  }
}
