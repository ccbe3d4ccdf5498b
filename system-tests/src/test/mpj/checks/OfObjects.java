package checks;

import static checks.Runner.WORLD;
import static checks.Runner.after;
import static checks.Runner.before;
import static checks.Runner.fails;
import static checks.Runner.ints;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import mpi.User_function;

/** MPI.OBJECT in every kind of call. */
public final class OfObjects {
  /** Changed in place by the reduction, as programs do it. */
  private static final class Text implements Serializable {
    private static final long serialVersionUID = 1;
    String value;

    Text(String value) {
      this.value = value;
    }

    @Override
    public String toString() {
      return value;
    }
  }

  private static final Op JOIN =
      new Op(
          new User_function() {
            @Override
            public void Call(
                Object in, int inOffset, Object inout, int offset, int count, Datatype type) {
              for (int i = 0; i < count * type.Extent(); i++) {
                Text right = ((Text[]) inout)[offset + i];
                if (right != null) {
                  right.value = ((Text[]) in)[inOffset + i].value + right.value;
                }
              }
            }
          },
          true);

  private static Text[] texts(int rank) {
    return new Text[] {new Text("a" + rank), new Text("b" + rank), new Text("c" + rank)};
  }

  private static void holds(Object[] array, String text) {
    assertThat(Arrays.deepToString(array)).isEqualTo(text);
  }

  public static void rowsTravelWithNullsAndAreCountedByProbe(int rank) {
    int[][] matrix = {{9}, {rank, 1}, null, {}};
    WORLD.Send(matrix, 1, 3, MPI.OBJECT, after(rank), 0);
    assertThat(WORLD.Probe(before(rank), 0).Get_count(MPI.OBJECT)).isEqualTo(3);
    int[][] room = {{5}, {5}, {5}, {5}, {5}};
    Status status =
        Request.Waitsome(new Request[] {WORLD.Irecv(room, 1, 4, MPI.OBJECT, before(rank), 0)})[0];
    holds(room, "[[5], [" + before(rank) + ", 1], null, [], [5]]");
    assertThat(ints(status.count, status.Get_count(MPI.OBJECT))).containsOnly(3);
  }

  public static void longMessagesOfRowsDoNotDisturbOneAnother(int rank) {
    long[][] rows = new long[1][50_000];
    for (int tag = 0; tag < 3; tag++) {
      Arrays.fill(rows[0], tag);
      WORLD.Bsend(rows, 0, 1, MPI.OBJECT, after(rank), tag);
    }
    for (int tag = 2; tag >= 0; tag--) {
      WORLD.Recv(rows, 0, 1, MPI.OBJECT, before(rank), tag);
      assertThat(Arrays.stream(rows[0]).sum()).isEqualTo(50_000L * tag);
    }
  }

