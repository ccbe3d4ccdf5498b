package org.gamelan.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The code of an error: one of the standard's classes, or a class or a code that a program has
 * added to its {@link ErrorCodes}. A class is a code whose class is itself.
 */
public final class ErrorCode implements Serializable {
  private static final long serialVersionUID = 1;

  private final int number;
  private final @Nullable ErrorCode parent;
  private final ErrorClass standardClass;
  private volatile String description;

  ErrorCode(int number, @Nullable ErrorCode parent, ErrorClass standardClass, String description) {
    this.number = number;
    this.parent = parent;
    this.standardClass = standardClass;
    this.description = description;
  }

  /** One of the standard's classes, as a code. */
  @SuppressWarnings("EnumOrdinal") // The classes are in the order of their numbers.
  public static ErrorCode of(ErrorClass standard) {
    return new ErrorCode(standard.ordinal(), null, standard, standard.description());
  }

  /** Ranks that add and remove codes in one order get the same numbers. */
  public int number() {
    return number;
  }

  /** The class of this code ({@code MPI_Error_class}). */
  public ErrorCode errorClass() {
    return parent == null ? this : parent;
  }

  /** What the code means; empty until that has been set ({@code MPI_Error_string}). */
  public String description() {
    return description;
  }

  void setDescription(String description) {
    this.description = description;
  }

  /** {@code OTHER} for a class that was added, and for its codes. */
  ErrorClass standardClass() {
    return standardClass;
  }

  boolean isStandard() {
    return number <= ErrorCodes.LAST_STANDARD;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof ErrorCode code && isStandard() && code.number == number);
  }

  @Override
  public int hashCode() {
    return number;
  }

  @Override
  public String toString() {
    if (isStandard()) {
      return standardClass.standardName();
    }
    String name = (parent == null ? "error class " : "error code ") + number;
    return description.isEmpty() ? name : name + " (" + description + ")";
  }
}
