package org.gamelan.attribute;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** The values cached on one communicator, datatype or window. Thread-safe. */
public final class Attributes {
  /** {@code claimed} lets exactly one thread run the delete callback. */
  private record Attribute<T>(AttributeKey<T> key, T value, AtomicBoolean claimed) {
    Attribute(AttributeKey<T> key, T value) {
      this(key, value, new AtomicBoolean());
    }
  }

  private final Object owner;
  private final SequencedMap<AttributeKey<?>, Attribute<?>> oldestFirst = new LinkedHashMap<>();

  /**
   * An empty store, whose callbacks are given {@code owner}.
   *
   * @hidden
   */
  public Attributes(Object owner) {
    this.owner = owner;
  }

  /**
   * The value under a key ({@code MPI_Comm_get_attr}, {@code MPI_Type_get_attr}, {@code
   * MPI_Win_get_attr}).
   */
  @SuppressWarnings("unchecked") // An attribute is only ever stored under its own key.
  public <T> Optional<T> get(AttributeKey<T> key) {
    return Optional.ofNullable((Attribute<T>) find(key))
        .map(Attribute::value)
        .or(() -> key.predefinedValue(owner));
  }

  /**
   * Stores a value, after deleting the one that was there ({@code MPI_Comm_set_attr}, {@code
   * MPI_Type_set_attr}, {@code MPI_Win_set_attr}).
   */
  public <T> void set(AttributeKey<T> key, T value) {
    key.checkOpen();
    var attribute = new Attribute<>(key, Objects.requireNonNull(value, "value"));
    delete(key);
    Attribute<?> setMeanwhile = put(attribute);
    if (setMeanwhile != null) {
      discard(setMeanwhile);
    }
  }

  /**
   * Deletes the value under a key, if there is one ({@code MPI_Comm_delete_attr}, {@code
   * MPI_Type_delete_attr}, {@code MPI_Win_delete_attr}). It stays if its callback throws.
   */
  public void delete(AttributeKey<?> key) {
    key.checkNotPredefined();
    Attribute<?> attribute = find(key);
    if (attribute != null) {
      discard(attribute);
    }
  }

  /**
   * Gives a new duplicate's store what the copy callbacks return. If one fails, the copies already
   * made are deleted.
   *
   * @hidden
   */
  public void copyTo(Attributes duplicate) {
    try {
      snapshot().forEach(attribute -> copy(attribute, duplicate));
    } catch (MpiException failure) {
      try {
        duplicate.deleteAll();
      } catch (MpiException another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
  }

  /**
   * Deletes every attribute, newest first, and then any that the callbacks set. Stops at the first
   * callback that fails.
   *
   * @hidden
   */
  public void deleteAll() {
    boolean deleted;
    do {
      deleted = false;
      for (Attribute<?> attribute : snapshot().reversed()) {
        deleted |= discard(attribute);
      }
    } while (deleted);
  }

  private <T> void copy(Attribute<T> attribute, Attributes duplicate) {
    AttributeKey<T> key = attribute.key();
    if (!attribute.claimed().get()) {
      key.copy(owner, attribute.value()).ifPresent(v -> duplicate.put(new Attribute<>(key, v)));
    }
  }

  private <T> boolean discard(Attribute<T> attribute) {
    if (attribute.claimed().getAndSet(true)) {
      return false;
    }
    try {
      attribute.key().delete(owner, attribute.value());
    } catch (MpiException failure) {
      attribute.claimed().set(false);
      throw failure;
    }
    remove(attribute);
    return true;
  }

  private synchronized @Nullable Attribute<?> find(AttributeKey<?> key) {
    return oldestFirst.get(key);
  }

  private synchronized @Nullable Attribute<?> put(Attribute<?> attribute) {
    return oldestFirst.putLast(attribute.key(), attribute);
  }

  private synchronized void remove(Attribute<?> attribute) {
    oldestFirst.remove(attribute.key(), attribute);
  }

  private synchronized List<Attribute<?>> snapshot() {
    return List.copyOf(oldestFirst.values());
  }
}
