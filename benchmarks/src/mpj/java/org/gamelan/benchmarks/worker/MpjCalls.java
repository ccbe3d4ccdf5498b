package org.gamelan.benchmarks.worker;

import java.io.IOException;
import java.util.List;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** The jobs' calls in MPJ's API. The same class file runs on Gamelan and on MPJ Express. */
public final class MpjCalls extends DialectCalls {
  record View(Object array, int offset, int count, Datatype type) {}

  private final Intracomm world = MPI.COMM_WORLD;
  private Request[] requests = {};

  /** Runs a {@link Worker}. */
  public static void main(String[] arguments) throws IOException {
    List<String> own = List.of(MPI.Init(arguments));
    Worker.work(new MpjCalls(), own);
  }

  /** An array of rows or of objects goes whole, as {@code MPI.OBJECT}. */
  @Override
  public Object bytes(Buffer buffer, int firstWord, int bytes) {
    return buffer.memory() instanceof Object[] objects
        ? new View(objects, 0, objects.length, MPI.OBJECT)
        : new View(buffer.memory(), firstWord, bytes / Buffer.WORD, MPI.DOUBLE);
  }

  @Override
  public Object vector(Buffer buffer, int blocks, int blockWords, int stride) {
    Datatype type = Datatype.Vector(blocks, blockWords, stride, MPI.DOUBLE);
    type.Commit();
    return new View(buffer.memory(), 0, 1, type);
  }

  @Override
  public int rank() {
    return world.Rank();
  }

  @Override
  public int size() {
    return world.Size();
  }

  @Override
  public void send(Object view, int destination, int tag) {
    var v = (View) view;
    world.Send(v.array(), v.offset(), v.count(), v.type(), destination, tag);
  }

  @Override
  public void receive(Object view, int source, int tag) {
    var v = (View) view;
    world.Recv(v.array(), v.offset(), v.count(), v.type(), source, tag);
  }

  @Override
  public void reserveRequests(int count) {
    requests = new Request[count];
  }

  @Override
  public void startSend(int request, Object view, int destination, int tag) {
    var v = (View) view;
    requests[request] = world.Isend(v.array(), v.offset(), v.count(), v.type(), destination, tag);
  }

  @Override
  public void startReceive(int request, Object view, int source, int tag) {
    var v = (View) view;
    requests[request] = world.Irecv(v.array(), v.offset(), v.count(), v.type(), source, tag);
  }

  @Override
  public void awaitAll() {
    Request.Waitall(requests);
  }

  @Override
  public GroupCalls world() {
    return MpjGroupCalls.of(world);
  }

  @Override
  public GroupCalls split(int color, int key) {
    return MpjGroupCalls.of(world.Split(color, key));
  }

  @Override
  public void close() {
    MPI.Finalize();
  }
}
