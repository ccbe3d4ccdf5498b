package org.gamelan.transport.tcp;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;

/** The native memory of one rank's links. A link that is not connected holds no block. */
final class Buffers {
  /** Pages cost nothing until they are touched, and short frames stay in the first. */
  static final int BLOCK_BYTES = 576 * 1024;

  /** Memory that the library can address, and that a socket can use. */
  record Block(Region region, ByteBuffer view) {
    long address() {
      return region.address();
    }

    ByteBuffer all() {
      return view.clear();
    }

    ByteBuffer range(int from, int to) {
      return view.limit(to).position(from);
    }
  }

  private final ArrayDeque<Block> spare = new ArrayDeque<>();

  Block take() {
    if (!spare.isEmpty()) {
      return spare.pop();
    }
    Region region = Os.CURRENT.createPrivate(BLOCK_BYTES);
    return new Block(region, Raw.ALL.asSlice(region.address(), BLOCK_BYTES).asByteBuffer());
  }

  void give(Block block) {
    spare.push(block);
  }
}
