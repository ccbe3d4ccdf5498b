package mpi;

import java.util.Optional;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.dialect.ArrayMessages;
import org.gamelan.error.MpiException;
import org.gamelan.request.SendMode;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/**
 * The point-to-point calls, on each kind of buffer: primitives, objects and {@code mpjbuf.Buffer}.
 * With {@code PROC_NULL} the buffer does not count.
 */
final class Messages {
  private Messages() {}

  static void send(
      Comm comm,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int destination,
      int tag,
      SendMode mode) {
    Shape shape = Datatype.shape(type);
    if (!isPlain(buffer, shape, destination)) {
      sendOther(comm, buffer, offset, count, type, destination, tag, mode);
      return;
    }
    try {
      if (offset == 0 && mode == SendMode.STANDARD) {
        comm.library()
            .send(Buffers.array(buffer, count, shape), count, shape.library(), destination, tag);
      } else {
        comm.library().send(Buffers.data(buffer, offset, count, type), destination, tag, mode);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  private static void sendOther(
      Comm comm,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int destination,
      int tag,
      SendMode mode) {
    if (destination == Numbers.PROC_NULL || !Buffers.holdObjects(type)) {
      startSend(new Request(), comm, buffer, offset, count, type, destination, tag, mode).Wait();
      return;
    }
    try {
      ArrayMessages.send(
          comm.library(), Buffers.objects(buffer, offset, count, type), destination, tag, mode);
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  static Status receive(
      Comm comm,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int source,
      int tag) {
    Shape shape = Datatype.shape(type);
    if (!isPlain(buffer, shape, source)) {
      return comm.Irecv(buffer, offset, count, type, source, tag).Wait();
    }
    return new Status(receivePlain(comm, buffer, offset, count, type, source, tag), shape, count);
  }

  /** Apart from {@link #receive}, so that the compiler inlines that and drops an unused status. */
  private static org.gamelan.request.Status receivePlain(
      Comm comm,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int source,
      int tag) {
    Communicator c = comm.library();
    Shape shape = Datatype.shape(type);
    int from = Numbers.source(source);
    int wanted = Numbers.receiveTag(tag);
    try {
      return offset == 0
          ? c.receive(Buffers.array(buffer, count, shape), count, shape.library(), from, wanted)
          : c.receive(Buffers.data(buffer, offset, count, type), from, wanted);
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** Makes the request stand for the send, and returns it. */
  static Request startSend(
      Request request,
      Comm comm,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int destination,
      int tag,
      SendMode mode) {
    Communicator c = comm.library();
    int to = Numbers.destination(destination);
    try {
      if (destination != Numbers.PROC_NULL && Buffers.holdObjects(type)) {
        return request.sending(
            ArrayMessages.startSend(
                c, Buffers.objects(buffer, offset, count, type), to, tag, mode));
      }
      Object data =
          buffer instanceof mpjbuf.Buffer packed
              ? Packs.contents(packed)
              : data(buffer, offset, count, type, destination);
      return request.sending(ArrayMessages.startSend(c, data, to, tag, mode));
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** Makes the request stand for the receive, and returns it. */
  static Request startReceive(
      Request request,
      Comm comm,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int source,
      int tag) {
    Communicator c = comm.library();
    Shape shape = Datatype.shape(type);
    int from = Numbers.source(source);
    int wanted = Numbers.receiveTag(tag);
    try {
      if (source == Numbers.PROC_NULL || isPlain(buffer, shape, source)) {
        Object data = data(buffer, offset, count, type, source);
        return request.receiving(c.nonblocking().receive(data, from, wanted), shape, count, null);
      } else if (buffer instanceof mpjbuf.Buffer packed && !shape.holdsObjects()) {
        ValueRequest<byte[]> bytes = c.nonblocking().receiveObject(byte[].class, from, wanted);
        return request.receiving(bytes, shape, count, () -> Packs.fill(packed, bytes.value()));
      }
      ArrayMessages.IncomingObjects objects =
          ArrayMessages.startReceive(c, Buffers.objects(buffer, offset, count, type), from, wanted);
      return request.receiving(objects.request(), shape, count, objects::store);
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  static Status exchange(
      Comm comm,
      @Nullable Object outgoing,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      int destination,
      int sendTag,
      @Nullable Object incoming,
      int offset,
      int count,
      Datatype type,
      int source,
      int tag) {
    Shape shape = Datatype.shape(type);
    if (!isPlain(outgoing, Datatype.shape(sendType), destination)
        || !isPlain(incoming, shape, source)) {
      Request sent = comm.Isend(outgoing, sendOffset, sendCount, sendType, destination, sendTag);
      try {
        return receive(comm, incoming, offset, count, type, source, tag);
      } finally {
        sent.Wait();
      }
    }
    try {
      return new Status(
          ArrayMessages.exchange(
              comm.library(),
              Buffers.data(outgoing, sendOffset, sendCount, sendType),
              destination,
              sendTag,
              Buffers.data(incoming, offset, count, type),
              Numbers.source(source),
              Numbers.receiveTag(tag)),
          shape,
          count);
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  static Optional<Status> probe(Comm comm, int source, int tag, boolean wait) {
    try {
      return ArrayMessages.probe(
              comm.library(), Numbers.source(source), Numbers.receiveTag(tag), wait)
          .map(Status::new);
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  private static boolean isPlain(@Nullable Object buffer, Shape shape, int peer) {
    return !shape.holdsObjects() && !(buffer instanceof mpjbuf.Buffer) && peer != Numbers.PROC_NULL;
  }

  private static Object data(
      @Nullable Object buffer, int offset, int count, Datatype type, int peer) {
    return peer == Numbers.PROC_NULL ? Data.EMPTY : Buffers.data(buffer, offset, count, type);
  }
}
