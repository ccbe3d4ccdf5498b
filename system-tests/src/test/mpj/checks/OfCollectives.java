package checks;

import static checks.Runner.WORLD;
import static checks.Runner.ints;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.User_function;

/** Collectives on primitives. */
public final class OfCollectives {
  public static void oneArrayIsSourceAndTarget(int rank) {
    int[] array = {10 + rank, 20 + rank, 30 + rank};
    WORLD.Scatter(array, 0, 1, MPI.INT, array, 0, 1, MPI.INT, 2);
    WORLD.Allgather(array, 0, 1, MPI.INT, array, 0, 1, MPI.INT);
    assertThat(array).containsExactly(12, 22, 32);
    WORLD.Allreduce(array, 0, array, 1, 2, MPI.INT, MPI.SUM);
    WORLD.Allreduce(array, 0, array, 0, 3, MPI.INT, MPI.SUM);
    assertThat(array).containsExactly(36, 108, 198);
    WORLD.Reduce_scatter(array, 0, array, 0, ints(1, 1, 1, -5), MPI.INT, MPI.MAX);
    assertThat(array[0]).isEqualTo(ints(36, 108, 198)[rank]);
  }

  public static void argumentsThatDoNotCountAreLeftAlone(int rank) {
    boolean root = rank == 0;
    int[] room = {7, 7, 7};
    WORLD.Reduce(ints(1), 0, room, root ? 0 : 99, 1, MPI.INT, MPI.SUM, 0);
    assertThat(room[0]).isEqualTo(root ? 3 : 7);
    WORLD.Gather(
        ints(rank),
        0,
        1,
        MPI.INT,
        root ? room : "junk",
        0,
        root ? 1 : -1,
        root ? MPI.INT : null,
        0);
    WORLD.Scatterv(
        root ? room : null,
        0,
        root ? ints(1, 1, 1) : null,
        ints(2, 1, 0),
        MPI.INT,
        room,
        1,
        1,
        MPI.INT,
        0);
    assertThat(room[1]).isEqualTo(2 - rank);
  }

  public static void displacementsCountExtentsFromTheOffset(int rank) {
    Datatype column =
        Datatype.Struct(
            ints(1, 1), ints(0, 1), new Datatype[] {Datatype.Vector(2, 1, 3, MPI.INT), MPI.UB});
    int[] matrix = new int[7];
    WORLD.Allgatherv(
        ints(rank + 1, -rank - 1), 0, 2, MPI.INT, matrix, 1, ints(1, 1, 1), ints(2, 1, 0), column);
    assertThat(matrix).containsExactly(0, 3, 2, 1, -3, -2, -1);
    int[] pairs = new int[6];
    WORLD.Allgatherv(
        ints(rank, 5), 0, 1, MPI.INT2, pairs, 0, ints(1, 1, 1), ints(1, 2, 0), MPI.INT2);
    assertThat(pairs).containsExactly(2, 5, 0, 5, 1, 5);
  }

  public static void changedCountsAreSeenByTheNextCall(int rank) {
    int[] all = new int[6];
    int[] counts = new int[3];
    for (int round = 0; round < 8; round++) {
      Arrays.fill(counts, 1 + round / 4);
      WORLD.Allgatherv(
          ints(round, round), 0, counts[0], MPI.INT, all, 0, counts, ints(0, 2, 4), MPI.INT);
      assertThat(all[5]).isEqualTo(round < 4 ? 0 : round);
    }
  }

  public static void predefinedOperationsFollowJava(int rank) {
    byte[] signed = {(byte) (rank - 1)};
    WORLD.Allreduce(signed, 0, signed, 0, 1, MPI.BYTE, MPI.MIN);
    assertThat(signed).containsExactly(-1);
    char[] letter = {(char) ('a' + rank)};
    WORLD.Allreduce(letter, 0, letter, 0, 1, MPI.CHAR, MPI.MAX);
    assertThat(letter).containsExactly('c');
    boolean[] flags = {true, rank > 0};
    WORLD.Allreduce(flags, 0, flags, 0, 2, MPI.BOOLEAN, MPI.LAND);
    assertThat(flags).containsExactly(true, false);
    double[] pair = {0, rank % 2, rank};
    WORLD.Allreduce(pair, 1, pair, 0, 1, MPI.DOUBLE2, MPI.MAXLOC);
    assertThat(pair).containsExactly(1, 1, rank);
  }

  public static void recordOfBytesReachesUserFunctionWhole(int rank) {
    int length = 3001;
    User_function keepLowerRanks =
        new User_function() {
          @Override
          public void Call(
              Object in, int inOffset, Object inout, int offset, int count, Datatype type) {
            assertThat(count).isEqualTo(length);
            assertThat(type).isSameAs(MPI.BYTE);
            System.arraycopy(in, inOffset, inout, offset, count);
          }
        };
    byte[] record = new byte[length];
    Arrays.fill(record, (byte) (rank + 4));
    WORLD.Allreduce(record, 0, record, 0, length, MPI.BYTE, new Op(keepLowerRanks, true));
    assertThat(record).containsOnly(4);
  }

  public static void userFunctionSeesTheLayoutOfItsType(int rank) {
    User_function digits =
        new User_function() {
          @Override
          public void Call(
              Object in, int inOffset, Object inout, int offset, int count, Datatype type) {
            ((long[]) inout)[offset] += ((long[]) in)[inOffset];
            ((long[]) inout)[offset - 2] *= ((long[]) in)[inOffset - 2];
          }
        };
    long[] array = {rank + 1, 9, rank + 1};
    WORLD.Scan(array, 2, array, 2, 1, Datatype.Vector(2, 1, -2, MPI.LONG), new Op(digits, false));
    assertThat(array).containsExactly(ints(1, 2, 6)[rank], 9, ints(1, 3, 6)[rank]);
  }
}
