package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.openmpi.Checks.WORLD;
import static org.gamelan.system.openmpi.Checks.fails;
import static org.gamelan.system.openmpi.Checks.ints;
import static org.gamelan.system.openmpi.Checks.next;
import static org.gamelan.system.openmpi.Checks.previous;

import java.util.List;
import mpi.CartComm;
import mpi.Comm;
import mpi.GraphComm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Communicators, groups, attributes and topologies. */
final class CommunicatorChecks {
  private CommunicatorChecks() {}

  public static void duplicateInheritsHandlerAndAttributes(int rank) throws MPIException {
    int key = Comm.createKeyval();
    int[] value = {rank};
    WORLD.setAttr(key, value);
    value[0] = -1;
    Intracomm copy = WORLD.iDup();
    copy.getRequest().waitFor();
    assertThat((int[]) copy.getAttr(key)).containsExactly(rank);
    assertThat(copy.getAttr(MPI.TAG_UB)).isEqualTo(Integer.MAX_VALUE);
    assertThat(copy.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    assertThat(Comm.compare(WORLD, copy)).isEqualTo(MPI.CONGRUENT);
    fails(MPI.ERR_KEYVAL, "", () -> copy.deleteAttr(MPI.TAG_UB));
    copy.free();
    assertThat(copy.isNull()).isTrue();
    fails(MPI.ERR_COMM, "has been freed", copy::getSize);
    fails(MPI.ERR_COMM, "predefined", WORLD::free);
  }

  public static void outsiderGetsNullCommunicator(int rank) throws MPIException {
    Intracomm part = WORLD.split(rank == 0 ? MPI.UNDEFINED : 1, -rank);
    assertThat(part.isNull()).isEqualTo(rank == 0);
    if (rank == 0) {
      fails(
          MPI.ERR_COMM,
          "from Intracomm.split at " + CommunicatorChecks.class.getName(),
          part::getRank);
    } else {
      assertThat(Group.translateRanks(part.getGroup(), ints(0, MPI.PROC_NULL), WORLD.getGroup()))
          .containsExactly(2, MPI.PROC_NULL);
    }
  }

  public static void groupsOfUnequalSizeCooperate(int rank) throws MPIException {
    Intracomm side = WORLD.split(rank == 0 ? 0 : 1, 0);
    Intercomm both = WORLD.createIntercomm(side, 0, rank == 0 ? 1 : 0, 4);
    assertThat(both.getRemoteSize()).isEqualTo(rank == 0 ? 2 : 1);
    var values = new int[2];
    switch (rank) {
      case 0 -> both.gather(ints(7), 1, MPI.INT, null, 1, null, 0);
      case 1 -> both.gather(null, 1, null, values, 1, MPI.INT, MPI.ROOT);
      default -> both.gather(null, 1, null, null, 1, null, MPI.PROC_NULL);
    }
    assertThat(values).containsExactly(rank == 1 ? 7 : 0, 0);
    both.reduceScatter(ints(rank, 10), values, rank == 0 ? ints(2) : ints(1, 1), MPI.INT, MPI.SUM);
    assertThat(values).containsExactly(rank == 0 ? ints(3, 20) : ints(10 * (rank - 1), 0));
    assertThat(both.merge(rank == 0).getRank()).isEqualTo(previous(rank));
  }

  public static void gridHasEdges(int rank) throws MPIException {
    var dims = new int[1];
    CartComm.createDims(3, dims);
    CartComm line = WORLD.createCart(dims, new boolean[1], false).dup();
    assertThat(line.getTopology()).isEqualTo(MPI.CART);
    assertThat(line.getTopo().getCoord(0)).isEqualTo(rank);
    assertThat(line.shift(0, 1).getRankDest()).isEqualTo(rank == 2 ? MPI.PROC_NULL : rank + 1);
    int[] neighbours = {-1, 3};
    line.neighborAllGather(ints(rank), 1, MPI.INT, neighbours, 1, MPI.INT);
    assertThat(neighbours).containsExactly(rank - 1, rank + 1);
    fails(
        MPI.ERR_TOPOLOGY,
        "",
        () -> WORLD.neighborAllGather(ints(rank), 1, MPI.INT, neighbours, 1, MPI.INT));
  }

  public static void graphsKnowTheirNeighbours(int rank) throws MPIException {
    GraphComm path = WORLD.createGraph(ints(1, 3, 4), ints(1, 0, 2, 1), false);
    assertThat(path.getNeighbors(1)).containsExactly(0, 2);
    assertThat(path.getDims().getIndex(1)).isEqualTo(3);
    GraphComm ring =
        WORLD.createDistGraph(
            ints(rank), ints(1), ints(next(rank)), ints(10 + rank), MPI.INFO_NULL, false);
    assertThat(ring.getTopology()).isEqualTo(MPI.DIST_GRAPH);
    assertThat(ring.getDistGraphNeighbors().getSourceWeight(0)).isEqualTo(10 + previous(rank));
    var incoming = new int[2];
    ring.iNeighborAllToAllv(
            ints(rank), ints(1), ints(0), MPI.INT, incoming, ints(1), ints(1), MPI.INT)
        .waitFor();
    assertThat(incoming).containsExactly(0, previous(rank));
  }

  public static void environmentNamesTheProgram(int rank) throws MPIException {
    StackTraceElement bottom = List.of(new Throwable().getStackTrace()).getLast();
    assertThat(bottom.getClassName()).isEqualTo(Checks.class.getName());
    assertThat(MPI.INFO_ENV.get("command")).isEqualTo(Checks.class.getName());
    assertThat(MPI.INFO_ENV.get("no key of rank " + rank)).isNull();
    fails(MPI.ERR_INFO_NOKEY, "in Info.delete", () -> new Info().delete("absent"));
  }
}