  public static void emptyMessageMatchesAnyType(int rank) {
    WORLD.Send(null, 0, 0, MPI.OBJECT, rank, 0);
    WORLD.Send(null, 0, 0, MPI.OBJECT, rank, 1);
    WORLD.Send(null, 0, 0, MPI.INT, rank, 2);
    assertThat(WORLD.Recv(null, 0, 0, MPI.OBJECT, rank, 0).count).isZero();
    assertThat(WORLD.Recv(ints(0), 0, 1, MPI.INT, rank, 1).count).isZero();
    assertThat(WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, rank, 2).count).isZero();
  }

  public static void persistentRequestsSendWhatIsThereAtEachStart(int rank) {
    Text[] outgoing = texts(rank);
    Object[] incoming = new Object[3];
    Datatype ends = Datatype.Vector(2, 1, 2, MPI.OBJECT);
    Prequest[] both = {
      WORLD.Ssend_init(outgoing, 0, 2, MPI.OBJECT, after(rank), 0),
      WORLD.Recv_init(incoming, 0, 1, ends, before(rank), 0)
    };
    for (int round = 0; round < 2; round++) {
      outgoing[0].value = "round" + round;
      Prequest.Startall(both);
      outgoing[0].value = "late";
      Request.Waitall(both);
      holds(incoming, "[round" + round + ", null, b" + before(rank) + "]");
    }
  }

  public static void objectsGoThroughEveryCollective(int rank) {
    boolean root = rank == 1;
    Text[] array = texts(rank);
    WORLD.Bcast(array, 1, 1, MPI.OBJECT, 1);
    holds(array, "[a" + rank + ", b1, c" + rank + "]");
    array = texts(rank);
    WORLD.Alltoall(array, 0, 1, MPI.OBJECT, array, 0, 1, MPI.OBJECT);
    holds(array, "[?0, ?1, ?2]".replace('?', (char) ('a' + rank)));
    array = texts(rank);
    WORLD.Scatter(
        root ? array : "junk",
        0,
        root ? 1 : -1,
        root ? MPI.OBJECT : null,
        array,
        2,
        1,
        MPI.OBJECT,
        1);
    assertThat(array[2].value).isEqualTo((char) ('a' + rank) + "1");
    Object[] all = new Object[5];
    WORLD.Gatherv(
        texts(rank),
        0,
        rank,
        MPI.OBJECT,
        root ? all : null,
        1,
        root ? ints(0, 1, 2, 99) : null,
        ints(0, 3, 0),
        MPI.OBJECT,
        1);
    holds(all, root ? "[null, a2, b2, null, a1]" : "[null, null, null, null, null]");
    WORLD.Allgatherv(
        texts(rank), 1, 1, MPI.OBJECT, array, 0, ints(1, 1, 1), ints(2, 1, 0), MPI.OBJECT);
    holds(array, "[b2, b1, b0]");
    WORLD.Scatterv(
        texts(rank), 0, ints(1, 1, 1), ints(2, 1, 0), MPI.OBJECT, array, 0, 1, MPI.OBJECT, 2);
    assertThat(array[0].value).isEqualTo((char) ('c' - rank) + "2");
  }

  public static void userFunctionReducesObjectsInRankOrderAndLeavesTheInputAlone(int rank) {
    Text[] own = texts(rank);
    Text[] result = new Text[3];
    WORLD.Scan(own, 2, result, 0, 1, MPI.OBJECT, JOIN);
    assertThat(result[0].value).isEqualTo("c0c1c2".substring(0, 2 * rank + 2));
    WORLD.Allreduce(own, 0, result, 0, 1, Datatype.Vector(2, 1, 2, MPI.OBJECT), JOIN);
    holds(result, "[a0a1a2, null, c0c1c2]");
    WORLD.Reduce(own, 1, rank == 2 ? result : null, 1, 1, MPI.OBJECT, JOIN, 2);
    assertThat("" + result[1]).isEqualTo(rank == 2 ? "b0b1b2" : "null");
    WORLD.Reduce_scatter(own, 0, result, 0, ints(1, 1, 1), MPI.OBJECT, JOIN);
    assertThat(result[0].value).isEqualTo("?0?1?2".replace('?', (char) ('a' + rank)));
    holds(own, Arrays.toString(texts(rank)));
  }

  public static void mistakesWithObjectsAreExplained(int rank) {
    String[] two = {"x", "y"};
    fails("Put it in one", () -> WORLD.Send("bare", 0, 1, MPI.OBJECT, rank, 0));
    fails("elements 1 to 2", () -> WORLD.Send(two, 1, 2, MPI.OBJECT, rank, 0));
    fails("java.lang.Object", () -> WORLD.Bcast(new Object[] {new Object()}, 0, 1, MPI.OBJECT, 0));
    fails("MPI.SUM is not defined", () -> WORLD.Allreduce(two, 0, two, 0, 1, MPI.OBJECT, MPI.SUM));
    fails(
        "2 objects were sent",
        () -> WORLD.Sendrecv(two, 0, 2, MPI.OBJECT, rank, 0, two, 0, 1, MPI.OBJECT, rank, 0));
    fails(
        "java.lang.String",
        () ->
            WORLD.Sendrecv(two, 0, 1, MPI.OBJECT, rank, 0, new Text[1], 0, 1, MPI.OBJECT, rank, 0));
    fails(
        "not objects",
        () -> WORLD.Sendrecv(ints(1), 0, 1, MPI.INT, rank, 0, two, 0, 1, MPI.OBJECT, rank, 0));
  }
}
