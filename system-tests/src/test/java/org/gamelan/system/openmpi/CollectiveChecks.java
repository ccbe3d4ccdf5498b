package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.openmpi.Checks.WORLD;
import static org.gamelan.system.openmpi.Checks.fails;
import static org.gamelan.system.openmpi.Checks.ints;

import java.nio.ByteBuffer;
import java.util.Arrays;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.UserFunction;

/** Collectives and reduction operations. */
final class CollectiveChecks {
  private static final int[] ONES = {1, 1, 1};
  private static final int[] BACKWARDS = {2, 1, 0};

  private CollectiveChecks() {}

  public static void argumentsThatDoNotCountAreLeftAlone(int rank) throws MPIException {
    var all = new int[3];
    var mine = new int[1];
    if (rank == 1) {
      WORLD.gather(ints(rank), 1, MPI.INT, all, 1, MPI.INT, 1);
      assertThat(all).containsExactly(0, 1, 2);
      WORLD.scatterv(all, ONES, BACKWARDS, MPI.INT, mine, 1, MPI.INT, 1);
      WORLD.reduce(mine, all, 1, MPI.INT, MPI.SUM, 1);
      assertThat(all[0]).isEqualTo(3);
      WORLD.gatherv(mine, 1, MPI.INT, all, ONES, BACKWARDS, MPI.INT, 1);
      assertThat(all).containsExactly(0, 1, 2);
    } else {
      WORLD.gather(ints(rank), 1, MPI.INT, "junk", -5, null, 1);
      WORLD.scatterv(null, null, null, MPI.DATATYPE_NULL, mine, 1, MPI.INT, 1);
      WORLD.reduce(mine, new int[0], 1, MPI.INT, MPI.SUM, 1);
      WORLD.gatherv(mine, 1, MPI.INT, null, new int[0], null, null, 1);
    }
    assertThat(mine).containsExactly(2 - rank);
  }

  public static void textMayBeShorterAtTheRoot(int rank) throws MPIException {
    // Enough calls for both messages and shared memory.
    Comm fresh = WORLD.dup();
    for (int call = 0; call < 20; call++) {
      char[] text = rank == 1 ? "ring".toCharArray() : new char[64];
      fresh.bcast(text, text.length, MPI.CHAR, 1);
      assertThat(new String(text).trim()).isEqualTo("ring");
    }
    fresh.free();
  }

  public static void oneArrayIsSourceAndTarget(int rank) throws MPIException {
    int[] array = {rank, -1, -1};
    WORLD.allGather(array, 1, MPI.INT, array, 1, MPI.INT);
    assertThat(array).containsExactly(0, 1, 2);
    WORLD.allReduce(array, array, 3, MPI.INT, MPI.SUM);
    assertThat(array).containsExactly(0, 3, 6);
    WORLD.scatter(array, 1, MPI.INT, array, 1, MPI.INT, 2);
    assertThat(array).containsExactly(3 * rank, 3, 6);
    WORLD.allToAllv(array, ONES, BACKWARDS, MPI.INT, array, ONES, BACKWARDS, MPI.INT);
    assertThat(array)
        .containsExactly(rank == 2 ? ints(6, 3, 0) : rank == 1 ? ints(3, 3, 3) : ints(6, 6, 6));
    array[0] = rank;
    WORLD.reduce(array, array, 1, MPI.INT, MPI.SUM, 1);
    assertThat(array[0]).isEqualTo(rank == 1 ? 3 : rank);
  }

  public static void oneBufferMeansInPlace(int rank) throws MPIException {
    int[] array = {rank, rank, rank};
    WORLD.iGather(array, 1, MPI.INT, 2).waitFor();
    assertThat(array).containsExactly(rank == 2 ? ints(0, 1, 2) : ints(rank, rank, rank));
    WORLD.scatter(array, 1, MPI.INT, 2);
    assertThat(array[0]).isEqualTo(rank == 1 ? 1 : 0);
    array = ints(1, 2, 3);
    WORLD.reduceScatter(array, ints(0, 1, 2, 99), MPI.INT, MPI.SUM);
    assertThat(Arrays.copyOf(array, rank))
        .containsExactly(rank == 2 ? ints(6, 9) : Arrays.copyOf(ints(3), rank));
    array = ints(rank + 1);
    WORLD.iScan(array, 1, MPI.INT, MPI.PROD).waitFor();
    assertThat(array).containsExactly(ints(1, 2, 6)[rank]);
  }

