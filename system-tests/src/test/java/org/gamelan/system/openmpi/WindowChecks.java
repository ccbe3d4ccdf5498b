package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gamelan.system.openmpi.Checks.WORLD;
import static org.gamelan.system.openmpi.Checks.fails;
import static org.gamelan.system.openmpi.Checks.ints;
import static org.gamelan.system.openmpi.Checks.next;
import static org.gamelan.system.openmpi.Checks.previous;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** One-sided calls. */
final class WindowChecks {
  private WindowChecks() {}

  public static void windowSizesCountElementsAndReadBackInBytes(int rank) throws MPIException {
    DoubleBuffer matrix = MPI.newDoubleBuffer(12);
    var win = new Win(matrix, 12, 1, MPI.INFO_NULL, WORLD);
    assertThat(win.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(96);
    assertThat(win.getAttr(MPI.WIN_DISP_UNIT)).isEqualTo(8);
    Datatype column = Datatype.createVector(3, 1, 4, MPI.DOUBLE);
    column.commit();
    win.fence(MPI.MODE_NOPRECEDE);
    win.put(DoubleBuffer.wrap(new double[] {1, 2, rank}), 3, MPI.DOUBLE, next(rank), 2, 1, column);
    win.fence(MPI.MODE_NOSUCCEED);
    assertThat(new double[] {matrix.get(2), matrix.get(6), matrix.get(10)})
        .containsExactly(1, 2, previous(rank));
    win.free();
    fails(
        MPI.ERR_SIZE,
        "96 elements (768 bytes), but its buffer has 12 elements (96 bytes)",
        () -> new Win(matrix, 96, 8, MPI.INFO_NULL, WORLD));
  }

  public static void anAllocatedWindowExposesItsMemory(int rank) throws MPIException {
    IntBuffer given = MPI.newIntBuffer(2).put(0, 77);
    var win = new Win(rank == 0 ? 2 : 5, 1, MPI.INFO_NULL, WORLD, given, Win.FLAVOR_SHARED);
    var memory = (IntBuffer) win.getAttr(MPI.WIN_BASE);
    win.post(WORLD.getGroup().incl(ints(previous(rank))), 0);
    win.start(WORLD.getGroup().incl(ints(next(rank))), 0);
    win.accumulate(IntBuffer.wrap(ints(rank + 1)), 1, MPI.INT, next(rank), 1, 1, MPI.INT, MPI.SUM);
    win.complete();
    win.waitFor();
    if (rank == 0) {
      assertThat(memory).isSameAs(given);
    } else {
      assertThat(memory).isNotSameAs(given);
    }
    assertThat(ints(given.get(0), memory.get(1))).containsExactly(77, previous(rank) + 1);
    win.free();
  }

  public static void aDynamicWindowHonoursByteOrder(int rank) throws MPIException {
    LongBuffer counter = ByteBuffer.allocateDirect(8).asLongBuffer();
    LongBuffer one = MPI.newLongBuffer(1).put(0, 1);
    LongBuffer old = MPI.newLongBuffer(1);
    var win = new Win(MPI.INFO_NULL, WORLD);
    win.attach(MPI.newIntBuffer(9), 3);
    win.attach(counter, 1);
    WORLD.barrier();
    win.lockAll(0);
    win.compareAndSwap(one, MPI.newLongBuffer(1), old, MPI.LONG, 0, 16);
    win.fetchAndOp(one, old, MPI.LONG, 0, 16, MPI.SUM);
    win.unlockAll();
    WORLD.barrier();
    assertThat(counter.get(0)).isEqualTo(rank == 0 ? 4 : 0);
    assertThat(old.get(0)).isBetween(1L, 3L);
    win.detach(counter);
    win.free();
  }

  public static void windowMistakesAreExplained(int rank) throws MPIException {
    IntBuffer cell = MPI.newIntBuffer(1);
    var win = new Win(rank == 0 ? cell : MPI.newIntBuffer(0), 1, 1, MPI.INFO_NULL, WORLD);
    win.setErrhandler(MPI.ERRORS_RETURN);
    fails(MPI.ERR_RMA_SYNC, "in Win.unlock: there is no lock on rank 0", () -> win.unlock(0));
    fails(MPI.ERR_LOCKTYPE, "lock type is 0", () -> win.lock(0, MPI.LOCK_SHARED, 0));
    fails(MPI.ERR_ASSERT, "assertion is 64", () -> win.fence(64));
    win.lock(MPI.LOCK_SHARED, 1, MPI.MODE_NOCHECK);
    assertThatThrownBy(() -> win.rGet(cell, 1, MPI.INT, 1, 0, 1, MPI.INT))
        .hasMessageContainingAll("MPI_ERR_RMA_RANGE", "window of rank 1 has 0 bytes");
    win.unlock(1);
    win.free();
    fails(MPI.ERR_WIN, "freed", () -> win.fence(0));
  }
}
