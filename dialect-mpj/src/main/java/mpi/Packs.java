package mpi;

import java.util.Arrays;
import mpjbuf.Buffer;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.error.MpiException;
import org.gamelan.pack.Packing;

/** Packing into a {@code byte[]} or an {@code mpjbuf.Buffer}. */
final class Packs {
  private Packs() {}

  static int size(int count, Datatype type) {
    return Numbers.exact(Errors.get(() -> Packing.size(count, Datatype.shape(type).library())));
  }

  static int pack(Object array, int offset, int count, Datatype type, Object packed, int position) {
    try {
      Data data =
          Buffers.holdObjects(type)
              ? Buffers.objects(array, offset, count, type).pack()
              : Data.of(Buffers.data(array, offset, count, type));
      if (packed instanceof Buffer buffer) {
        buffer.setSize(Numbers.exact(Math.max(0, position) + data.bytes()));
        return (int) Packing.pack(data, contents(buffer), position);
      }
      return (int) Packing.pack(data, packed, position);
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  static int unpack(
      Object packed, int position, Object array, int offset, int count, Datatype type) {
    try {
      return (int)
          (Buffers.holdObjects(type)
              ? Buffers.objects(array, offset, count, type).unpack(packed, position)
              : Packing.unpack(packed, position, Buffers.data(array, offset, count, type)));
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  static Data contents(Buffer buffer) {
    return Data.of(buffer.getDynamicBuffer(), buffer.getSize(), Element.PACKED.library);
  }

  /** Returns the number of bytes. */
  static int fill(Buffer buffer, byte[] bytes) {
    buffer.setDynamicBuffer(bytes);
    return bytes.length;
  }

  static void broadcast(Communicator c, Buffer buffer, int root) {
    byte[] own =
        c.rank() == root ? Arrays.copyOf(buffer.getDynamicBuffer(), buffer.getSize()) : null;
    fill(buffer, c.broadcast(own, byte[].class, root));
  }
}
