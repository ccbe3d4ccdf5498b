package mpi;

import org.gamelan.communicator.Communicator;
import org.gamelan.dialect.ObjectArrayCollectives;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of {@link Intracomm} that move data. One array may be both buffers, and arguments
 * that do not count at a rank may be anything.
 */
public abstract class CommTransfers extends Comm {
  CommTransfers() {}

  /** {@code MPI_Barrier}. */
  public void Barrier() throws MPIException {
    try {
      library().barrier();
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Bcast}. */
  public void Bcast(@Nullable Object buf, int offset, int count, Datatype datatype, int root)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(datatype)) {
        new ObjectArrayCollectives(c)
            .broadcast(Buffers.objectBlocks(buf, offset, count, datatype), root);
      } else if (buf instanceof mpjbuf.Buffer packed) {
        Packs.broadcast(c, packed, root);
      } else {
        c.broadcast(Buffers.data(buf, offset, count, datatype), root);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Gather}. */
  public void Gather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(sendtype)) {
        new ObjectArrayCollectives(c)
            .gather(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcount, recvtype),
                root);
      } else {
        c.gather(
            Buffers.data(sendbuf, sendoffset, sendcount, sendtype),
            c.rank() == root
                ? Buffers.data(recvbuf, recvoffset, (long) recvcount * c.size(), recvtype)
                : null,
            root);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** The displacements count extents from the offset ({@code MPI_Gatherv}). */
  public void Gatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(sendtype)) {
        new ObjectArrayCollectives(c)
            .gather(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype),
                root);
      } else {
        c.gatherv(
            Buffers.data(sendbuf, sendoffset, sendcount, sendtype),
            c.rank() == root
                ? Buffers.blocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, c.size())
                : null,
            root);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Scatter}. */
  public void Scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(recvtype)) {
        new ObjectArrayCollectives(c)
            .scatter(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcount, recvtype),
                root);
      } else {
        c.scatter(
            c.rank() == root
                ? Buffers.data(sendbuf, sendoffset, (long) sendcount * c.size(), sendtype)
                : null,
            Buffers.data(recvbuf, recvoffset, recvcount, recvtype),
            root);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** The displacements count extents from the offset ({@code MPI_Scatterv}). */
  public void Scatterv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(recvtype)) {
        new ObjectArrayCollectives(c)
            .scatter(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcount, recvtype),
                root);
      } else {
        c.scatterv(
            c.rank() == root
                ? Buffers.blocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype, c.size())
                : null,
            Buffers.data(recvbuf, recvoffset, recvcount, recvtype),
            root);
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Allgather}. */
  public void Allgather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(sendtype)) {
        new ObjectArrayCollectives(c)
            .allgather(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcount, recvtype));
      } else {
        c.allgather(
            Buffers.data(sendbuf, sendoffset, sendcount, sendtype),
            Buffers.data(recvbuf, recvoffset, (long) recvcount * c.size(), recvtype));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** The displacements count extents from the offset ({@code MPI_Allgatherv}). */
  public void Allgatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(sendtype)) {
        new ObjectArrayCollectives(c)
            .allgather(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype));
      } else {
        c.allgatherv(
            Buffers.data(sendbuf, sendoffset, sendcount, sendtype),
            Buffers.blocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, c.size()));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Alltoall}. */
  public void Alltoall(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(sendtype)) {
        new ObjectArrayCollectives(c)
            .alltoall(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcount, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcount, recvtype));
      } else {
        c.alltoall(
            Buffers.data(sendbuf, sendoffset, (long) sendcount * c.size(), sendtype),
            Buffers.data(recvbuf, recvoffset, (long) recvcount * c.size(), recvtype));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** The displacements count extents from the offset ({@code MPI_Alltoallv}). */
  public void Alltoallv(
      @Nullable Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    Communicator c = library();
    try {
      if (Buffers.holdObjects(sendtype)) {
        new ObjectArrayCollectives(c)
            .alltoall(
                Buffers.objectBlocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype),
                Buffers.objectBlocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype));
      } else {
        c.alltoallv(
            Buffers.blocks(sendbuf, sendoffset, sendcounts, sdispls, sendtype, c.size()),
            Buffers.blocks(recvbuf, recvoffset, recvcounts, rdispls, recvtype, c.size()));
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }
}
