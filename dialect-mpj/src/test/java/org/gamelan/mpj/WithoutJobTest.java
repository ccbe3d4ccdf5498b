package org.gamelan.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Arrays;
import mpi.Cartcomm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What needs no running MPI. */
class WithoutJobTest {
  private static final Datatype FOUR = Datatype.Contiguous(4, MPI.DOUBLE);

  @Test
  void initThrowsWithoutLauncherWhateverTheArguments() {
    fails("in Init: no launcher", () -> MPI.Init(new String[] {"0", "2", "smpdev"}));
    assertThat(MPI.Initialized()).isFalse();
    fails("in Rank: MPI has not started", MPI.COMM_WORLD::Rank);
    fails("in Barrier: MPI has not started", MPI.COMM_WORLD::Barrier);
  }

  @Test
  void everythingCountsArrayElements() {
    assertThat(measures(Datatype.Vector(3, 1, 2, FOUR))).containsExactly(12, 0, 20);
    assertThat(measures(Datatype.Hvector(3, 1, -5, FOUR))).containsExactly(12, -10, 4);
    assertThat(measures(Datatype.Indexed(ints(1, 2), ints(1, 3, 99), MPI.INT2)))
        .containsExactly(6, 2, 10);
    assertThat(measures(Datatype.Hindexed(ints(1, 2), ints(1, 3), MPI.OBJECT)))
        .containsExactly(3, 1, 5);
    assertThat(FOUR.getByteSize()).isEqualTo(32);
  }

  @Test
  void eachMarkerSetsItsOwnBoundAndOutlastsNesting() {
    Datatype upper = struct(ints(2, 3), FOUR, MPI.UB);
    assertThat(measures(upper)).containsExactly(4, 2, 3);
    assertThat(measures(struct(ints(0, -7, 50), upper, MPI.DOUBLE, MPI.DOUBLE)))
        .containsExactly(6, -7, 3);
    assertThat(measures(struct(ints(0, 1), FOUR, MPI.LB))).containsExactly(4, 1, 4);
    Datatype onlyMarkers = struct(ints(-1, 9), MPI.LB, MPI.UB);
    assertThat(measures(struct(ints(1, 0), onlyMarkers, MPI.LONG))).containsExactly(1, 0, 10);
    assertThat(measures(Datatype.Contiguous(3, upper))).containsExactly(12, 2, 5);
  }

  @Test
  void badTypesAreRefused() {
    fails("both MPI.INT and MPI.DOUBLE", () -> struct(ints(0, 1), MPI.INT, MPI.DOUBLE));
    fails("in Contiguous", () -> Datatype.Contiguous(-1, MPI.INT));
    fails("needs the datatype", () -> Datatype.Contiguous(1, MPI.NULL));
    fails("too large", () -> Datatype.Contiguous(Integer.MAX_VALUE, FOUR).Size());
  }

  @Test
  void dimsCreateKeepsWhatIsFixed() {
    int[] dims = {0, 3, 0};
    Cartcomm.Dims_create(24, dims);
    assertThat(dims).containsExactly(4, 3, 2);
  }

  private static Datatype struct(int[] displacements, Datatype... types) {
    var ones = new int[types.length];
    Arrays.fill(ones, 1);
    return Datatype.Struct(ones, displacements, types);
  }

  private static int[] measures(Datatype type) {
    return ints(type.Size(), type.Lb(), type.Ub());
  }

  private static int[] ints(int... values) {
    return values;
  }

  private static void fails(String text, ThrowingCallable call) {
    assertThatExceptionOfType(MPIException.class).isThrownBy(call).withMessageContaining(text);
  }
}