  public static void firstRankNeedsNoBufferForExclusiveScan(int rank) throws MPIException {
    int[] before = {0};
    WORLD.exScan(ints(5), rank == 0 ? null : before, 1, MPI.INT, MPI.SUM);
    assertThat(before).containsExactly(5 * rank);
  }

  public static void displacementsOfAllToAllwAreBytes(int rank) throws MPIException {
    Datatype[] types = {MPI.INT, MPI.INT, MPI.INT};
    var incoming = new int[3];
    WORLD.allToAllw(ints(rank), ONES, new int[3], types, incoming, ONES, ints(8, 4, 0), types);
    assertThat(incoming).containsExactly(2, 1, 0);
  }

  public static void bytesAreUnsignedAndByteOrderCounts(int rank) throws MPIException {
    byte[] largest = {(byte) (100 * rank)};
    WORLD.allReduce(largest, 1, MPI.BYTE, MPI.MAX);
    assertThat(largest).containsExactly((byte) 200);
    ByteBuffer bigEndian = ByteBuffer.allocateDirect(4).putInt(200);
    WORLD.allReduce(bigEndian, 1, MPI.INT, MPI.SUM);
    assertThat(bigEndian.getInt(0)).isEqualTo(600);
  }

  public static void pairsFindTheLocation(int rank) throws MPIException {
    int[] pair = {rank % 2, rank};
    WORLD.allReduce(pair, 1, MPI.INT2, MPI.MAXLOC);
    assertThat(pair).containsExactly(1, 1);
  }

  public static void userFunctionOnArraysRunsInRankOrder(int rank) throws MPIException {
    var append =
        new Op(
            new UserFunction() {
              @Override
              public void call(Object in, Object inOut, int count, Datatype type) {
                assertThat(type).isSameAs(MPI.LONG);
                long[] right = (long[]) inOut;
                right[0] = Long.parseLong(((long[]) in)[0] + "" + right[0]);
              }
            },
            false);
    long[] digits = {rank + 1};
    WORLD.allReduce(digits, 1, MPI.LONG, append);
    assertThat(digits).containsExactly(123);
    append.free();
    fails(MPI.ERR_OP, "has been freed", () -> WORLD.allReduce(digits, 1, MPI.LONG, append));
  }

  public static void recordOfBytesReachesUserFunctionWhole(int rank) throws MPIException {
    int length = 300_000;
    var addEnds =
        new Op(
            new UserFunction() {
              @Override
              public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
                assertThat(count).isEqualTo(length);
                inOut.putInt(length - 4, inOut.getInt(length - 4) + in.getInt(length - 4));
              }
            },
            true);
    ByteBuffer record = MPI.newByteBuffer(length).putInt(length - 4, 1000 * rank);
    WORLD.allReduce(record, length, MPI.BYTE, addEnds);
    assertThat(record.getInt(length - 4)).isEqualTo(3000);
  }

  public static void exceptionOfUserFunctionIsReported(int rank) {
    var unfinished = new Op(new UserFunction() {}, true);
    fails(
        MPI.ERR_OP,
        "must override",
        () -> Comm.reduceLocal(ints(rank), ints(1), 1, MPI.INT, unfinished));
  }

  public static void badCollectiveArgumentsAreRefused(int rank) {
    fails(MPI.ERR_ROOT, "in Comm.bcast", () -> WORLD.bcast(ints(rank), 1, MPI.INT, 3));
    fails(
        MPI.ERR_ROOT,
        "in Comm.gather",
        () -> WORLD.gather(ints(rank), 1, MPI.INT, null, 0, null, MPI.ROOT));
    fails(
        MPI.ERR_BUFFER, "", () -> WORLD.allGather(ints(rank), 1, MPI.INT, new int[2], 1, MPI.INT));
    fails(
        MPI.ERR_ARG,
        "has 2 entries, but 3 are needed",
        () -> WORLD.allGatherv(new int[3], ints(1, 1), BACKWARDS, MPI.INT));
  }
}
