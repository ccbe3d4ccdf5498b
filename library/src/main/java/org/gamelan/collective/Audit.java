package org.gamelan.collective;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Detail;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;

/**
 * Looks for messages of collectives that have ended here, and that so will never be taken. Only a
 * rank that sent without waiting leaves one, so this looks when a call with a root has been
 * followed by a different call: each time at first, and later now and then. Finalizing finds the
 * rest.
 */
final class Audit {
  private static final int EVERY_TIME = 16;
  private static final int THEN_EVERY = 1024;

  private final Endpoint endpoint;
  private final long context;
  private boolean suspect;
  private int previous;
  private long occasions;

  /** Messages up to this tag may be for a non-blocking call that is still going. */
  int lastDeferredTag = -1;

  Audit(Endpoint endpoint, Context context) {
    this.endpoint = endpoint;
    this.context = context.id();
  }

  /** Follows a blocking call, which took the last tag before that one. */
  void after(Call call, boolean byMessages, long nextTag) {
    if (suspect && (call.detail() != previous || !byMessages)) {
      if (++occasions <= EVERY_TIME || occasions % THEN_EVERY == 0) {
        look(nextTag);
      }
    }
    suspect = byMessages && call.kind().hasRoot();
    previous = call.detail();
  }

  private void look(long nextTag) {
    Engine engine = endpoint.engine();
    if (!engine.checks() || endpoint.hasFailed() || nextTag > Team.PERSISTENT_TAG / 2) {
      return;
    }
    engine.progress();
    for (Envelope message : engine.inspection().unexpected()) {
      if (message.context() == context
          && message.tag() > lastDeferredTag
          && message.tag() < nextTag
          && message.detail() != Detail.FAILED) {
        throw CollectiveErrors.unmatched(message.rank(), message.detail());
      }
    }
  }
}
