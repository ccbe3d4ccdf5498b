package org.gamelan.info;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Hints for a call, as keys and values ({@code MPI_Info}). Keys are case-sensitive and stay in the
 * order in which they were first set. An info is thread-safe, needs no freeing, and works before
 * MPI starts and after it ends.
 */
public final class Info {
  /** The longest key ({@code MPI_MAX_INFO_KEY}). */
  public static final int MAX_KEY_LENGTH = 255;

  /** The longest value ({@code MPI_MAX_INFO_VAL}): room for a long class path. */
  public static final int MAX_VALUE_LENGTH = 1 << 20;

  /** No hints ({@code MPI_INFO_NULL}). It cannot be changed. */
  public static final Info NONE = new Info(false);

  private final boolean mutable;
  private final List<String> keys = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();

  private Info(boolean mutable) {
    this.mutable = mutable;
  }

  /** A new info that holds the given keys and values, in turn ({@code MPI_Info_create}). */
  public static Info of(String... keysAndValues) {
    if (keysAndValues.length % 2 != 0) {
      throw InfoErrors.keyWithoutValue(keysAndValues[keysAndValues.length - 1]);
    }
    var info = new Info(true);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      info.set(keysAndValues[i], keysAndValues[i + 1]);
    }
    return info;
  }

  /**
   * A new info that tells how this process was started ({@code MPI_Info_create_env}, {@code
   * MPI_INFO_ENV}): {@code command}, {@code argv}, {@code maxprocs}, {@code arch} and {@code wdir},
   * where they are known.
   */
  public static Info environment() {
    var info = of();
    ProcessHandle.Info process = ProcessHandle.current().info();
    process.command().ifPresent(command -> info.set("command", command));
    process
        .arguments()
        .map(arguments -> String.join(" ", arguments))
        .filter(argv -> argv.length() <= MAX_VALUE_LENGTH)
        .ifPresent(argv -> info.set("argv", argv));
    Optional.ofNullable(System.getenv("PMI_SIZE")).ifPresent(size -> info.set("maxprocs", size));
    return info.set("arch", System.getProperty("os.arch"))
        .set("wdir", System.getProperty("user.dir"));
  }

  /** Adds a key or replaces its value, and returns this info ({@code MPI_Info_set}). */
  public synchronized Info set(String key, String value) {
    checkMutable();
    checkKey(key);
    if (value.length() > MAX_VALUE_LENGTH) {
      throw InfoErrors.valueLength(key, value.length());
    }
    if (values.put(key, value) == null) {
      keys.add(key);
    }
    return this;
  }

  /**
   * The value of a key ({@code MPI_Info_get_string}, {@code MPI_Info_get}, {@code
   * MPI_Info_get_valuelen}).
   */
  public synchronized Optional<String> get(String key) {
    checkKey(key);
    return Optional.ofNullable(values.get(key));
  }

  /** Removes a key, which must be present ({@code MPI_Info_delete}). */
  public synchronized void delete(String key) {
    checkMutable();
    checkKey(key);
    if (values.remove(key) == null) {
      throw InfoErrors.noSuchKey(key, keys);
    }
    keys.remove(key);
  }

  /** The number of keys ({@code MPI_Info_get_nkeys}). */
  public synchronized int size() {
    return keys.size();
  }

  /** The key at a position, counted from 0 ({@code MPI_Info_get_nthkey}). */
  public synchronized String key(int index) {
    if (index < 0 || index >= keys.size()) {
      throw InfoErrors.noSuchIndex(index, keys.size());
    }
    return keys.get(index);
  }

  /** The keys and values as they are now, in order. */
  public synchronized Map<String, String> toMap() {
    var map = new LinkedHashMap<String, String>();
    keys.forEach(key -> map.put(key, values.get(key)));
    return Collections.unmodifiableMap(map);
  }

  /** An independent copy, which can be changed ({@code MPI_Info_dup}). */
  public Info duplicate() {
    var copy = of();
    toMap().forEach(copy::set);
    return copy;
  }

  @Override
  public String toString() {
    return toMap().toString();
  }

  private void checkMutable() {
    if (!mutable) {
      throw InfoErrors.immutable();
    }
  }

  private static void checkKey(String key) {
    if (key.isEmpty() || key.length() > MAX_KEY_LENGTH) {
      throw InfoErrors.keyLength(key.length());
    }
  }
}
