package org.gamelan.tool;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Inspection;

/** Where a counter's numbers come from: the engine's own counts, or events while it is open. */
record Gauge(LongSupplier reading, Runnable end) {
  static Gauge open(Tools tools, Counter counter) {
    Engine engine = tools.engine;
    Inspection queues = engine.inspection();
    return switch (counter) {
      case MESSAGES_SENT -> of(engine::messagesSent);
      case MESSAGES_RECEIVED -> of(engine::envelopesReceived);
      case BYTES_SENT -> sum(tools, Event.MessageSent.class, sent -> sent.traffic().bytes());
      case BLOCKING_CALLS -> sum(tools, Event.CallEnded.class, _ -> 1);
      case NANOS_IN_CALLS -> sum(tools, Event.CallEnded.class, Event.CallEnded::nanos);
      case COLLECTIVE_CALLS -> overCollectives(tools, _ -> 1);
      case NANOS_IN_COLLECTIVES -> overCollectives(tools, Event.CallEnded::nanos);
      case UNEXPECTED_MESSAGES -> of(() -> queues.unexpected().size());
      case UNEXPECTED_BYTES ->
          of(() -> queues.unexpected().stream().mapToLong(Envelope::bytes).sum());
      case PENDING_RECEIVES ->
          of(() -> queues.pending().stream().filter(each -> !each.outgoing()).count());
      case PENDING_SENDS -> of(() -> queues.pending().stream().filter(Envelope::outgoing).count());
    };
  }

  private static Gauge of(LongSupplier reading) {
    return new Gauge(reading, () -> {});
  }

  private static Gauge overCollectives(Tools tools, ToLongFunction<Event.CallEnded> amount) {
    return sum(
        tools,
        Event.CallEnded.class,
        call -> call.kind() == CallKind.COLLECTIVE ? amount.applyAsLong(call) : 0);
  }

  private static <E extends Event> Gauge sum(Tools tools, Class<E> type, ToLongFunction<E> amount) {
    var total = new LongAdder();
    Subscription adding = tools.listen(type, event -> total.add(amount.applyAsLong(event)));
    return new Gauge(total::sum, adding::close);
  }
}
