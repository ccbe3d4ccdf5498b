package org.gamelan.dialect;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.gamelan.codec.Parcel;
import org.gamelan.communicator.Communicator;
import org.gamelan.members.Members;
import org.gamelan.values.ObjectReductions;
import org.gamelan.values.Packer;
import org.gamelan.values.Parcels;
import org.jspecify.annotations.Nullable;

/**
 * The collectives on parts of arrays of objects, within one group. A buffer is a function from a
 * rank to its block, and is asked only where it counts. All is encoded before anything is stored,
 * so one array may be both buffers.
 */
public final class ObjectArrayCollectives {
  /** A user's reduction: {@code inout = in op inout}, on arrays laid out like the send buffer. */
  @FunctionalInterface
  public interface Function {
    /** The offsets are those of the first item. */
    void apply(@Nullable Object[] in, int inOffset, @Nullable Object[] inout, int inoutOffset);
  }

  private final Members members;

  /** The collectives of that communicator. */
  public ObjectArrayCollectives(Communicator communicator) {
    members = communicator.members();
    members.endpoint().checkNotFreed();
  }

  /** {@code MPI_Bcast}. The root keeps its own objects. */
  public void broadcast(IntFunction<ObjectItems> buffer, int root) {
    Parcel parcel = Parcels.broadcast(members, packer(buffer), root);
    if (!members.isRoot(root)) {
      buffer.apply(0).decode(parcel);
    }
  }

  /** {@code MPI_Gatherv}. */
  public void gather(IntFunction<ObjectItems> send, IntFunction<ObjectItems> receive, int root) {
    Parcels.gather(members, packer(send), root).ifPresent(all -> store(all, receive));
  }

  /** {@code MPI_Scatterv}. */
  public void scatter(IntFunction<ObjectItems> send, IntFunction<ObjectItems> receive, int root) {
    Parcels.scatter(members, packer(send), root).ifPresent(own -> receive.apply(0).decode(own));
  }

  /** {@code MPI_Allgatherv}. */
  public void allgather(IntFunction<ObjectItems> send, IntFunction<ObjectItems> receive) {
    store(Parcels.allgather(members, packer(send)), receive);
  }

  /** {@code MPI_Alltoallv}. */
  public void alltoall(IntFunction<ObjectItems> send, IntFunction<ObjectItems> receive) {
    store(Parcels.alltoall(members, packer(send)), receive);
  }

  /** {@code MPI_Reduce}, in rank order. */
  public void reduce(
      ObjectItems send, IntFunction<ObjectItems> receive, Function function, int root) {
    ObjectReductions.reduce(members, send.picked(), Object[].class, operator(send, function), root)
        .ifPresent(total -> store(total, 0, receive.apply(0)));
  }

  /**
   * {@code MPI_Allreduce}, or {@code MPI_Reduce_scatter} if the receive buffer is a part.
   *
   * @param first which of the resulting objects the receive buffer starts at
   */
  public void allreduce(ObjectItems send, ObjectItems receive, int first, Function function) {
    BinaryOperator<Object[]> operator = operator(send, function);
    store(
        ObjectReductions.allreduce(members, send.picked(), Object[].class, operator),
        first,
        receive);
  }

  /** {@code MPI_Scan}. */
  public void scan(ObjectItems send, ObjectItems receive, Function function) {
    BinaryOperator<Object[]> operator = operator(send, function);
    store(ObjectReductions.scan(members, send.picked(), Object[].class, operator), 0, receive);
  }

  @SuppressWarnings("NullAway") // The arrays may hold nulls.
  private static BinaryOperator<Object[]> operator(ObjectItems shape, Function function) {
    return (left, right) -> {
      ObjectItems in = shape.holding(left);
      ObjectItems inout = shape.holding(right);
      if (shape.size() > 0) {
        function.apply(in.array(), in.origin(), inout.array(), inout.origin());
      }
      return inout.picked();
    };
  }

  private static Packer packer(IntFunction<ObjectItems> blocks) {
    return (encoder, destination) -> blocks.apply(destination).encode(encoder);
  }

  private static void store(Object[] total, int first, ObjectItems receive) {
    receive.store(total, first, receive.size());
  }

  private static void store(List<Parcel> parcels, IntFunction<ObjectItems> blocks) {
    for (int rank = 0; rank < parcels.size(); rank++) {
      blocks.apply(rank).decode(parcels.get(rank));
    }
  }
}
