package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Runs;

/**
 * Packs and unpacks with every number in big-endian order. Java's primitives have the sizes of
 * external32, so that is all there is to that representation.
 */
public final class BigEndian implements Runs {
  private static final int RELAY_BYTES = 8192;

  private final SwappingMover swapping = new SwappingMover();
  private long offset;

  private BigEndian() {}

  /** Fills a segment from the cursor's next bytes, which start and end between elements. */
  public static void pack(Cursor from, MemorySegment to) {
    new BigEndian().convert(from, to, true);
  }

  /** Fills the cursor's next bytes, which start and end between elements, from a segment. */
  public static void unpack(MemorySegment from, Cursor to) {
    new BigEndian().convert(to, from, false);
  }

  private void convert(Cursor cursor, MemorySegment external, boolean packing) {
    var relay = MemorySegment.ofArray(new byte[(int) Math.min(RELAY_BYTES, external.byteSize())]);
    swapping.memory = external;
    while (offset < external.byteSize()) {
      long piece = Math.min(RELAY_BYTES, external.byteSize() - offset);
      long position = cursor.position();
      if (packing) {
        cursor.pack(relay, 0, piece);
      }
      swapping.aim(relay, 0, !packing);
      cursor.type().layout().shape().walkRepeated(0, cursor.type().size(), position, piece, this);
      if (!packing) {
        cursor.unpack(relay, 0, piece);
      }
    }
  }

  @Override
  public void part(long ignored, long skip, long bytes, Basic basic) {
    boolean swaps = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    swapping.part(offset - skip, skip, bytes, swaps ? basic : Basic.BYTE);
    offset += bytes;
  }
}
