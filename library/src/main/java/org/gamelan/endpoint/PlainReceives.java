package org.gamelan.endpoint;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.messaging.Ranks;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * Receives into a buffer that {@link PlainRuns} takes, of a short message that is next on its link.
 * In any other case each method returns null, having done nothing.
 */
final class PlainReceives {
  private PlainReceives() {}

  /** A blocking receive. With no type, the count and the type come from the buffer. */
  static @Nullable Status receive(
      Endpoint at,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      int source,
      int tag) {
    return (type == null && buffer instanceof Data data)
        ? receive(
            at, data.memory(), PlainRuns.offsetOf(data), data.count(), data.type(), source, tag)
        : receive(at, buffer, 0, count, type, source, tag);
  }

  private static @Nullable Status receive(
      Endpoint at,
      @Nullable Object memory,
      long offset,
      long count,
      @Nullable Datatype type,
      int source,
      int tag) {
    Datatype plain = PlainRuns.typeOf(memory, type);
    if (memory == null || plain == null || !suits(at, offset, source, tag)) {
      return null;
    }
    long room = PlainRuns.bytes(memory, type != null, count, plain);
    return take(at, memory, offset, room, plain, source, tag, true);
  }

  /** A non-blocking receive whose message has come already. */
  static @Nullable Request takeArrived(Endpoint at, @Nullable Object buffer, int source, int tag) {
    return buffer instanceof Data data
        ? takeArrived(
            at, data.memory(), PlainRuns.offsetOf(data), data.count(), data.type(), source, tag)
        : takeArrived(at, buffer, 0, 0, null, source, tag);
  }

  private static @Nullable Request takeArrived(
      Endpoint at,
      @Nullable Object memory,
      long offset,
      long count,
      @Nullable Datatype type,
      int source,
      int tag) {
    Datatype plain = PlainRuns.typeOf(memory, type);
    // Only a cursor knows the address of a direct buffer, which the check for overlaps needs.
    if (memory == null
        || plain == null
        || (memory instanceof Buffer nio && nio.isDirect() && at.engine().checks())
        || !suits(at, offset, source, tag)) {
      return null;
    }
    long room = PlainRuns.bytes(memory, type != null, count, plain);
    long address = room > 0 && memory instanceof MemorySegment own ? own.address() + offset : 0;
    Scratch scratch = at.local().scratch();
    scratch.refusePending(address, room);
    Status status = take(at, memory, offset, room, plain, source, tag, false);
    if (status == null) {
      return null;
    }
    Request request = Request.finished(at, Receives.CALL, status);
    scratch.addPending(address, room, request, source, tag);
    return request;
  }

  private static boolean suits(Endpoint at, long offset, int source, int tag) {
    return offset >= 0 && !at.isTraced() && at.isAddress(source, tag == Ranks.ANY_TAG ? 0 : tag);
  }

  private static @Nullable Status take(
      Endpoint at,
      Object memory,
      long offset,
      long room,
      Datatype type,
      int source,
      int tag,
      boolean waits) {
    long got =
        at.context()
            .atOnce()
            .receivePlain(memory, offset, room, type, at.context(), source, tag, waits);
    return got < 0
        ? null
        : at.local().statuses().of(source, (int) (got >> 32), got & 0xffffffffL, type);
  }
}
