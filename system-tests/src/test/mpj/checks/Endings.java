package checks;

import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import mpi.MPI;

/** Rank 0 ends the job in some way, while all wait for a message that never comes. */
final class Endings {
  public static void main(String[] args) {
    String ending = MPI.Init(args)[0];
    if (MPI.COMM_WORLD.Rank() == 0) {
      if (ending.equals("abortFromTimer")) {
        Executors.newScheduledThreadPool(1)
            .schedule(() -> MPI.COMM_WORLD.Abort(42), 50, TimeUnit.MILLISECONDS);
      } else {
        if (ending.equals("abortFromHandler")) {
          Thread.currentThread()
              .setUncaughtExceptionHandler((thread, e) -> MPI.COMM_WORLD.Abort(0));
        }
        MPI.COMM_WORLD.Send(new int[2][2], 0, 4, MPI.INT, 1, 0);
      }
    }
    MPI.COMM_WORLD.Recv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, 0);
    MPI.Finalize();
  }
}
