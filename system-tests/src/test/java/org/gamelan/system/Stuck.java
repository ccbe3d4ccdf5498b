package org.gamelan.system;

import java.util.ArrayList;
import mpi.MPI;
import mpi.MPIException;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.os.Os;
import org.gamelan.os.Region;
import org.gamelan.reduction.Op;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;

/** Programs that do not end by themselves. The first argument says which. */
final class Stuck {
  private Stuck() {}

  static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "ring", "caught", "finally" -> inDialect(arguments[0]);
      default -> {
        try (var mpi = Mpi.start()) {
          run(arguments[0], mpi.world());
        }
      }
    }
  }

  private static void inDialect(String how) throws MPIException {
    MPI.Init(new String[0]);
    int rank = MPI.COMM_WORLD.getRank();
    if (how.equals("caught")) {
      MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    }
    try {
      if (how.equals("finally") && rank == 1) {
        throw new IllegalStateException("out of tune");
      }
      MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 1 - rank, 7);
    } catch (MPIException e) {
      IO.println("caught");
    } finally {
      MPI.Finalize();
    }
  }

  private static void run(String how, Communicator world) throws InterruptedException {
    switch (how) {
      case "unwind" -> throwBesideLongSends(world);
      case "missed" -> dieAfterBeingMissed(world);
      case "poll" -> poll(world);
      case "hoard" -> hoard(world);
      case "busy" -> keepBusy(world);
      case "brief" -> trade(world);
      default -> throw new IllegalArgumentException(how);
    }
  }

  /** Rank 1 finalizes as it unwinds, and the others' sends fail of that. */
  private static void throwBesideLongSends(Communicator world) {
    if (world.rank() == 1) {
      world.probe(0, 0);
      throw new IllegalStateException("out of tune");
    }
    while (true) {
      world.send(new byte[1 << 20], 1, 0);
    }
  }

  /** A killed rank's memory is gone some time before the launcher learns its status. */
  private static void dieAfterBeingMissed(Communicator world) throws InterruptedException {
    world.barrier();
    if (world.rank() == 0) {
      var _ = Os.CURRENT.attach("/gamelan/gone", Region.PAGE);
    }
    Thread.sleep(100);
    Runtime.getRuntime().halt(137);
  }

  private static void poll(Communicator world) throws InterruptedException {
    IO.println("started");
    if (world.rank() == 0) {
      var request = world.nonblocking().receive(new int[1], 1, 7);
      while (request.test().isEmpty()) {
        Thread.sleep(100);
      }
    } else {
      world.barrier();
    }
  }

  private static void hoard(Communicator world) {
    var hoard = new ArrayList<long[]>();
    while (world.rank() == 1) {
      hoard.add(new long[10_000]);
    }
    world.broadcast(new int[hoard.size() + 1], 1);
  }

  private static void keepBusy(Communicator world) {
    IO.println(ProcessHandle.current().pid());
    while (true) {
      trade(world);
    }
  }

  /** Short and long messages, collectives, and a window. */
  private static void trade(Communicator world) {
    int next = (world.rank() + 1) % world.size();
    for (int length = 1; length < 100_000; length *= 16) {
      world.sendReceiveReplace(new double[length], next, 0, Mpi.ANY_SOURCE, 0);
      world.allreduce(new double[length], new double[length], Op.SUM);
    }
    try (var window = Window.over(world, new int[1]);
        var _ = window.lock(LockType.EXCLUSIVE, next)) {
      window.put(new int[1], next, 0);
    }
  }
}
