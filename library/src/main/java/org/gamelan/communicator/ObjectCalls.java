package org.gamelan.communicator;

import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.values.ObjectCollectives;
import org.gamelan.values.ObjectReductions;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's blocking calls on objects: strings, arrays, records whose components can be
 * sent, anything {@link java.io.Serializable}, and null. The receiver gets a copy, and says what
 * class it expects. What is built obeys the JVM's serial filter.
 *
 * <p>A collective here is two plain ones: the sizes, and then the data. If a rank cannot send its
 * object, the collective still ends, and throws on every rank. Lists are in rank order, and cannot
 * be changed. A collective may leave the class out, which suits generic types: an object of another
 * class then fails where it is used, and not in the call.
 */
public interface ObjectCalls extends MessageCalls, MemberCalls {
  /** Sends a copy of an object, as one message ({@code MPI_Send}). */
  default void sendObject(@Nullable Object value, int destination, int tag) {
    ObjectMessages.send(endpoint(), value, destination, tag);
  }

  /**
   * Receives an object of that class; null from {@code PROC_NULL} ({@code MPI_Mprobe}, then {@code
   * MPI_Mrecv}). A plain message will do for a number, a record of primitives, or an array of
   * either. To learn the source and the tag, {@link #claim} the message and call {@link
   * Message#receiveObject}.
   */
  default <T> T receiveObject(Class<T> type, int source, int tag) {
    return ObjectMessages.receive(endpoint(), type, source, tag);
  }

  /** {@code MPI_Send} of an object, with tag 0. */
  default void sendObject(@Nullable Object value, int destination) {
    sendObject(value, destination, 0);
  }

  /** {@code MPI_Recv} of an object, with tag 0. */
  default <T> T receiveObject(Class<T> type, int source) {
    return receiveObject(type, source, 0);
  }

  /** The root's object; the others' values are ignored. A short one takes one {@code MPI_Bcast}. */
  default <T> T broadcast(@Nullable T value, Class<T> type, int root) {
    return members().call("broadcast", all -> ObjectCollectives.broadcast(all, value, type, root));
  }

  /** Every rank's object at the root, and nothing elsewhere ({@code MPI_Gatherv}). */
  default <T> Optional<List<T>> gatherObjects(@Nullable T value, Class<T> type, int root) {
    return members().call("gatherObjects", all -> ObjectCollectives.gather(all, value, type, root));
  }

  /** Every rank's object ({@code MPI_Allgatherv}). */
  default <T> List<T> allgatherObjects(@Nullable T value, Class<T> type) {
    return members().call("allgatherObjects", all -> ObjectCollectives.allgather(all, value, type));
  }

  /**
   * This rank's element of the root's list; the others' lists are ignored ({@code MPI_Scatterv}).
   */
  default <T> T scatterObjects(@Nullable List<? extends T> values, Class<T> type, int root) {
    return members()
        .call("scatterObjects", all -> ObjectCollectives.scatter(all, values, type, root));
  }

  /**
   * Sends each rank its element of the list, and returns what each sent here ({@code
   * MPI_Alltoallv}).
   */
  default <T> List<T> alltoallObjects(List<? extends T> values, Class<T> type) {
    return members().call("alltoallObjects", all -> ObjectCollectives.alltoall(all, values, type));
  }

  /**
   * The ranks' objects combined in rank order, at the root ({@code MPI_Reduce}). The function must
   * be associative. Its left argument may be this rank's own object, and its right is always a
   * copy.
   */
  default <T> Optional<T> reduceObjects(
      T value, Class<T> type, BinaryOperator<T> function, int root) {
    return members()
        .call("reduceObjects", all -> ObjectReductions.reduce(all, value, type, function, root));
  }

  /** Like {@link #reduceObjects}, with the result on every rank ({@code MPI_Allreduce}). */
  default <T> T allreduceObjects(T value, Class<T> type, BinaryOperator<T> function) {
    return members()
        .call("allreduceObjects", all -> ObjectReductions.allreduce(all, value, type, function));
  }

  /** {@link #broadcast(Object, Class, int)} with no check of the class. */
  default <T> T broadcastObject(@Nullable T value, int root) {
    return broadcast(value, ObjectCalls.<T>anyClass(), root);
  }

  /** {@link #gatherObjects(Object, Class, int)} with no check of the class. */
  default <T> Optional<List<T>> gatherObjects(@Nullable T value, int root) {
    return gatherObjects(value, ObjectCalls.<T>anyClass(), root);
  }

  /** {@link #allgatherObjects(Object, Class)} with no check of the class. */
  default <T> List<T> allgatherObjects(@Nullable T value) {
    return allgatherObjects(value, ObjectCalls.<T>anyClass());
  }

  /** {@link #scatterObjects(List, Class, int)} with no check of the class. */
  default <T> T scatterObjects(@Nullable List<? extends T> values, int root) {
    return scatterObjects(values, ObjectCalls.<T>anyClass(), root);
  }

  /** {@link #alltoallObjects(List, Class)} with no check of the class. */
  default <T> List<T> alltoallObjects(List<? extends T> values) {
    return alltoallObjects(values, ObjectCalls.<T>anyClass());
  }

  /** {@link #reduceObjects(Object, Class, BinaryOperator, int)} with no check of the class. */
  default <T> Optional<T> reduceObjects(T value, BinaryOperator<T> function, int root) {
    return reduceObjects(value, ObjectCalls.<T>anyClass(), function, root);
  }

  /** {@link #allreduceObjects(Object, Class, BinaryOperator)} with no check of the class. */
  default <T> T allreduceObjects(T value, BinaryOperator<T> function) {
    return allreduceObjects(value, ObjectCalls.<T>anyClass(), function);
  }

  @SuppressWarnings("unchecked") // The ranks make the same call, and so agree on T.
  private static <T> Class<T> anyClass() {
    return (Class<T>) Object.class;
  }
}
