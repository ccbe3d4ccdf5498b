package checks;

import static checks.Runner.WORLD;
import static checks.Runner.after;
import static checks.Runner.before;
import static checks.Runner.fails;
import static checks.Runner.ints;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpjbuf.Buffer;
import mpjbuf.BufferFactory;

/** Point-to-point calls on primitives. */
public final class OfMessages {
  public static void allSendBeforeAnyReceives(int rank) {
    WORLD.Send(ints(9, rank, rank, rank), 1, 3, MPI.INT, after(rank), 5);
    int[] room = {7, 7, 7, 7, 7, 7};
    Status status = WORLD.Recv(room, 2, 2, MPI.INT2, MPI.ANY_SOURCE, MPI.ANY_TAG);
    int from = before(rank);
    assertThat(room).containsExactly(7, 7, from, from, from, 7);
    assertThat(
            ints(status.source, status.tag, status.count, status.numEls, status.Get_count(MPI.INT)))
        .containsExactly(from, 5, MPI.UNDEFINED, 3, 3);
  }

  public static void arrayMayBeReusedOnceIsendReturns(int rank) {
    for (int length : ints(1, 10_000, 1_000_000)) {
      double[] array = new double[length + 1];
      Request[] sends = new Request[4];
      for (int i = 0; i < sends.length; i++) {
        Arrays.fill(array, i);
        int to = i == 3 ? rank : after(rank);
        sends[i] =
            i == 0
                ? WORLD.Issend(array, 1, length, MPI.DOUBLE, to, i)
                : WORLD.Isend(array, 1, length, MPI.DOUBLE, to, i);
      }
      Arrays.fill(array, -1);
      for (int i = 0; i < sends.length; i++) {
        WORLD.Recv(array, 0, length, MPI.DOUBLE, i == 3 ? rank : before(rank), i);
        assertThat(Arrays.stream(array, 0, length).sum()).isEqualTo((double) i * length);
      }
      Request.Waitall(sends);
    }
  }

  public static void pollingMakesProgressOnAnotherThreadWithBuffersDropped(int rank) {
    long[] kept = new long[100_000];
    Request[] requests = {
      WORLD.Irecv(new long[kept.length], 0, kept.length, MPI.LONG, before(rank), 0),
      WORLD.Irecv(kept, 0, kept.length, MPI.LONG, before(rank), 1),
      WORLD.Isend(new long[kept.length], 0, kept.length, MPI.LONG, after(rank), 0),
      WORLD.Isend(
          Arrays.stream(kept).map(x -> 3).toArray(), 0, kept.length, MPI.LONG, after(rank), 1),
    };
    System.gc();
    CompletableFuture.runAsync(
            () -> {
              for (Request request : requests) {
                while (request.Test() == null) {
                  Thread.yield();
                }
              }
            })
        .join();
    assertThat(Arrays.stream(kept).sum()).isEqualTo(3L * kept.length);
    assertThat(requests).allMatch(Request::Is_null);
  }

  public static void buffersOfSendrecvMayOverlap(int rank) {
    int length = 100_000;
    int[] array = new int[length + 1];
    Arrays.setAll(array, i -> i + rank);
    WORLD.Sendrecv(
        array, 0, length, MPI.INT, after(rank), 0, array, 1, length, MPI.INT, before(rank), 0);
    int[] expected = new int[length + 1];
    Arrays.setAll(expected, i -> i == 0 ? rank : i - 1 + before(rank));
    assertThat(Arrays.equals(array, expected)).isTrue();
  }

  public static void nobodyNeedsNoBuffer(int rank) {
    WORLD.Send("junk", 5, 5, MPI.OBJECT, MPI.PROC_NULL, 0);
    Status status = WORLD.Sendrecv_replace(null, 0, 9, MPI.INT, MPI.PROC_NULL, 0, MPI.PROC_NULL, 0);
    assertThat(ints(status.source, status.tag, status.count))
        .containsExactly(MPI.PROC_NULL, MPI.ANY_TAG, 0);
  }

  public static void probeCountsElements(int rank) {
    assertThat(WORLD.Iprobe(rank, 0)).isNull();
    MPI.Buffer_attach(ByteBuffer.allocate(0));
    WORLD.Bsend("four".toCharArray(), 0, 4, MPI.CHAR, rank, 0);
    Status status = WORLD.Probe(rank, MPI.ANY_TAG);
    assertThat(ints(status.count, status.numEls, status.Get_count(MPI.CHAR))).containsOnly(4);
    fails("MPI_ERR_TYPE", () -> WORLD.Recv(new short[4], 0, 4, MPI.SHORT, rank, 0));
    MPI.Buffer_detach();
  }

