package org.gamelan.system;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.reduction.Op;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;

/** The jobs of {@link WindowsTest}. */
final class WindowProgram {
  private static final int LONGS = 100_000;
  private static final long LARGE = 64 << 20;

  private WindowProgram() {}

  public static void main(String[] args) throws Exception {
    try (var mpi = Mpi.start()) {
      Communicator world = mpi.world();
      switch (args[0]) {
        case "sum" -> {
          sum(Window.over(world, new long[LONGS]));
          sum(Window.allocate(world, LONGS, Datatype.LONG));
          sum(Window.allocateShared(world, LONGS, Datatype.LONG));
        }
        case "memory" -> memory(mpi);
        default -> throwInside(world);
      }
    }
  }

  /** Every rank adds to rank 0, by accumulating and under its lock; the last reads the sums. */
  private static void sum(Window window) {
    var values = new long[LONGS];
    Arrays.fill(values, 1);
    try (var _ = window.fenced()) {
      window.accumulate(values, 0, 0, Op.SUM);
    }
    try (var _ = window.lock(LockType.EXCLUSIVE, 0)) {
      window.get(values, 0, 0);
      window.flush(0);
      Arrays.setAll(values, i -> values[i] + 10);
      window.put(values, 0, 0);
    }
    try (window;
        var _ = window.fenced()) {
      window.get(values, 0, 0);
    }
    if (window.rank() == window.size() - 1) {
      System.out.println(Arrays.stream(values).distinct().boxed().toList());
    }
  }

  /** Prints the shared memory that is resident, in units of the large block, at each stage. */
  private static void memory(Mpi mpi) throws IOException, InterruptedException {
    try (var window = Window.allocate(mpi.world(), LARGE, Datatype.BYTE)) {
      window.memory().fill((byte) 1);
      System.out.println(resident());
    }
    System.out.println(resident());
    useAndDrop(mpi);
    while (resident() > 0) {
      System.gc();
      Thread.sleep(10);
    }
  }

  private static void useAndDrop(Mpi mpi) throws IOException {
    var memory = mpi.allocate(LARGE).fill((byte) 1);
    Window.over(mpi.world(), memory).close();
    System.out.println(resident());
    Reference.reachabilityFence(memory);
  }

  private static long resident() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceAll("(?s).*RssShmem:\\s*(\\d+).*", "$1")) * 1024 / LARGE;
  }

  /** Rank 1 leaves the scope of its window by an exception, while the others go on. */
  private static void throwInside(Communicator world) {
    try (var window = Window.over(world, new int[4])) {
      window.fence();
      window.put(7, 0, world.rank() == 1 ? 4 : world.rank());
      window.fence();
    }
  }
}
