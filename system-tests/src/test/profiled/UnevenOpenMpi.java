import mpi.MPI;

/** Rank 1 is slow. */
class UnevenOpenMpi {
  public static void main(String[] arguments) throws Exception {
    MPI.Init(arguments);
    for (int step = 0; step < 10; step++) {
      Thread.sleep(MPI.COMM_WORLD.getRank() == 1 ? 60 : 0); // slow
      MPI.COMM_WORLD.allReduce(new int[1], 1, MPI.INT, MPI.SUM); // waits
    }
    MPI.Finalize();
  }
}
