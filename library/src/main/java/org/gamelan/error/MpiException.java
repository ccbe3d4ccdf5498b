package org.gamelan.error;

import org.jspecify.annotations.Nullable;

/**
 * A failed MPI call. Its message names the error class, the rank, the call, the cause and a fix.
 */
public final class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final String explanation;
  private final String place;
  private boolean consequence;

  /** An error whose explanation gives the cause, with the values, and the way out. */
  public MpiException(ErrorClass errorClass, String explanation) {
    this(errorClass, explanation, null);
  }

  /** An error that another exception caused. */
  public MpiException(ErrorClass errorClass, String explanation, @Nullable Throwable cause) {
    this(ErrorCode.of(errorClass), explanation, "", cause);
  }

  /** An error with a code that the program has added. */
  public MpiException(ErrorCode code, String explanation) {
    this(code, explanation, "", null);
  }

  private MpiException(
      ErrorCode code, String explanation, String place, @Nullable Throwable cause) {
    super(code + place + ": " + explanation, cause);
    this.code = code;
    this.explanation = explanation;
    this.place = place;
  }

  /**
   * The standard's class for this error; {@code OTHER} for an added one ({@code MPI_Error_class}).
   */
  public ErrorClass errorClass() {
    return code.standardClass();
  }

  /** The code. The library's own errors have their class as their code. */
  public ErrorCode code() {
    return code;
  }

  /** The cause and the way out, without the class, rank and call. */
  public String explanation() {
    return explanation;
  }

  /**
   * This error as it happened to a rank in a call, with the current thread's stack.
   *
   * @param rank the rank in the world communicator
   */
  public MpiException in(int rank, String call) {
    var placed =
        new MpiException(code, explanation, " on rank " + rank + " in " + call, getCause());
    for (Throwable other : getSuppressed()) {
      placed.addSuppressed(other);
    }
    return placed;
  }

  /**
   * Marks this as the mere result of another rank's error, which says more.
   *
   * @hidden
   */
  public MpiException asConsequence() {
    consequence = true;
    return this;
  }

  /**
   * Whether {@link #asConsequence} was called.
   *
   * @hidden
   */
  public boolean isConsequence() {
    return consequence;
  }

  /** Whether the message already names a rank and a call. */
  public boolean isPlaced() {
    return !place.isEmpty();
  }
}
