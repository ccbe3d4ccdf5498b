package org.gamelan.window;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.info.Info;

/** Every kind of window, each over so many longs on each rank. */
enum Kind {
  ARRAY,
  ROWS,
  SEGMENT,
  BIG_ENDIAN_BUFFER,
  MAPPED_FILE,
  LIBRARY_MEMORY,
  ALLOCATED,
  SHARED,
  DYNAMIC,
  /** Odd ranks use active messages, as from another host, while even ones load and store. */
  MIXED,
  /** Every rank is as if on a host of its own. */
  DISTANT_ARRAY;

  private static final Info DISTANT = Info.of("gamelan_shared_memory", "false");

  /**
   * A window, and this rank's memory as a buffer that does not go through it.
   *
   * @param step the displacement from one long to the next
   */
  record Longs(Window window, Object memory, int count, int step) implements AutoCloseable {
    long[] contents() {
      var copy = new long[count];
      var from = new Cursor();
      var to = new Cursor();
      from.open(memory, count, Datatype.LONG, false);
      to.open(copy, true);
      Cursor.copy(from, to, to.size());
      return copy;
    }

    @Override
    public void close() {
      window.close();
    }
  }

  /** The count is a multiple of 4. */
  Longs open(Communicator world, int count) throws IOException {
    long bytes = count * 8L;
    Object memory =
        switch (this) {
          case ARRAY, DYNAMIC, DISTANT_ARRAY -> new long[count];
          case ROWS -> new long[4][count / 4];
          case SEGMENT -> Data.of(Arena.ofAuto().allocate(JAVA_LONG, count), Datatype.LONG);
          case BIG_ENDIAN_BUFFER -> ByteBuffer.allocateDirect(count * 8).asLongBuffer();
          case MAPPED_FILE -> Data.of(mappedFile(bytes), Datatype.LONG);
          case LIBRARY_MEMORY ->
              Mpi.of(world)
                  .allocate(bytes)
                  .asByteBuffer()
                  .order(ByteOrder.nativeOrder())
                  .asLongBuffer();
          case ALLOCATED, SHARED, MIXED -> null;
        };
    Window window =
        switch (this) {
          case ALLOCATED -> Window.allocate(world, count, Datatype.LONG);
          case SHARED -> Window.allocateShared(world, count, Datatype.LONG);
          case MIXED ->
              Window.allocate(
                  world, count, Datatype.LONG, world.rank() % 2 == 1 ? DISTANT : Info.NONE);
          case DYNAMIC -> Window.dynamic(world);
          case DISTANT_ARRAY -> Window.over(world, memory, DISTANT);
          default -> Window.over(world, memory);
        };
    if (this == DYNAMIC) {
      window.attach(memory);
      world.barrier();
    }
    return new Longs(
        window, memory == null ? window.memory() : memory, count, this == DYNAMIC ? 8 : 1);
  }

  private static MemorySegment mappedFile(long bytes) throws IOException {
    Path path = Files.createTempFile("window", ".bin");
    try (var file =
        FileChannel.open(
            path,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, Arena.ofAuto());
    }
  }
}
