package org.gamelan.messaging;

import org.gamelan.cursor.Cursor;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Datatype;

/** The short ways for a message that needs no waiting and no tracking. Thread-safe. */
public final class AtOnce {
  /** A rank that only sends must still hear when it is throttled. */
  private static final int SENDS_PER_POLL = 256;

  static final int SPINS = 100;

  /** For a caller that has work to go on with: about one trip between distant cores. */
  private static final int BRIEF_SPINS = 16;

  /** Other traffic must not keep a push going for ever. */
  private static final int BYTES_PER_POLL = 64;

  /** A halo exchange posts fewer receives in a row, and would gain nothing by looking. */
  private static final int BURST = 6;

  private final Engine engine;
  private final Poller poller;
  private final BiasedLock lock;
  private final FirstFrames frames = new FirstFrames();
  private final Receiver receiver;
  private final Waiting waiting;
  private long sends;

  // Hints, kept without the lock.
  private long sendsBeforeBurst;
  private int burst;

  AtOnce(Engine engine, BiasedLock lock, Receiver receiver, Waiting waiting) {
    this.engine = engine;
    this.poller = engine.poller;
    this.lock = lock;
    this.receiver = receiver;
    this.waiting = waiting;
  }

  /**
   * Sends a short standard message with no {@link Send} to track it, if that can be done at once.
   * Otherwise it returns false, and has done nothing. The cursor's owner must be this thread.
   */
  public boolean send(Cursor data, Context context, int destination, int tag, int detail) {
    return sendPart(data, data.size(), data.signature(), context, destination, tag, detail);
  }

  /** Like {@link #send}, for the cursor's next bytes. A mixed signature must be of them all. */
  public boolean sendPart(
      Cursor data,
      long bytes,
      int signature,
      Context context,
      int destination,
      int tag,
      int detail) {
    Peer peer = context.peer(destination);
    lock.lock();
    try {
      if (!maySendAtOnce()
          || !count(FirstFrames.sendAtOnce(peer, data, bytes, signature, context, tag, detail))) {
        return false;
      }
    } finally {
      lock.unlock();
    }
    engine.trace().sent(context.id(), destination, peer, tag, bytes);
    return true;
  }

  /**
   * Like {@link #send}, from a byte offset in a buffer that {@link PlainRuns} takes. It is not
   * traced.
   */
  public boolean sendPlain(
      Object buffer,
      long offset,
      int bytes,
      Datatype type,
      Context context,
      int destination,
      int tag) {
    Peer peer = context.peer(destination);
    lock.lock();
    try {
      return maySendAtOnce()
          && count(frames.sendPlain(peer, buffer, offset, bytes, type, context, tag));
    } finally {
      lock.unlock();
    }
  }

  /**
   * Moves a started send on for as long as its receiver keeps up, while its data is still in the
   * cache. It gives up within microseconds if nothing moves.
   */
  public void push(Send send) {
    long polls = SPINS + send.cursor.size() / BYTES_PER_POLL;
    int patience = waiting.maySpin() ? 2 * SPINS : 1;
    for (int idle = 0; idle < patience && polls > 0 && !send.isDone(); polls--) {
      if (poller.poll(send)) {
        idle = 0;
      } else {
        idle++;
        Thread.onSpinWait();
      }
    }
  }

  /** Now and then a send goes the long way, which polls. */
  private boolean maySendAtOnce() {
    return engine.isCalm() && (sends + 1) % SENDS_PER_POLL != 0;
  }

  private boolean count(boolean sent) {
    sends += sent ? 1 : 0;
    return sent;
  }

  /**
   * Runs an addressed receive to its end, if nothing else is going on and the next frame from its
   * source, within microseconds, is its whole message. Otherwise it returns false, and has done
   * nothing. The cursor's owner must be this thread.
   */
  public boolean receive(Receive receive, Context context) {
    if (receive.wantedSource == Ranks.ANY_SOURCE) {
      return false;
    }
    Peer peer = context.peer(receive.wantedSource);
    lock.lock();
    try {
      int spins = spinsAtOnce(receive.attended ? SPINS : BRIEF_SPINS);
      return engine.isCalm() && receiver.receiveAtOnce(peer, receive, spins);
    } finally {
      lock.unlock();
    }
  }

  /**
   * Like {@link #receive}, to a byte offset in a buffer that {@link PlainRuns} takes.
   *
   * @param waits false to take only a message that has come already
   * @return the tag in the upper half and the bytes in the lower, or -1 if nothing was done
   */
  public long receivePlain(
      Object buffer,
      long offset,
      long room,
      Datatype type,
      Context context,
      int source,
      int tag,
      boolean waits) {
    Peer peer = context.peer(source);
    lock.lock();
    try {
      return engine.isCalm()
              && receiver.findsWhole(
                  peer, waits ? spinsAtOnce(SPINS) : 0, context.id(), source, tag)
          ? receiver.receivePlain(peer.link, buffer, offset, room, type)
          : -1;
    } finally {
      lock.unlock();
    }
  }

  /**
   * Counts a non-blocking receive. If it is one of many with no send between, its message is likely
   * to be there: then this delivers those of the earlier ones, and returns true.
   */
  public boolean catchUp(Context context, int source) {
    if (sends != sendsBeforeBurst) {
      sendsBeforeBurst = sends;
      burst = 0;
    }
    if (burst < BURST) {
      burst++;
      return false;
    } else if (receiver.isExpecting()) {
      poller.readExpected(context.peer(source));
    }
    if (receiver.isExpecting()) {
      // The receives are ahead of the messages, and looking on the writer's heels would slow it.
      burst = 0;
      return false;
    }
    return true;
  }

  /** Spinning with the lock is fair only while no other thread wants it, or the core. */
  private int spinsAtOnce(int wanted) {
    return poller.notePollIsIdle() && lock.isBiased() && waiting.maySpin() ? wanted : 0;
  }

  /** Counts a send that went the long way, under the lock. Returns whether it should poll. */
  boolean countLongWay() {
    return ++sends % SENDS_PER_POLL == 0;
  }

  long sends() {
    return sends;
  }
}
