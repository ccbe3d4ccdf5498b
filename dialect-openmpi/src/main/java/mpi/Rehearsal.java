package mpi;

/**
 * Does what most programs do first, on two ranks. The build runs it to learn which classes to
 * cache.
 */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    Intracomm world = MPI.COMM_WORLD;
    int other = world.getSize() - 1 - world.getRank();
    int[] one = {other};
    int[] all = new int[2];
    Request request = world.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, other, 0);
    world.send(one, 1, MPI.INT, other, 0);
    request.waitFor();
    request = world.iSend(MPI.newIntBuffer(1), 1, MPI.INT, other, 0);
    world.recv(all, 1, MPI.INT, other, 0);
    request.waitFor();
    world.bcast(all, 2, MPI.INT, 0);
    world.scatter(all, 1, MPI.INT, one, 1, MPI.INT, 0);
    world.gather(one, 1, MPI.INT, all, 1, MPI.INT, 0);
    world.reduce(one, all, 1, MPI.INT, MPI.SUM, 0);
    world.allReduce(one, all, 1, MPI.INT, MPI.SUM);
    world.barrier();
    MPI.Finalize();
  }
}
