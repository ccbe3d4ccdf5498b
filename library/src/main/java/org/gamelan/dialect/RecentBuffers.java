package org.gamelan.dialect;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.FlatMemory;
import org.jspecify.annotations.Nullable;

/**
 * Remembers checked buffers. A dialect's program describes the same buffer again in each round of a
 * loop, and checking it costs as much as a short call. Entries are weak, so no memory is kept
 * alive, and immutable, so threads may race.
 */
public final class RecentBuffers {
  private static final int SLOTS = 1024;

  private static final class Entry {
    final Data data;
    final long offset;
    final int[] counts;
    final int[] displacements;
    final @Nullable Blocks blocks;

    Entry(Data data, long offset, int[] counts, int[] displacements, @Nullable Blocks blocks) {
      this.data = data;
      this.offset = offset;
      this.counts = counts;
      this.displacements = displacements;
      this.blocks = blocks;
    }
  }

  private static final int[] NONE = {};

  @SuppressWarnings({"unchecked", "rawtypes"})
  private final @Nullable WeakReference<Entry>[] entries = new WeakReference[SLOTS];

  /** The hash that last missed each slot. A buffer is remembered when it misses twice running. */
  private final int[] missed = new int[SLOTS];

  /** The same as {@link Data#of(Object, long, long, Datatype)}. */
  public Data data(@Nullable Object memory, long offset, long count, Datatype type) {
    int hash = hash(memory, offset, count);
    Entry known = find(hash, memory, offset, count, type);
    if (known != null) {
      return known.data;
    }
    Data data = Data.of(memory, offset, count, type);
    if (isWorthKeeping(hash, memory)) {
      keep(hash, new Entry(data, offset, NONE, NONE, null));
    }
    return data;
  }

  /** The blocks of a "v" collective, from the first entries of the two arrays. */
  public Blocks blocks(
      @Nullable Object memory,
      long offset,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      Datatype type,
      long ranks) {
    int hash = hash(memory, offset, 0);
    Entry known = find(hash, memory, offset, 0, type);
    if (known != null
        && known.blocks != null
        && known.counts.length == ranks
        && startsWith(counts, known.counts)
        && startsWith(displacements, known.displacements)) {
      return known.blocks;
    }
    int[] lengths = ParallelArrays.firstOf("counts", counts, ranks);
    int[] places = ParallelArrays.firstOf("displacements", displacements, ranks);
    Data origin = Data.of(memory, offset, 0, type);
    Blocks blocks = Blocks.of(origin, lengths, places);
    if (isWorthKeeping(hash, memory)) {
      keep(hash, new Entry(origin, offset, lengths.clone(), places.clone(), blocks));
    }
    return blocks;
  }

  private static int hash(@Nullable Object memory, long offset, long count) {
    return System.identityHashCode(memory) + Long.hashCode(offset + (offset >> 10) + 613 * count);
  }

  private @Nullable Entry find(
      int hash, @Nullable Object memory, long offset, long count, Datatype type) {
    WeakReference<Entry> slot = entries[hash & (SLOTS - 1)];
    Entry entry = slot == null ? null : slot.get();
    boolean same =
        entry != null
            && entry.data.memory() == memory
            && entry.offset == offset
            && entry.data.count() == count
            && entry.data.type() == type
            && type.isCommitted();
    return same ? entry : null;
  }

  /** Only flat memory keeps its size: the rows of a matrix can be replaced. */
  private boolean isWorthKeeping(int hash, @Nullable Object memory) {
    boolean again = missed[hash & (SLOTS - 1)] == hash;
    missed[hash & (SLOTS - 1)] = hash;
    return again && (memory == null || FlatMemory.element(memory) != null);
  }

  private void keep(int hash, Entry entry) {
    entries[hash & (SLOTS - 1)] = new WeakReference<>(entry);
  }

  private static boolean startsWith(int @Nullable [] values, int[] start) {
    return values != null
        && values.length >= start.length
        && Arrays.equals(values, 0, start.length, start, 0, start.length);
  }
}
