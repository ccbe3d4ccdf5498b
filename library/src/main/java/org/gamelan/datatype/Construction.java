package org.gamelan.datatype;

import java.util.List;

/**
 * The call that made a datatype, with its arguments ({@code MPI_Type_get_envelope} and {@code
 * MPI_Type_get_contents}). Derived types among the arguments are new handles.
 */
public sealed interface Construction {
  /** A predefined type. */
  record Named() implements Construction {}

  /** See {@link Datatype#duplicate}. */
  record Duplicate(Datatype element) implements Construction {}

  /** See {@link Datatype#contiguous}. */
  record Contiguous(long count, Datatype element) implements Construction {}

  /** See {@link Datatype#vector}. */
  record Vector(long count, long blockLength, long stride, Datatype element)
      implements Construction {}

  /** See {@link Datatype#hvector}. */
  record Hvector(long count, long blockLength, long stride, Datatype element)
      implements Construction {}

  /** See {@link Datatype#indexed}. */
  record Indexed(List<Long> blockLengths, List<Long> displacements, Datatype element)
      implements Construction {}

  /** See {@link Datatype#hindexed}. */
  record Hindexed(List<Long> blockLengths, List<Long> displacements, Datatype element)
      implements Construction {}

  /** See {@link Datatype#indexedBlock}. */
  record IndexedBlock(long blockLength, List<Long> displacements, Datatype element)
      implements Construction {}

  /** See {@link Datatype#hindexedBlock}. */
  record HindexedBlock(long blockLength, List<Long> displacements, Datatype element)
      implements Construction {}

  /** See {@link Datatype#struct}. The type of a record is a struct too. */
  record Struct(List<Long> blockLengths, List<Long> displacements, List<Datatype> types)
      implements Construction {}

  /** See {@link Datatype#subarray}. */
  record Subarray(
      List<Long> sizes, List<Long> subsizes, List<Long> starts, ArrayOrder order, Datatype element)
      implements Construction {}

  /** See {@link Datatype#darray}. */
  record Darray(
      int processes,
      int rank,
      List<Long> sizes,
      List<Distribution> distributions,
      List<Integer> grid,
      ArrayOrder order,
      Datatype element)
      implements Construction {}

  /** See {@link Datatype#resized}. */
  record Resized(long lowerBound, long extent, Datatype element) implements Construction {}
}
