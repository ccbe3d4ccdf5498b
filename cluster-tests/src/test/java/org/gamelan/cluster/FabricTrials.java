package org.gamelan.cluster;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.gamelan.Mpi;
import org.gamelan.Session;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.window.Window;

/** What the fabric must carry as TCP does, in one job of three ranks or more. Rank 1 prints. */
final class FabricTrials {
  /** Around each change of protocol: one frame, an offered loan, and one that is asked for. */
  private static final int[] SIZES = {0, 9, 32_768, 32_769, 131_072, 131_073, 1_000_001};

  private static final int LONG = 200_000;
  private static final int MEDIUM = 50_000;

  private final Mpi mpi;
  private final Communicator world;
  private final int next;
  private final int previous;

  private FabricTrials(Mpi mpi) {
    this.mpi = mpi;
    world = mpi.world();
    next = (world.rank() + 1) % world.size();
    previous = Math.floorMod(world.rank() - 1, world.size());
  }

  /** The argument names a file that does not exist yet. */
  public static void main(String[] arguments) throws Exception {
    try (Mpi mpi = Mpi.start()) {
      var trials = new FabricTrials(mpi);
      trials.catchNullPointers();
      trials.sendFromAndToEveryKindOfMemory();
      trials.refuseWhatDoesNotFit();
      trials.floodSleeper();
      trials.reachWindowOfBusyRank();
      trials.overlapCollectives();
    }
    Mpi again = Mpi.start();
    new FabricTrials(again).outliveRankZero(Path.of(arguments[0]));
    try (Session session = Session.start();
        Communicator all = session.createCommunicator(Session.WORLD, "trial")) {
      int sum = all.allreduce(1, Op.SUM);
      if (all.rank() == 1) {
        boolean overTcp = runsThread("gamelan-doorman");
        IO.println(sum + " ranks passed over " + (overTcp ? "TCP" : "the fabric"));
      }
    }
  }

  private static boolean runsThread(String name) {
    return Thread.getAllStackTraces().keySet().stream().anyMatch(t -> t.getName().equals(name));
  }

  /** Compiled code that has never met a null finds one through SIGSEGV. */
  private void catchNullPointers() {
    var arrays = new int[100_000][];
    Arrays.fill(arrays, new int[1]);
    for (int round = 0; round < 100; round++) {
      require(totalLength(arrays) == arrays.length, "the lengths add up");
    }
    arrays[arrays.length / 2] = null;
    require(totalLength(arrays) == -1, "the null is caught");
  }

  private static int totalLength(int[][] arrays) {
    try {
      return Arrays.stream(arrays).mapToInt(array -> array.length).sum();
    } catch (NullPointerException e) {
      return -1;
    }
  }

  private void sendFromAndToEveryKindOfMemory() {
    try (Arena confined = Arena.ofConfined();
        Arena shared = Arena.ofShared()) {
      List<IntFunction<MemorySegment>> kinds =
          List.of(
              bytes -> MemorySegment.ofArray(new byte[bytes]),
              mpi::allocate,
              confined::allocate,
              shared::allocate);
      for (int bytes : SIZES) {
        for (IntFunction<MemorySegment> from : kinds) {
          for (IntFunction<MemorySegment> to : kinds) {
            passAround(from.apply(bytes).copyFrom(pattern(world.rank(), bytes)), to.apply(bytes));
          }
        }
      }
    }
  }

  /** With the receive posted first, with the message there first, and with blocking calls. */
  private void passAround(MemorySegment own, MemorySegment other) {
    Request receive = world.nonblocking().receive(other, previous, 1);
    world.barrier();
    world.send(own, next, 1);
    receive.await();
    expectPattern(other);

    Request send = world.nonblocking().send(own, next, 2);
    world.probe(previous, 2);
    world.receive(other, previous, 2);
    send.await();
    expectPattern(other);

    if (world.rank() == 0) {
      world.send(own, next, 3, SendMode.SYNCHRONOUS);
    }
    world.receive(other, previous, 3);
    if (world.rank() != 0) {
      world.send(own, next, 3);
    }
    expectPattern(other);
  }

