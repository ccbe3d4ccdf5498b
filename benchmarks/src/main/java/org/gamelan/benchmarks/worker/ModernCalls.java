package org.gamelan.benchmarks.worker;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.window.Window;

/** The jobs' calls through Gamelan's own API. */
final class ModernCalls implements Calls {
  private final Mpi mpi;
  private final Communicator world;

  /** Kept from the warm-up, as a program keeps its types: each has compiled code of its own. */
  private final Map<List<Integer>, Datatype> vectors = new HashMap<>();

  private Request[] requests = {};

  ModernCalls(Mpi mpi) {
    this.mpi = mpi;
    this.world = mpi.world();
  }

  Communicator communicator() {
    return world;
  }

  @Override
  public int rank() {
    return world.rank();
  }

  @Override
  public int size() {
    return world.size();
  }

  @Override
  public MemorySegment allocate(long bytes, Arena arena) {
    return mpi.allocate(bytes, arena);
  }

  @Override
  public Object bytes(Buffer buffer, int firstWord, int bytes) {
    if (buffer.memory() instanceof MemorySegment segment) {
      return segment.asSlice((long) firstWord * Buffer.WORD, bytes);
    }
    int words = bytes / Buffer.WORD;
    return words == buffer.words ? buffer.memory() : Data.slice(buffer.memory(), firstWord, words);
  }

  @Override
  public Object vector(Buffer buffer, int blocks, int blockWords, int stride) {
    Datatype type =
        vectors.computeIfAbsent(
            List.of(blocks, blockWords, stride),
            _ -> Datatype.DOUBLE.vector(blocks, blockWords, stride).commit());
    return Data.of(buffer.memory(), 1, type);
  }

  @Override
  public Object structs(Buffer buffer, int count) {
    return Data.of(buffer.memory(), count, Datatype.of(Particle.class));
  }

  @Override
  public void send(Object view, int destination, int tag) {
    world.send(view, destination, tag);
  }

  @Override
  public void receive(Object view, int source, int tag) {
    world.receive(view, source, tag);
  }

  @Override
  public void reserveRequests(int count) {
    requests = new Request[count];
  }

  @Override
  public void startSend(int request, Object view, int destination, int tag) {
    requests[request] = world.nonblocking().send(view, destination, tag);
  }

  @Override
  public void startReceive(int request, Object view, int source, int tag) {
    requests[request] = world.nonblocking().receive(view, source, tag);
  }

  @Override
  public void awaitAll() {
    Requests.awaitAll(requests);
  }

  @Override
  public Object doubles(Buffer buffer, int count) {
    return Data.of(buffer.memory(), count, Datatype.DOUBLE);
  }

  @Override
  public Object parts(Buffer buffer, long[] counts) {
    return Blocks.of(doubles(buffer, buffer.words), counts);
  }

  @Override
  public GroupCalls world() {
    return new ModernGroupCalls(world);
  }

  @Override
  public GroupCalls split(int color, int key) {
    return new ModernGroupCalls(world.split(color, key));
  }

  @Override
  public WindowCalls window(Buffer buffer) {
    return new ModernWindowCalls(Window.over(world, buffer.memory()));
  }

  @Override
  public FileCalls file() {
    return new ModernFileCalls(world);
  }

  @Override
  public void close() {
    mpi.close();
  }
}
