package org.gamelan.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.DoubleInt;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Struct;
import mpi.UserFunction;
import org.junit.jupiter.api.Test;

/** What works without a job: units, structs, slices and constants. */
class LocalObjectsTest {
  private static final class Sample extends Struct {
    final int flag = addByte();
    final int weight = addDouble();
    final int counts = addInt(3);

    @Override
    protected View newData() {
      return new View();
    }

    final class View extends Struct.Data {
      void putCount(int index, int value) {
        putInt(counts, index, value);
      }
    }
  }

  private static final class Outer extends Struct {
    final Sample sample = new Sample();
    final int samples;

    Outer() throws MPIException {
      addByte();
      samples = setOffset(8).addStruct(sample, 2);
    }

    @Override
    protected Nest newData() {
      return new Nest();
    }

    final class Nest extends Struct.Data {
      Sample.View sample(int index) {
        return getData(sample, samples, index);
      }
    }
  }

  @Test
  void sizesCountBaseElements() throws MPIException {
    Datatype column = Datatype.createVector(3, 1, 4, MPI.DOUBLE);
    assertThat(List.of(MPI.DOUBLE.getExtent(), column.getSize(), column.getExtent()))
        .containsExactly(1, 3, 9);
    assertThat(Datatype.createHVector(2, 1, 16, MPI.INT).getExtent()).isEqualTo(5);
    Datatype resized = Datatype.createResized(column, -8, 16);
    assertThat(List.of(resized.getLb(), resized.getExtent(), resized.getTrueExtent()))
        .containsExactly(-1, 2, 9);
    assertThat(MPI.DOUBLE_COMPLEX.getExtent()).isEqualTo(2);
  }

  @Test
  void aFreedHandleIsNullUnlessItIsPredefined() throws MPIException {
    var info = new Info();
    var op = new Op(new UserFunction() {}, true);
    info.free();
    op.free();
    MPI.GROUP_EMPTY.free();
    assertThat(List.of(info.isNull(), op.isNull(), MPI.GROUP_EMPTY.isNull()))
        .containsExactly(true, true, false);
  }

  @Test
  void pairsAreCStructs() throws MPIException {
    assertThat(List.of(MPI.DOUBLE_INT.getSize(), MPI.DOUBLE_INT.getExtent()))
        .containsExactly(12, 16);
    assertThat(List.of(MPI.SHORT_INT.getSize(), MPI.shortInt.getExtent())).containsExactly(6, 8);
    ByteBuffer pairs = MPI.newByteBuffer(32);
    DoubleInt.Data second = MPI.doubleInt.getData(pairs, 1);
    second.putIndex(7);
    assertThat(pairs.getInt(24)).isEqualTo(7);
  }

  @Test
  void structFieldsArePackedAndThenFixed() throws MPIException {
    var sample = new Sample();
    assertThat(List.of(sample.flag, sample.weight, sample.counts, sample.getExtent()))
        .containsExactly(0, 1, 9, 24);
    assertThatThrownBy(sample::addInt).hasMessageContaining("fields are fixed");
    assertThatThrownBy(() -> new Sample().setOffset(20)).hasMessageContaining("end at 21");
  }

  @Test
  void nestedStructIsLiveView() throws MPIException {
    var outer = new Outer();
    var bytes = new byte[2 * outer.getExtent()];
    outer.<Outer.Nest>getData(bytes, 1).sample(1).putCount(2, 5);
    assertThat(ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).getInt(56 + 8 + 24 + 9 + 8))
        .isEqualTo(5);
  }

  @Test
  void sliceSharesStorageAndLeavesThePositionAtTheOffset() {
    IntBuffer whole = MPI.newIntBuffer(4).limit(1);
    MPI.slice(whole, 3).put(0, 9);
    assertThat(List.of(whole.position(), whole.limit(), whole.get(3))).containsExactly(3, 4, 9);
    assertThat(MPI.slice(new byte[4], 1).order()).isEqualTo(ByteOrder.nativeOrder());
  }

  @Test
  void complexIndexCountsNumbers() {
    var parts = new double[4];
    DoubleComplex.get(parts, 1).putImag(2.5);
    assertThat(parts).containsExactly(0, 0, 0, 2.5);
  }

  @Test
  void impossibleCapacityIsRefused() {
    assertThatThrownBy(() -> MPI.newDoubleBuffer(1 << 29)).hasMessageContaining("536870912");
  }

  @Test
  void constantsHaveOpenMpisValues() {
    assertThat(List.of(MPI.ANY_SOURCE, MPI.ANY_TAG, MPI.PROC_NULL, MPI.ROOT, MPI.UNDEFINED))
        .containsExactly(-1, -1, -2, -4, -32766);
    assertThat(
            List.of(
                MPI.ERR_RANK,
                MPI.ERR_TRUNCATE,
                MPI.ERR_IN_STATUS,
                MPI.ERR_KEYVAL,
                MPI.ERR_READ_ONLY,
                MPI.ERR_WIN))
        .containsExactly(6, 15, 18, 36, 45, 53);
  }

  @Test
  void callBeforeInitIsExplained() {
    assertThatThrownBy(MPI.COMM_WORLD::getRank)
        .isInstanceOf(MPIException.class)
        .hasMessage(
            "MPI_ERR_OTHER in Comm.getRank: MPI is not initialized. Call MPI.Init(args) first.");
  }
}
