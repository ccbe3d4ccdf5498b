package org.gamelan.attribute;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The key under which a value is cached on a communicator, a datatype or a window. Its callbacks
 * run outside the library's locks, and one that throws fails the call that ran it.
 *
 * @param <T> the type of the values
 */
public final class AttributeKey<T> implements AutoCloseable {
  /** Runs when an object that has the attribute is duplicated. */
  @FunctionalInterface
  public interface Copier<T> {
    /** The value for the duplicate of {@code owner}, or nothing to leave the attribute behind. */
    Optional<T> copy(Object owner, T value);
  }

  /** Runs when an attribute is deleted or replaced, or its owner is closed. */
  @FunctionalInterface
  public interface Deleter<T> {
    /** Releases whatever the value holds. */
    void delete(Object owner, T value);
  }

  private final Copier<T> copier;
  private final Deleter<T> deleter;
  private final @Nullable Function<Object, Optional<T>> predefined;
  private volatile boolean closed;

  private AttributeKey(
      Copier<T> copier, Deleter<T> deleter, @Nullable Function<Object, Optional<T>> predefined) {
    this.predefined = predefined;
    this.copier = copier;
    this.deleter = deleter;
  }

  /** A key whose values duplicates do not get ({@code MPI_COMM_NULL_COPY_FN}). */
  public static <T> AttributeKey<T> create() {
    return create((_, _) -> Optional.empty(), (_, _) -> {});
  }

  /**
   * A key with callbacks ({@code MPI_Comm_create_keyval}, {@code MPI_Type_create_keyval}, {@code
   * MPI_Win_create_keyval}).
   */
  public static <T> AttributeKey<T> create(Copier<T> copier, Deleter<T> deleter) {
    return new AttributeKey<>(copier, deleter, null);
  }

  /**
   * A key whose values the library works out from their owner, and users cannot change.
   *
   * @hidden
   */
  public static <T> AttributeKey<T> predefined(Function<Object, Optional<T>> value) {
    return new AttributeKey<>((_, _) -> Optional.empty(), (_, _) -> {}, value);
  }

  /** A key whose values duplicates share ({@code MPI_COMM_DUP_FN}). */
  public static <T> AttributeKey<T> inherited() {
    return create((_, value) -> Optional.of(value), (_, _) -> {});
  }

  /**
   * Forbids setting new values ({@code MPI_Comm_free_keyval}, {@code MPI_Type_free_keyval}, {@code
   * MPI_Win_free_keyval}). Those already set stay, and their callbacks still run.
   */
  @Override
  public void close() {
    checkNotPredefined();
    closed = true;
  }

  Optional<T> predefinedValue(Object owner) {
    return predefined == null ? Optional.empty() : predefined.apply(owner);
  }

  void checkNotPredefined() {
    if (predefined != null) {
      throw AttributeErrors.predefinedKey();
    }
  }

  void checkOpen() {
    if (closed) {
      throw AttributeErrors.closedKey();
    }
  }

  Optional<T> copy(Object owner, T value) {
    try {
      return copier.copy(owner, value);
    } catch (RuntimeException e) {
      throw AttributeErrors.callbackFailed("copy", e);
    }
  }

  void delete(Object owner, T value) {
    try {
      deleter.delete(owner, value);
    } catch (RuntimeException e) {
      throw AttributeErrors.callbackFailed("delete", e);
    }
  }
}
