package mpi;

import org.gamelan.communicator.Communicator;
import org.gamelan.dialect.ObjectArrayCollectives;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** The reductions of {@link Intracomm}. One array may be both buffers. */
public abstract class CommReductions extends CommTransfers {
  CommReductions() {}

  /** Only the root's receive buffer is written ({@code MPI_Reduce}). */
  public void Reduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(datatype)) {
        new ObjectArrayCollectives(c)
            .reduce(
                Buffers.objects(sendbuf, sendoffset, count, datatype),
                Buffers.objectBlocks(recvbuf, recvoffset, count, datatype),
                Op.onObjects(op, count, datatype),
                root);
      } else {
        c.reduce(
            Buffers.data(sendbuf, sendoffset, count, datatype),
            c.rank() == root ? Buffers.data(recvbuf, recvoffset, count, datatype) : null,
            Op.library(op, datatype),
            root);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Allreduce}. */
  public void Allreduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(datatype)) {
        new ObjectArrayCollectives(c)
            .allreduce(
                Buffers.objects(sendbuf, sendoffset, count, datatype),
                Buffers.objects(recvbuf, recvoffset, count, datatype),
                0,
                Op.onObjects(op, count, datatype));
      } else {
        c.allreduce(
            Buffers.data(sendbuf, sendoffset, count, datatype),
            Buffers.data(recvbuf, recvoffset, count, datatype),
            Op.library(op, datatype));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Scan}. */
  public void Scan(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(datatype)) {
        new ObjectArrayCollectives(c)
            .scan(
                Buffers.objects(sendbuf, sendoffset, count, datatype),
                Buffers.objects(recvbuf, recvoffset, count, datatype),
                Op.onObjects(op, count, datatype));
      } else {
        c.scan(
            Buffers.data(sendbuf, sendoffset, count, datatype),
            Buffers.data(recvbuf, recvoffset, count, datatype),
            Op.library(op, datatype));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Reduce_scatter}. */
  public void Reduce_scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype datatype,
      Op op)
      throws MPIException {
    Communicator c = library();
    try {
      int[] counts = ParallelArrays.sharesOf(recvcounts, c);
      int count = sum(counts, c.size());
      if (Buffers.holdObjects(datatype)) {
        int first = sum(counts, c.rank()) * datatype.Size();
        new ObjectArrayCollectives(c)
            .allreduce(
                Buffers.objects(sendbuf, sendoffset, count, datatype),
                Buffers.objects(recvbuf, recvoffset, counts[c.rank()], datatype),
                first,
                Op.onObjects(op, count, datatype));
      } else {
        c.reduceScatter(
            Buffers.data(sendbuf, sendoffset, count, datatype),
            Buffers.data(recvbuf, recvoffset, counts[c.rank()], datatype),
            counts,
            Op.library(op, datatype));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  private static int sum(int[] counts, int ranks) {
    long sum = 0;
    for (int rank = 0; rank < ranks; rank++) {
      sum += counts[rank];
    }
    return Numbers.exact(sum);
  }
}
