package mpi;

import java.util.ArrayList;
import java.util.List;

/**
 * Does what most programs do first, on two ranks. The build runs it to learn which classes to
 * cache.
 */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    Intracomm world = MPI.COMM_WORLD;
    int other = world.Size() - 1 - world.Rank();
    int[] one = {other};
    int[] all = new int[2];
    Request request = world.Irecv(all, 0, 1, MPI.INT, other, 0);
    world.Send(one, 0, 1, MPI.INT, other, 0);
    request.Wait();
    request = world.Isend(one, 0, 1, MPI.INT, other, 0);
    world.Recv(all, 0, 1, MPI.INT, other, 0);
    request.Wait();
    world.Bcast(new Object[] {"", new double[1]}, 0, 2, MPI.OBJECT, 0);
    world.Sendrecv(one, 0, 1, MPI.INT, other, 0, all, 0, 1, MPI.INT, other, 0);
    Object[] objects = {new double[1 << 10], new ArrayList<>(List.of(1, 1.0))};
    if (other == 1) {
      world.Ssend(objects, 0, 2, MPI.OBJECT, other, 0);
    } else {
      world.Recv(objects, 0, 2, MPI.OBJECT, other, 0);
    }
    world.Scatter(all, 0, 1, MPI.INT, one, 0, 1, MPI.INT, 0);
    world.Gather(one, 0, 1, MPI.INT, all, 0, 1, MPI.INT, 0);
    world.Reduce(one, 0, all, 0, 1, MPI.INT, MPI.SUM, 0);
    world.Allreduce(one, 0, all, 0, 1, MPI.INT, MPI.SUM);
    world.Barrier();
    MPI.Finalize();
  }
}
