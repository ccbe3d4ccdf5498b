package checks;

import static checks.Runner.WORLD;
import static checks.Runner.fails;
import static checks.Runner.ints;
import static org.assertj.core.api.Assertions.assertThat;

import mpi.Cartcomm;
import mpi.Comm;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.ShiftParms;

/** Groups, new communicators and topologies. */
public final class OfCommunicators {
  public static void outsiderOfCreateHasNoRankAndIsToldWhy(int rank) {
    Group pair = WORLD.group.Incl(ints(2, 0));
    assertThat(Group.Translate_ranks(WORLD.Group(), ints(0, 1), pair))
        .containsExactly(1, MPI.UNDEFINED);
    Intracomm comm = WORLD.Create(pair);
    assertThat(comm.Rank()).isEqualTo(ints(1, MPI.UNDEFINED, 0)[rank]);
    if (rank == 1) {
      fails("Create at checks.OfCommunicators.outsider", comm::Barrier);
    }
    comm.Free();
  }

  public static void everyIntIsColour(int rank) {
    Intracomm half = WORLD.Split(rank == 1 ? Integer.MAX_VALUE : MPI.UNDEFINED, -rank);
    assertThat(ints(half.Rank(), half.Size()))
        .containsExactly(rank == 0 ? 1 : 0, rank == 1 ? 1 : 2);
    Intercomm between = WORLD.Create_intercomm(half, 0, rank == 1 ? 2 : 1, 0);
    assertThat(((Intercomm) between.clone()).Remote_size()).isEqualTo(3 - half.Size());
    assertThat(Comm.Compare(between.Merge(rank == 1), WORLD)).isEqualTo(MPI.SIMILAR);
  }

  public static void gridEndsInProcNullAndLeavesRanksOut(int rank) {
    Cartcomm line = WORLD.Create_cart(ints(2), new boolean[] {false}, true);
    assertThat(line == null).isEqualTo(rank == 2);
    if (line != null) {
      ShiftParms shift = ((Cartcomm) line.clone()).Shift(0, 1);
      assertThat(ints(shift.rank_source, shift.rank_dest))
          .containsExactly(rank == 0 ? ints(MPI.PROC_NULL, 1) : ints(0, MPI.PROC_NULL));
      assertThat(line.Get().coords).containsExactly(rank);
    }
  }

  public static void graphComesBackAsItWasGiven(int rank) {
    Graphcomm star = WORLD.Create_graph(ints(2, 3, 4), ints(1, 2, 0, 0), false);
    assertThat(star.Get().index).containsExactly(2, 3, 4);
    assertThat(star.Neighbours(0)).containsExactly(1, 2);
    assertThat(ints(star.Topo_test(), WORLD.Topo_test())).containsExactly(MPI.GRAPH, MPI.UNDEFINED);
  }

  public static void environmentAnswers(int rank) throws InterruptedException {
    assertThat(WORLD.Attr_get(MPI.TAG_UB)).isEqualTo(Integer.MAX_VALUE);
    assertThat(MPI.COMM_SELF.Size()).isOne();
    double start = MPI.Wtime();
    Thread.sleep(2);
    assertThat(MPI.Wtime()).isGreaterThan(start);
  }
}
