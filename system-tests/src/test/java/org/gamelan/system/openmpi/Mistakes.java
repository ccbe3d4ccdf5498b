package org.gamelan.system.openmpi;

import mpi.Intracomm;
import mpi.MPI;
import mpi.Win;

/** Programs that must end their job. */
final class Mistakes {
  private Mistakes() {}

  public static void main(String[] args) throws Exception {
    String mistake = MPI.Init(args)[0];
    Intracomm world = MPI.COMM_WORLD;
    switch (mistake) {
      case "badRank" -> world.send(new int[1], 1, MPI.INT, world.getSize(), 0);
      case "outsider" -> world.create(world.getGroup().incl(new int[] {0})).barrier();
      case "shortBroadcast" -> world.bcast(new int[8], world.getRank() == 0 ? 3 : 8, MPI.INT, 0);
      case "swappedGroups" -> {
        Intracomm forward = world.create(world.getGroup().incl(new int[] {1, 2}));
        if (world.getRank() <= 1) {
          new Win(MPI.newShortBuffer(4), 4, 1, MPI.INFO_NULL, forward).free();
        }
        world.barrier();
      }
      default -> Checks.onAnotherThread(() -> world.abort(42));
    }
    MPI.Finalize();
    System.out.println("survived");
  }
}
