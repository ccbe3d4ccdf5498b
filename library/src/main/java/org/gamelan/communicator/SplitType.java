package org.gamelan.communicator;

/** What the ranks of each part of {@link CreationCalls#splitType} have in common. */
public enum SplitType {
  /** A host, so that they can share memory ({@code MPI_COMM_TYPE_SHARED}). */
  SHARED,

  /**
   * The resource that the hint {@code mpi_hw_resource_type} names: {@code mpi_shared_memory}, or
   * {@code hwloc://} and one of Machine, Package, NUMANode, L3Cache, L2Cache, L1Cache, Core and PU.
   * Or the process set that {@code mpi_pset_name} names. A rank that is not bound within one such
   * resource stays out ({@code MPI_COMM_TYPE_HW_GUIDED}, {@code MPI_COMM_TYPE_RESOURCE_GUIDED}).
   */
  HARDWARE_GUIDED,

  /**
   * The largest of those resources that divides the ranks. Its name is put in the hints ({@code
   * MPI_COMM_TYPE_HW_UNGUIDED}).
   */
  HARDWARE_UNGUIDED,

  /** Nothing: this rank stays out of a shared or guided split ({@code MPI_UNDEFINED}). */
  NONE
}
