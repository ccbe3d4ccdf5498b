package org.gamelan.file.view;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Runs;
import org.gamelan.file.Conversion;

/** A representation that a user has registered. */
record UserRepresentation(String name, Conversion conversion) implements Representation {
  private static final int RELAY_BYTES = 16 << 10;

  @Override
  public Layout layout(Datatype type) {
    return new FileTypes(this::extent).of(type).layout();
  }

  @Override
  public Payload payload(Cursor buffer) {
    var pass = new Pass();
    long bytes = 0;
    if (buffer.size() > 0) {
      Datatype item = new FileTypes(pass::extentOf).of(buffer.type());
      bytes = item.contiguous(buffer.size() / buffer.type().size()).size();
    }
    return new ConvertedPayload(buffer, bytes, pass);
  }

  private int extent(Datatype type) {
    int extent;
    try {
      extent = conversion.extent(type);
    } catch (RuntimeException e) {
      throw ViewErrors.conversionFailed(name, type, e);
    }
    if (extent < 1 || extent > Conversion.MAX_EXTENT) {
      throw ViewErrors.badExtent(name, type, extent);
    }
    return extent;
  }

  /** Converts one buffer, a run of like elements at a time. */
  private final class Pass implements ConvertedPayload.Converter, Runs {
    private final MemorySegment relay = MemorySegment.ofArray(new long[RELAY_BYTES / Long.BYTES]);
    private final Map<Datatype, Integer> extents = new HashMap<>();
    private Cursor cursor = new Cursor();
    private MemorySegment external = MemorySegment.NULL;
    private boolean toFile;
    private boolean full;
    private long at;

    int extentOf(Datatype type) {
      return extents.computeIfAbsent(type, UserRepresentation.this::extent);
    }

    @Override
    public long convert(Cursor buffer, MemorySegment segment, boolean writing) {
      cursor = buffer;
      external = segment;
      toFile = writing;
      full = false;
      at = 0;
      Layout layout = cursor.type().layout();
      while (!full && cursor.position() < cursor.size()) {
        // The walk cannot be stopped, so it covers little more than can fit.
        long most =
            Math.min(RELAY_BYTES, (external.byteSize() - at + 1) * Basic.DOUBLE_COMPLEX.size());
        long bytes = Representation.wholeElements(cursor, most);
        layout.shape().walkRepeated(0, layout.size(), cursor.position(), bytes, this);
      }
      return at;
    }

    @Override
    public void part(long offset, long skip, long bytes, Basic basic) {
      if (full) {
        return;
      }
      Datatype type = Datatype.of(basic);
      int extent = extentOf(type);
      long count = Math.min(bytes / basic.size(), (external.byteSize() - at) / extent);
      full = count * basic.size() < bytes;
      if (count > 0) {
        convertRun(
            type, relay.asSlice(0, count * basic.size()), external.asSlice(at, count * extent));
        at += count * extent;
      }
    }

    private void convertRun(Datatype type, MemorySegment memory, MemorySegment file) {
      if (toFile) {
        cursor.pack(memory, 0, memory.byteSize());
      }
      try {
        if (toFile) {
          conversion.write(type, memory.asReadOnly(), file);
        } else {
          conversion.read(type, file.asReadOnly(), memory);
        }
      } catch (RuntimeException e) {
        throw ViewErrors.conversionFailed(name, type, e);
      }
      if (!toFile) {
        cursor.unpack(memory, 0, memory.byteSize());
      }
    }
  }
}