  private static MemorySegment pattern(int rank, int bytes) {
    var pattern = new byte[bytes];
    byte[] period = new byte[Math.min(bytes, 1021)];
    new Random(31L * rank + bytes).nextBytes(period);
    for (int at = 0; at < bytes; at += period.length) {
      System.arraycopy(period, 0, pattern, at, Math.min(period.length, bytes - at));
    }
    return MemorySegment.ofArray(pattern);
  }

  private void expectPattern(MemorySegment received) {
    int bytes = (int) received.byteSize();
    require(received.mismatch(pattern(previous, bytes)) < 0, bytes + " bytes arrive");
    received.fill((byte) 0);
  }

  private void refuseWhatDoesNotFit() {
    for (int bytes : new int[] {MEDIUM, LONG}) {
      MemorySegment room = mpi.allocate(bytes);
      Request receive = world.nonblocking().receive(room.asSlice(0, bytes - 1), previous, 4);
      world.barrier();
      world.send(mpi.allocate(bytes).fill((byte) 1), next, 4);
      require(failureOf(receive::await).errorClass() == ErrorClass.TRUNCATE, "it is truncated");
      require(room.get(JAVA_BYTE, bytes - 1) == 0, "nothing is written past the buffer");
    }
  }

  /** More than the carrier may hold, and a standard send that must not need its receive. */
  private void floodSleeper() throws InterruptedException {
    int messages = 20_000;
    MemorySegment medium = mpi.allocate(MEDIUM);
    world.send(medium, next, 6);
    if (world.rank() == 0) {
      Thread.sleep(50);
    }
    for (int i = 0; i < messages; i++) {
      world.send(new int[] {i}, next, 5);
    }
    int[] number = new int[1];
    for (int i = 0; i < messages; i++) {
      world.receive(number, previous, 5);
      require(number[0] == i, "messages keep their order");
    }
    world.receive(medium, previous, 6);
  }

  /** Rank 0 makes no call until all the others have added to its window. */
  private void reachWindowOfBusyRank() {
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      if (world.rank() == 0) {
        MemorySegment count = window.memory();
        VarHandle word = JAVA_INT.varHandle();
        while ((int) word.getVolatile(count, 0L) < world.size() - 1) {
          Thread.yield();
        }
      } else {
        try (var _ = window.lockAll()) {
          window.accumulate(new int[] {1}, 0, 0, Op.SUM);
        }
      }
      world.barrier();
    }
  }

  private void overlapCollectives() {
    var requests = new ArrayList<Request>();
    var sums = new int[4][LONG];
    for (int i = 0; i < sums.length; i++) {
      var own = new int[LONG];
      Arrays.fill(own, i);
      requests.add(world.nonblocking().allreduce(own, sums[i], Op.SUM));
    }
    requests.reversed().forEach(Request::await);
    for (int i = 0; i < sums.length; i++) {
      int expected = i * world.size();
      require(Arrays.stream(sums[i]).allMatch(sum -> sum == expected), "the sums are right");
    }
  }

  /** Rank 0 finalizes at once, and the others make no call until it is through. */
  private void outliveRankZero(Path sign) throws IOException, InterruptedException {
    if (world.rank() != 0) {
      while (!Files.exists(sign)) {
        Thread.sleep(10);
      }
      MpiException refusal = failureOf(() -> world.send(mpi.allocate(LONG), 0, 7));
      require(refusal.getMessage().contains("finalized"), "the sender learns why: " + refusal);
    }
    int rank = world.rank();
    mpi.close();
    if (rank == 0) {
      Files.createFile(sign);
    }
  }

  private static MpiException failureOf(Runnable call) {
    try {
      call.run();
    } catch (MpiException e) {
      return e;
    }
    throw new AssertionError("the call did not fail");
  }

  private static void require(boolean holds, String claim) {
    if (!holds) {
      throw new AssertionError("it is not so that " + claim);
    }
  }
}
