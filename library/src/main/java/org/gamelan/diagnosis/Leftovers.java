package org.gamelan.diagnosis;

import java.util.List;
import java.util.Map;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Detail;
import org.gamelan.endpoint.Directory;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Ledger;
import org.gamelan.settings.Setting;

/** Tells what a rank that has finalized left undone. */
final class Leftovers {
  private static final int MOST_KINDS = 3;

  private Leftovers() {}

  static void warnOfRequests(List<Ledger.Line> open, int rank, Reports reports) {
    Ledger.Line first = open.getFirst();
    String which = "request number " + first.ordinal() + " (" + first.call() + ")";
    reports.warn(
        rank,
        "never completed "
            + which
            + (open.size() > 1 ? " and " + (open.size() - 1) + " more" : "")
            + ". Wait for or free every request before finalizing."
            + lineHint(first.call().contains(" at ")));
  }

  /** Warns of the program's own messages, and throws for those of collectives. */
  static void reportMessages(Map<Envelope, Long> strays, LocalRank local, Reports reports) {
    Map<Long, Directory.Entry> names = local.directory().entries();
    int kinds = 0;
    for (Map.Entry<Envelope, Long> stray : strays.entrySet()) {
      Envelope message = stray.getKey();
      Directory.Entry entry = names.get(message.context());
      if (entry != null && entry.space().use() == Directory.Use.MESSAGES) {
        if (kinds++ < MOST_KINDS) {
          Dealing dealing = Dealing.of(message, entry);
          int receiver = message.outgoing() ? dealing.worldRank() : local.engine().worldRank();
          int sender = message.outgoing() ? entry.space().context().rank() : message.rank();
          if (receiver < 0) {
            reports.warn(
                local.engine().worldRank(),
                "sent a message "
                    + dealing.address()
                    + dealing.where()
                    + ", but that rank had finalized.");
          } else {
            reports.warn(
                receiver, neverReceived(stray.getValue(), sender, dealing, message.line()));
          }
        }
      } else if (entry != null
          && !entry.hasFailed()
          && !entry.name().isEmpty()
          && message.detail() != Detail.FAILED) {
        throw message.outgoing()
            ? CollectiveErrors.unheard(message.rank(), message.detail())
            : CollectiveErrors.unmatched(message.rank(), message.detail());
      }
    }
  }

  private static String neverReceived(long count, int sender, Dealing message, int line) {
    return "never received "
        + (count == 1 ? "a message" : count + " messages")
        + " of "
        + message.bytes()
        + " bytes from rank "
        + sender
        + " with tag "
        + message.tag()
        + message.where()
        + (line > 0 ? ", sent at line " + line : "")
        + ". Give every send a matching receive."
        + lineHint(line > 0);
  }

  private static String lineHint(boolean lineIsKnown) {
    return lineIsKnown || Setting.CALL_LINES.isOn()
        ? ""
        : " " + Setting.CALL_LINES.variable() + "=on shows the line.";
  }

  static String refusedBy(int rank) {
    return "sent messages that rank "
        + rank
        + " never received: it had finalized, or a firewall refuses connections to its host.";
  }
}
