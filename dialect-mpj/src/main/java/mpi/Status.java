package mpi;

import mpjbuf.Type;
import org.gamelan.dialect.ArrayMessages;

/** What was received, or how an operation ended. Its public fields say the most of it. */
public class Status extends mpjdev.Status implements Freeable {
  private boolean cancelled;

  public Status() {}

  /** Of an operation that received nothing. */
  Status(org.gamelan.request.Status status) {
    source = Numbers.fromLibrary(status.source());
    tag = Numbers.fromLibrary(status.tag());
    countInBytes = Numbers.items(status.bytes(), 1);
    cancelled = status.isCancelled();
  }

  /** Of a receive of primitives, into room for so many items. */
  Status(org.gamelan.request.Status status, Shape shape, int room) {
    this(status, shape, room, shape.element().in(status.bytes()));
  }

  Status(org.gamelan.request.Status status, Shape shape, int room, long elements) {
    this(status);
    type = shape.element().kind;
    // MPJ takes all the items of an empty type to have arrived.
    count = shape.size() == 0 ? room : Numbers.items(elements, shape.size());
    numEls = shape.size() == 0 ? Numbers.UNDEFINED : Numbers.items(elements, 1);
  }

  /** Of a probe. */
  Status(ArrayMessages.Envelope envelope) {
    this(envelope.status());
    type = Element.of(envelope.element()).kind;
    numEls = Numbers.items(envelope.elements(), 1);
    count = numEls;
  }

  /** {@code MPI.UNDEFINED} if the last item is partial ({@code MPI_Get_count}). */
  public int Get_count(Datatype datatype) throws MPIException {
    long size = Datatype.shape(datatype).size();
    return size == 0 ? count : Numbers.items(Get_elements(datatype), size);
  }

  /** {@code MPI_Get_elements}. */
  public int Get_elements(Datatype datatype) throws MPIException {
    Element element = Datatype.shape(datatype).element();
    if (type == element.kind || countInBytes == 0) {
      return numEls;
    }
    return type == Type.OBJECT || element == Element.OBJECT
        ? Numbers.UNDEFINED
        : Numbers.items(countInBytes, element.bytes);
  }

  /** {@code MPI_Test_cancelled}. */
  public boolean Test_cancelled() throws MPIException {
    return cancelled;
  }

  /** The status stays usable. */
  @Override
  public void free() {}
}
