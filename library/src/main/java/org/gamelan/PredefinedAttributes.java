package org.gamelan;

import java.util.Optional;
import java.util.function.Function;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorCodes;
import org.gamelan.startup.Residence;
import org.gamelan.startup.Startup;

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
  public static final AttributeKey<Integer> PROGRAM_INDEX = key(Startup::programIndex);

  /** {@link Mpi#universeSize} ({@code MPI_UNIVERSE_SIZE}). */
  public static final AttributeKey<Integer> UNIVERSE_SIZE = key(Startup::universeSize);

  /** The number of the last error class ({@code MPI_LASTUSEDCODE}). */
  public static final AttributeKey<Integer> LAST_USED_CODE =
      key(rank -> rank.local().shared(ErrorCodes.class, ErrorCodes::new).lastClass());

  private PredefinedAttributes() {}

  private static <T> AttributeKey<T> key(Function<Startup, T> value) {
    return AttributeKey.predefined(
        owner ->
            owner instanceof Communicator communicator
                ? Optional.of(value.apply(Residence.of(communicator.endpoint().local()).rank()))
                : Optional.empty());
  }
}