  public static void arraysOfRequestsMayHoldNulls(int rank) {
    Request[] requests = {null, MPI.REQUEST_NULL, WORLD.Irecv(new int[1], 0, 1, MPI.INT, rank, 0)};
    assertThat(Request.Testany(requests)).isNull();
    assertThat(Request.Testall(requests)).isNull();
    assertThat(Request.Testsome(requests)).isEmpty();
    WORLD.Send(ints(1), 0, 1, MPI.INT, rank, 0);
    assertThat(Request.Waitany(requests).index).isEqualTo(2);
    assertThat(Request.Waitany(requests).index).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.Waitall(requests)[0]).isNull();
  }

  public static void receivesCanBeCancelled(int rank) {
    for (Request request :
        Arrays.asList(
            WORLD.Irecv(new int[1], 0, 1, MPI.INT, rank, 0),
            WORLD.Irecv(new String[1], 0, 1, MPI.OBJECT, rank, 0))) {
      request.Cancel();
      assertThat(request.Wait().Test_cancelled()).isTrue();
    }
  }

  public static void receiveTypeMayOverlapItself(int rank) {
    Datatype twice = Datatype.Hvector(2, 2, 1, MPI.INT);
    int[] room = new int[3];
    WORLD.Sendrecv(ints(1, 2, 3), 0, 1, twice, rank, 0, room, 0, 1, twice, rank, 0);
    assertThat(room).containsExactly(1, 2, 3);
  }

  public static void bothFormsOfPackCarryPrimitivesAndObjects(int rank) {
    byte[] bytes = new byte[200];
    int end = WORLD.Pack(ints(0, rank), 1, 1, MPI.INT, bytes, 0);
    assertThat(end).isEqualTo(WORLD.Pack_size(1, MPI.INT));
    end = WORLD.Pack(new String[] {"gong"}, 0, 1, MPI.OBJECT, bytes, end);
    WORLD.Sendrecv_replace(bytes, 0, end, MPI.PACKED, after(rank), 0, before(rank), 0);
    int[] number = new int[1];
    String[] word = new String[1];
    int middle = WORLD.Unpack(bytes, 0, number, 0, 1, MPI.INT);
    assertThat(WORLD.Unpack(bytes, middle, word, 0, 1, MPI.OBJECT)).isEqualTo(end);
    assertThat(word[0] + number[0]).isEqualTo("gong" + before(rank));

    Buffer buffer = new Buffer(BufferFactory.create(4), MPI.SEND_OVERHEAD, 4);
    WORLD.Pack(ints(rank), 0, 1, MPI.INT, buffer, WORLD.Pack(word, 0, 1, MPI.OBJECT, buffer, 0));
    WORLD.Bcast(buffer, 0, 0, MPI.PACKED, 1);
    Buffer arrived = new Buffer(0);
    WORLD.Sendrecv(
        buffer, 0, 1, MPI.PACKED, after(rank), 0, arrived, 0, 1, MPI.PACKED, before(rank), 0);
    word[0] = null;
    int last =
        WORLD.Unpack(
            arrived, WORLD.Unpack(arrived, 0, word, 0, 1, MPI.OBJECT), number, 0, 1, MPI.INT);
    assertThat(word[0] + number[0]).isEqualTo("gong1");
    fails("in Unpack", () -> WORLD.Unpack(arrived, last, number, 0, 1, MPI.INT));
  }

  public static void mistakesInMessagesAreExplained(int rank) {
    fails("the destination is -1", () -> WORLD.Send(ints(1), 0, 1, MPI.INT, -1, 0));
    fails("MPI_ERR_BUFFER", () -> WORLD.Send(ints(1), 1, 1, MPI.INT, rank, 0));
    fails("is a java.lang.Integer", () -> WORLD.Send(1, 0, 1, MPI.INT, rank, 0));
    WORLD.Send(ints(1, 2), 0, 2, MPI.INT, rank, 0);
    fails(
        "MPI_ERR_TRUNCATE on rank " + rank + " in Recv",
        () -> WORLD.Recv(ints(0), 0, 1, MPI.INT, rank, 0));
  }
}
