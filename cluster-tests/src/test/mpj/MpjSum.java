import mpi.MPI;

/** Adds up the ranks in MPJ Express's API, and prints the arguments that are its own. */
public class MpjSum {
  public static void main(String[] args) {
    String[] own = MPI.Init(args);
    int[] sum = new int[1];
    MPI.COMM_WORLD.Allreduce(new int[] {MPI.COMM_WORLD.Rank()}, 0, sum, 0, 1, MPI.INT, MPI.SUM);
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.out.println(sum[0] + " " + String.join(" ", own));
    }
    MPI.Finalize();
  }
}
