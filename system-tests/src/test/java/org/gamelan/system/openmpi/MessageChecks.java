package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.openmpi.Checks.WORLD;
import static org.gamelan.system.openmpi.Checks.fails;
import static org.gamelan.system.openmpi.Checks.ints;
import static org.gamelan.system.openmpi.Checks.next;
import static org.gamelan.system.openmpi.Checks.previous;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Point-to-point calls, buffers and requests. */
final class MessageChecks {
  private MessageChecks() {}

  public static void wildcardsAndNobodyAreTranslated(int rank) throws MPIException {
    WORLD.send(ints(rank), 1, MPI.INT, next(rank), 5);
    Status status = WORLD.recv(new int[2], 2, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    assertThat(
            ints(
                status.getSource(),
                status.getTag(),
                status.getCount(MPI.INT),
                status.getCount(MPI.LONG)))
        .containsExactly(previous(rank), 5, 1, MPI.UNDEFINED);
    status = WORLD.iRecv(null, 9, MPI.INT, MPI.PROC_NULL, 0).waitStatus();
    assertThat(ints(status.getSource(), status.getTag()))
        .containsExactly(MPI.PROC_NULL, MPI.ANY_TAG);
    fails(MPI.ERR_RANK, "destination is -1", () -> WORLD.send(null, 0, MPI.INT, -1, 0));
  }

  public static void arraysWorkWithoutBlockingAndPollingMakesProgress(int rank) throws Exception {
    var incoming = new double[100_000];
    var outgoing = new double[100_000];
    Arrays.fill(outgoing, rank);
    Request receive = WORLD.iRecv(incoming, incoming.length, MPI.DOUBLE, previous(rank), 0);
    Request send = WORLD.iSend(outgoing, outgoing.length, MPI.DOUBLE, next(rank), 0);
    while (!receive.test()) {
      Thread.onSpinWait();
    }
    Checks.onAnotherThread(send::waitFor);
    assertThat(incoming).containsOnly(previous(rank));
    assertThat(receive.isNull() && send.isNull()).isTrue();
  }

  public static void buffersMayBeDroppedWhileTheirRequestsAreActive(int rank) throws MPIException {
    int length = 100_000;
    Request[] dropped = {
      WORLD.iSend(MPI.newIntBuffer(length).put(length - 1, rank), length, MPI.INT, next(rank), 0),
      WORLD.iSend(ByteBuffer.allocateDirect(length), length, MPI.BYTE, next(rank), 1),
      WORLD.iRecv(ByteBuffer.allocateDirect(length), length, MPI.BYTE, previous(rank), 1)
    };
    System.gc();
    WORLD.barrier();
    var kept = new int[length];
    WORLD.recv(kept, length, MPI.INT, previous(rank), 0);
    Request.waitAll(dropped);
    assertThat(kept[length - 1]).isEqualTo(previous(rank));
  }

  public static void positionAndLimitAreNeitherReadNorChanged(int rank) throws MPIException {
    IntBuffer unflipped = MPI.newIntBuffer(2).put(1).put(2);
    int[] array = {9, 9, 9, 9};
    WORLD.sendRecv(
        unflipped, 2, MPI.INT, rank, 0, IntBuffer.wrap(array, 2, 1), 4, MPI.INT, rank, 0);
    assertThat(array).containsExactly(1, 2, 9, 9);
    assertThat(unflipped.position()).isEqualTo(2);
  }

  public static void mappedFileIsBuffer(int rank) throws Exception {
    try (var file =
        FileChannel.open(
            Files.createTempFile("mapped", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      ByteBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, 4);
      WORLD.sendRecv(ints(rank), 1, MPI.INT, next(rank), 0, mapped, 1, MPI.INT, previous(rank), 0);
      assertThat(mapped.getInt(0)).isEqualTo(previous(rank));
    }
  }

  public static void anyArrayHoldsAnyType(int rank) throws MPIException {
    var bits = new long[1];
    WORLD.send(new double[] {1.5}, 1, MPI.DOUBLE, rank, 0);
    WORLD.recv(bits, 1, MPI.DOUBLE, rank, 0);
    assertThat(Double.longBitsToDouble(bits[0])).isEqualTo(1.5);
    fails(MPI.ERR_BUFFER, "", () -> WORLD.send(new int[1], 1, MPI.DOUBLE, rank, 0));
  }

  public static void typeMayReachBeforeSliceButNotBeforeItsMemory(int rank) throws MPIException {
    Datatype backwards = Datatype.createVector(3, 1, -1, MPI.INT);
    backwards.commit();
    for (IntBuffer whole :
        List.of(MPI.newIntBuffer(3).put(ints(1, 2, 3)), IntBuffer.wrap(ints(1, 2, 3)))) {
      var reversed = new int[3];
      WORLD.sendRecv(MPI.slice(whole, 2), 1, backwards, rank, 0, reversed, 3, MPI.INT, rank, 0);
      assertThat(reversed).containsExactly(3, 2, 1);
      fails(MPI.ERR_BUFFER, "", () -> WORLD.send(MPI.slice(whole, 1), 1, backwards, rank, 0));
    }
  }

  public static void oneArrayIsSentAndReceivedInto(int rank) throws MPIException {
    var array = new int[100_000];
    Arrays.fill(array, rank);
    WORLD.sendRecv(
        array,
        array.length,
        MPI.INT,
        next(rank),
        0,
        array,
        array.length,
        MPI.INT,
        previous(rank),
        0);
    assertThat(array).containsOnly(previous(rank));
  }

  public static void nothingReadyAndNothingActiveDiffer(int rank) throws MPIException {
    Request[] requests = {null, MPI.REQUEST_NULL, WORLD.iRecv(new int[1], 1, MPI.INT, rank, 0)};
    assertThat(WORLD.iProbe(rank, 0)).isNull();
    assertThat(Request.testAnyStatus(requests)).isNull();
    assertThat(Request.testAllStatus(requests)).isNull();
    assertThat(Request.testSome(requests)).isEmpty();
    WORLD.send(ints(1), 1, MPI.INT, rank, 0);
    assertThat(Request.waitSome(requests)).containsExactly(2);
    assertThat(Request.waitSome(requests)).isNull();
    assertThat(Request.testAnyStatus(requests).getIndex()).isEqualTo(MPI.UNDEFINED);
  }

  public static void persistentRequestsStartAgain(int rank) throws MPIException {
    int[] outgoing = {0};
    int[] incoming = {0};
    Prequest[] both = {
      WORLD.sSendInit(outgoing, 1, MPI.INT, next(rank), 0),
      WORLD.recvInit(incoming, 1, MPI.INT, previous(rank), 0)
    };
    for (int round = 1; round <= 2; round++) {
      outgoing[0] = round;
      Prequest.startAll(both);
      Request.waitAll(both);
      assertThat(incoming).containsExactly(round);
    }
    assertThat(both[0].isNull()).isFalse();
    both[0].free();
    fails(MPI.ERR_REQUEST, "in Prequest.start: this request has been freed", both[0]::start);
  }

  public static void matchedMessageIsReceivedOnce(int rank) throws MPIException {
    var attached = new byte[4];
    MPI.attachBuffer(attached);
    WORLD.bSend(ints(8), 1, MPI.INT, rank, 3);
    var message = new Message();
    assertThat(message.mProbe(MPI.ANY_SOURCE, MPI.ANY_TAG, WORLD).getTag()).isEqualTo(3);
    assertThat(message.mRecv(new int[1], 1, MPI.INT).getCount(MPI.INT)).isOne();
    fails(MPI.ERR_REQUEST, "holds no message", () -> message.mRecv(new int[1], 1, MPI.INT));
    assertThat(MPI.detachBuffer()).isSameAs(attached);
  }

  public static void failedRequestThrowsWhereItIsCompleted(int rank) throws MPIException {
    Request[] tooShort = {WORLD.iRecv(new int[1], 1, MPI.INT, rank, 0)};
    WORLD.send(ints(1, 2), 2, MPI.INT, rank, 0);
    fails(
        MPI.ERR_IN_STATUS,
        "on rank " + rank + " in Request.waitAll",
        () -> Request.waitAll(tooShort));
  }

  public static void packedDataComesBack(int rank) throws MPIException {
    var packed = new byte[1 + WORLD.packSize(2, MPI.INT)];
    var values = new int[2];
    assertThat(WORLD.pack(ints(rank, 4), 2, MPI.INT, packed, 1)).isEqualTo(9);
    WORLD.unpack(packed, 1, values, 2, MPI.INT);
    assertThat(values).containsExactly(rank, 4);
  }
}
