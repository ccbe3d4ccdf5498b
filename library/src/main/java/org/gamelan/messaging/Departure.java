package org.gamelan.messaging;

import java.util.List;

/** The end of a rank's messaging: a wait until nothing that has started needs this rank. */
final class Departure extends Task {
  /** Finalizing reads what has arrived, to warn of it, but does not keep up with a sender. */
  private static final int LAST_POLLS = 1024;

  private final Engine engine;
  private final Guard guard;
  private final Progress progress;
  private final Sender sender;
  private final Receiver receiver;
  private final Bereavement bereavement;

  Departure(
      Engine engine, Progress progress, Sender sender, Receiver receiver, Bereavement bereavement) {
    this.engine = engine;
    this.guard = engine.guard;
    this.progress = progress;
    this.sender = sender;
    this.receiver = receiver;
    this.bereavement = bereavement;
  }

  void run() {
    guard.locked(receiver::dropUnexpected);
    guard.locked(bereavement::handOn);
    int polls = 0;
    while (polls < LAST_POLLS && engine.poller.pollSurely()) {
      polls++;
    }
    engine.run(this);
    // The peers' helper threads answer, so this is no wait for their programs, and no deadlock.
    guard.locked(engine.routes()::leave);
    engine.poller.pollUntil(engine.routes()::hasLeft);
  }

  @Override
  protected Step advance() {
    return guard.underLock(progress::isIdle) ? Step.FINISHED : Step.STUCK;
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    guard.locked(() -> sender.listAwaited(envelopes));
  }
}
