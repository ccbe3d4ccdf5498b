package org.gamelan.window.active;

import org.gamelan.messaging.Context;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Task;

/** What the request of a fetching access waits for: the access's last reply. */
final class Fetch extends Task {
  private final int target;
  private final Receive reply;
  private final Patience patience;

  Fetch(Context context, int target, Receive reply) {
    this.target = target;
    this.reply = reply;
    this.patience = new Patience(context, target).watch(reply);
  }

  @Override
  protected Step advance() {
    Step step = patience.advance();
    if (step == Step.FINISHED) {
      Patience.throwFailure(reply);
      if (reply.detail() != 0) {
        throw Fault.withoutWords(target, reply.detail());
      }
    }
    return step;
  }
}
