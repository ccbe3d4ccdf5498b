import mpi.MPI;

/** Rank 1 is slow. */
class UnevenMpj {
  public static void main(String[] arguments) throws Exception {
    MPI.Init(arguments);
    for (int step = 0; step < 10; step++) {
      Thread.sleep(MPI.COMM_WORLD.Rank() == 1 ? 60 : 0); // slow
      MPI.COMM_WORLD.Allreduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.SUM); // waits
    }
    MPI.Finalize();
  }
}
