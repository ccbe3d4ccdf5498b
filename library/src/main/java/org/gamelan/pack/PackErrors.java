package org.gamelan.pack;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** What can be wrong with the buffer that holds packed data. */
final class PackErrors {
  private PackErrors() {}

  static MpiException badPosition(long position, long size) {
    return new MpiException(
        ErrorClass.ARG,
        "position %d is outside the packed buffer of %d bytes. Start at 0, then pass what the last call returned."
            .formatted(position, size));
  }

  static MpiException noRoom(long bytes, long position, long size, boolean packing) {
    return new MpiException(
        ErrorClass.TRUNCATE,
        "the data takes %d bytes from position %d, but the packed buffer has %d in all. %s"
            .formatted(
                bytes,
                position,
                size,
                packing
                    ? "Allocate it as the sum of size(count, type) over all that is packed."
                    : "Unpack the counts and types that were packed, in the same order."));
  }

  static MpiException notBytes() {
    return new MpiException(
        ErrorClass.BUFFER,
        "the packed buffer is not one run of bytes. Use a byte[], a ByteBuffer or a MemorySegment.");
  }
}
