package org.gamelan.system;

import java.nio.ByteBuffer;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** The examples as their first authors got them wrong. The first argument says which. */
final class WrongForms {
  private WrongForms() {}

  static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    Intracomm world = MPI.COMM_WORLD;
    switch (arguments[0]) {
      case "pipeline" -> swappedRankLists(world);
      case "window" -> new Win(MPI.newDoubleBuffer(20), 20 * 8, 1, MPI.INFO_NULL, world).free();
      case "header" -> slippedOffsets(world);
      case "layouts" -> differentSignatures(world);
      case "remoteCounts" -> reduceScatter(world, new int[] {1, 2, 3}, new int[] {3, 3});
      case "sums" -> reduceScatter(world, new int[] {3, 3}, new int[] {1, 2, 4});
      case "cast" -> world.bcast(new double[2], 2, MPI.INT, 0);
      default -> world.send(new int[1], 1, MPI.INT, 0, 7);
    }
    MPI.Finalize();
  }

  private static void swappedRankLists(Intracomm world) throws MPIException {
    Intracomm forward = world.create(world.getGroup().incl(new int[] {1, 2}));
    if (world.getRank() < 2) {
      new Win(MPI.newShortBuffer(4), 4, 1, MPI.INFO_NULL, forward).free();
    }
  }

  private static void slippedOffsets(Intracomm world) throws MPIException {
    Datatype header =
        struct(
            new int[] {1, 1, 1, 1, 1, 1, 1},
            new int[] {0, 0, 4, 8, 12, 16, 24},
            MPI.INT,
            MPI.INT,
            MPI.INT,
            MPI.INT,
            MPI.INT,
            MPI.LONG,
            MPI.LONG);
    world.bcast(MPI.newByteBuffer(40), 1, header, 0);
  }

  private static void differentSignatures(Intracomm world) throws MPIException {
    ByteBuffer memory = MPI.newByteBuffer(2048);
    int[] counts = {1, 2, 4};
    if (world.getRank() == 0) {
      world.send(
          memory,
          1,
          struct(counts, new int[] {0, 16, 2014}, MPI.INT, MPI.DOUBLE, MPI.DOUBLE),
          1,
          0);
    } else {
      world.recv(
          memory, 1, struct(counts, new int[] {8, 24, 128}, MPI.INT, MPI.DOUBLE, MPI.LONG), 0, 0);
    }
  }

  private static Datatype struct(int[] counts, int[] offsets, Datatype... types)
      throws MPIException {
    Datatype type = Datatype.createStruct(counts, offsets, types);
    type.commit();
    return type;
  }

  private static void reduceScatter(Intracomm world, int[] ofPair, int[] ofThree)
      throws MPIException {
    boolean inPair = world.getRank() < 2;
    Intercomm both = world.createIntercomm(world.split(inPair ? 0 : 1, 0), 0, inPair ? 2 : 0, 0);
    both.reduceScatter(new int[7], new int[4], inPair ? ofPair : ofThree, MPI.INT, MPI.SUM);
  }
}
