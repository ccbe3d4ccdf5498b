package org.gamelan.request;

import java.util.Optional;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Receive;
import org.jspecify.annotations.Nullable;

/** What was received, or how an operation ended ({@code MPI_Status}). Immutable. */
public final class Status {
  /** The status of a send, and of a request that is not active. */
  public static final Status EMPTY =
      new Status(Ranks.ANY_SOURCE, Ranks.ANY_TAG, 0, Datatype.BYTE, false, null);

  /** The status of a receive from {@code PROC_NULL}. */
  public static final Status FROM_NOBODY = EMPTY.withSource(Ranks.PROC_NULL);

  private final int source;
  private final int tag;
  private final long bytes;
  private final Datatype type;
  private final boolean cancelled;
  private final @Nullable MpiException error;

  private Status(
      int source,
      int tag,
      long bytes,
      Datatype type,
      boolean cancelled,
      @Nullable MpiException error) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
    this.type = type;
    this.cancelled = cancelled;
    this.error = error;
  }

  /**
   * What a finished receive or probe found, counted in that type.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Status of(Receive receive, Datatype type) {
    return of(receive.source(), receive.tag(), receive.bytes(), type);
  }

  /**
   * The status of a message that was received.
   *
   * @hidden
   */
  public static Status of(int source, int tag, long bytes, Datatype type) {
    return new Status(source, tag, bytes, type, false, null);
  }

  /**
   * Whether {@link #of} would give the same again.
   *
   * @hidden
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean describes(int source, int tag, long bytes, Datatype type) {
    return this.source == source && this.tag == tag && this.bytes == bytes && this.type == type;
  }

  /** The sender's rank ({@code MPI_Status_get_source}). */
  public int source() {
    return source;
  }

  /** The message's tag ({@code MPI_Status_get_tag}). */
  public int tag() {
    return tag;
  }

  /** The length of the data. */
  public long bytes() {
    return bytes;
  }

  /** How many items of the receive's own datatype arrived; after a probe, how many bytes. */
  public long count() {
    return count(type);
  }

  /**
   * How many items of that type arrived; {@code UNDEFINED} if the last is partial ({@code
   * MPI_Get_count}).
   */
  public long count(Datatype type) {
    return type.count(bytes).orElse(Ranks.UNDEFINED);
  }

  /** How many basic elements of that type arrived ({@code MPI_Get_elements}). */
  public long elements(Datatype type) {
    return type.elements(bytes).orElse(Ranks.UNDEFINED);
  }

  /** Whether the operation was withdrawn before it matched ({@code MPI_Test_cancelled}). */
  public boolean isCancelled() {
    return cancelled;
  }

  /** Why the operation failed ({@code MPI_Status_get_error}). */
  public Optional<MpiException> error() {
    return Optional.ofNullable(error);
  }

  @Nullable MpiException failure() {
    return error;
  }

  /** {@code MPI_Status_set_source}. */
  public Status withSource(int source) {
    return new Status(source, tag, bytes, type, cancelled, error);
  }

  /** {@code MPI_Status_set_tag}. */
  public Status withTag(int tag) {
    return new Status(source, tag, bytes, type, cancelled, error);
  }

  /** {@code MPI_Status_set_elements}. */
  public Status withElements(Datatype type, long elements) {
    return withBytes(type, type.bytesOfElements(elements));
  }

  /** This status with that much data, counted in that type. */
  public Status withBytes(Datatype type, long bytes) {
    return new Status(source, tag, bytes, type, cancelled, error);
  }

  /** {@code MPI_Status_set_cancelled}. */
  public Status withCancelled(boolean cancelled) {
    return new Status(source, tag, bytes, type, cancelled, error);
  }

  /** {@code MPI_Status_set_error}. */
  public Status withError(@Nullable MpiException error) {
    return new Status(source, tag, bytes, type, cancelled, error);
  }

  @Override
  public String toString() {
    if (cancelled) {
      return "Status[cancelled]";
    }
    String failure = error == null ? "" : ", " + error.errorClass().standardName();
    return source == Ranks.ANY_SOURCE || source == Ranks.PROC_NULL
        ? "Status[%d bytes%s]".formatted(bytes, failure)
        : "Status[%d bytes from rank %d, tag %d%s]".formatted(bytes, source, tag, failure);
  }
}
