package org.gamelan.datatype.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A layout that is made of whole records, seen over an array of them.
 *
 * @param extent the extent of one record, in which the datatype's displacements count
 * @param size the packed size of one record
 * @param packed the same layout over records that have no padding: record i starts at i * size
 */
public record RecordView(Class<?> recordClass, long extent, long size, Layout packed) {
  /** Whether a distance is a whole number of records. */
  public boolean isWhole(long bytes) {
    return bytes % extent == 0;
  }

  /** A distance between records, without their padding. */
  public long unpadded(long bytes) {
    return bytes / extent * size;
  }

  @Nullable RecordView repeat(long count, long stride) {
    return isWhole(stride) ? with(packed.repeat(count, unpadded(stride))) : null;
  }

  private RecordView with(Layout layout) {
    return new RecordView(recordClass, extent, size, layout);
  }

  /** Collects the blocks of a struct, which has a view if all hold records of one class. */
  static final class Builder {
    private final int capacity;
    private final List<RecordView> views = new ArrayList<>();
    private long[] displacements = {};
    private boolean possible = true;

    Builder(int capacity) {
      this.capacity = capacity;
    }

    void add(long displacement, @Nullable RecordView view) {
      if (!possible
          || view == null
          || !view.isWhole(displacement)
          || (!views.isEmpty() && views.getFirst().recordClass != view.recordClass)) {
        possible = false;
        return;
      }
      if (views.isEmpty()) {
        displacements = new long[capacity];
      }
      displacements[views.size()] = view.unpadded(displacement);
      views.add(view);
    }

    @Nullable RecordView build() {
      if (!possible) {
        return null;
      }
      long[] used = Arrays.copyOf(displacements, views.size());
      return views.getFirst().with(Layout.blocks(used, i -> views.get(i).packed));
    }
  }
}
