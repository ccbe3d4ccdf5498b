package org.gamelan.benchmarks.worker;

import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** The jobs' calls through the Open MPI dialect. */
final class OpenMpiCalls extends DialectCalls {
  record View(Object array, int count, Datatype type) {}

  interface Action {
    void run() throws MPIException;
  }

  interface Query<T> {
    T get() throws MPIException;
  }

  private final Intracomm world = MPI.COMM_WORLD;
  private Request[] requests = {};

  OpenMpiCalls() {
    run(() -> MPI.Init(new String[0]));
  }

  static void run(Action action) {
    try {
      action.run();
    } catch (MPIException e) {
      throw new IllegalStateException(e);
    }
  }

  static <T> T get(Query<T> query) {
    try {
      return query.get();
    } catch (MPIException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Object bytes(Buffer buffer, int firstWord, int bytes) {
    var array = (double[]) buffer.memory();
    return new View(
        firstWord == 0 ? array : MPI.slice(array, firstWord), bytes / Buffer.WORD, MPI.DOUBLE);
  }

  @Override
  public Object vector(Buffer buffer, int blocks, int blockWords, int stride) {
    Datatype type = get(() -> Datatype.createVector(blocks, blockWords, stride, MPI.DOUBLE));
    run(type::commit);
    return new View(buffer.memory(), 1, type);
  }

  @Override
  public int rank() {
    return get(() -> world.getRank());
  }

  @Override
  public int size() {
    return get(() -> world.getSize());
  }

  @Override
  public void send(Object view, int destination, int tag) {
    var v = (View) view;
    run(() -> world.send(v.array(), v.count(), v.type(), destination, tag));
  }

  @Override
  public void receive(Object view, int source, int tag) {
    var v = (View) view;
    run(() -> world.recv(v.array(), v.count(), v.type(), source, tag));
  }

  @Override
  public void reserveRequests(int count) {
    requests = new Request[count];
  }

  @Override
  public void startSend(int request, Object view, int destination, int tag) {
    var v = (View) view;
    run(() -> requests[request] = world.iSend(v.array(), v.count(), v.type(), destination, tag));
  }

  @Override
  public void startReceive(int request, Object view, int source, int tag) {
    var v = (View) view;
    run(() -> requests[request] = world.iRecv(v.array(), v.count(), v.type(), source, tag));
  }

  @Override
  public void awaitAll() {
    run(() -> Request.waitAll(requests));
  }

  @Override
  public GroupCalls world() {
    return get(() -> OpenMpiGroupCalls.of(world));
  }

  @Override
  public GroupCalls split(int color, int key) {
    return get(() -> OpenMpiGroupCalls.of(world.split(color, key)));
  }

  @Override
  public void close() {
    run(() -> MPI.Finalize());
  }
}
