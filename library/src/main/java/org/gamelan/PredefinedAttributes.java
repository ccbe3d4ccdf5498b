package org.gamelan;

import java.util.Optional;
import java.util.function.Function;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;

/** The keys of the attributes that every communicator has. Their values cannot be changed. */
public final class PredefinedAttributes {
  /** The largest tag ({@code MPI_TAG_UB}). */
  public static final AttributeKey<Integer> TAG_UPPER_BOUND = key(_ -> Mpi.MAX_TAG);

  /** {@code PROC_NULL}: no rank is a front end ({@code MPI_HOST}). */
  public static final AttributeKey<Integer> HOST = key(_ -> Mpi.PROC_NULL);

  /** {@code ANY_SOURCE}: every rank can do input and output ({@code MPI_IO}). */
  public static final AttributeKey<Integer> IO_RANK = key(_ -> Mpi.ANY_SOURCE);

  /** False: the ranks' clocks may start at different moments ({@code MPI_WTIME_IS_GLOBAL}). */
  public static final AttributeKey<Boolean> TIME_IS_GLOBAL = key(_ -> false);

  /** {@link Mpi#programIndex} ({@code MPI_APPNUM}). */
  public static final AttributeKey<Integer> PROGRAM_INDEX = key(Mpi::programIndex);

  /** {@link Mpi#universeSize} ({@code MPI_UNIVERSE_SIZE}). */
  public static final AttributeKey<Integer> UNIVERSE_SIZE = key(Mpi::universeSize);

  /** The number of the last error class ({@code MPI_LASTUSEDCODE}). */
  public static final AttributeKey<Integer> LAST_USED_CODE =
      key(_ -> ErrorClass.values().length - 1);

  private PredefinedAttributes() {}

  private static <T> AttributeKey<T> key(Function<Mpi, T> value) {
    return AttributeKey.predefined(
        owner ->
            owner instanceof Communicator communicator
                ? Optional.of(value.apply(Mpi.of(communicator)))
                : Optional.empty());
  }
}
