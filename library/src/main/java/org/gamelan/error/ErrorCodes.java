package org.gamelan.error;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The error classes and codes that a program has added at one rank (MPI 5.0, section 9.5). With
 * them, a library built on MPI reports its errors through the same handlers. Thread-safe.
 */
public final class ErrorCodes {
  /** The largest of the standard's numbers ({@code MPI_ERR_LASTCODE}). */
  public static final int LAST_STANDARD = ErrorClass.values().length - 1;

  private final TreeMap<Integer, ErrorCode> added = new TreeMap<>();
  private int last = LAST_STANDARD;

  /** A table of its own, for use where MPI has not started. */
  public ErrorCodes() {}

  /** {@code MPI_Add_error_class}. */
  public synchronized ErrorCode addClass() {
    return add(null, ErrorClass.OTHER);
  }

  /** A new code of a standard or an added class ({@code MPI_Add_error_code}). */
  public synchronized ErrorCode addCode(ErrorCode errorClass) {
    if (!errorClass.isStandard()) {
      checkAdded(errorClass);
    }
    checkIsClass(errorClass, true);
    if (errorClass.standardClass() == ErrorClass.SUCCESS) {
      throw mistake("MPI_SUCCESS is no error, so it has no codes. Give another class.");
    }
    return add(errorClass, errorClass.standardClass());
  }

  /** Says what an added class or code means ({@code MPI_Add_error_string}). */
  public synchronized void setDescription(ErrorCode code, String description) {
    checkAdded(code);
    code.setDescription(Objects.requireNonNull(description, "description"));
  }

  /** {@code MPI_Remove_error_string}. */
  public synchronized void removeDescription(ErrorCode code) {
    checkAdded(code);
    if (code.description().isEmpty()) {
      throw mistake(code + " has no description to remove.");
    }
    code.setDescription("");
  }

  /** Removes a code whose description has been removed ({@code MPI_Remove_error_code}). */
  public synchronized void removeCode(ErrorCode code) {
    checkIsClass(code, false);
    remove(code);
  }

  /** Removes a class whose codes and description have been ({@code MPI_Remove_error_class}). */
  public synchronized void removeClass(ErrorCode errorClass) {
    checkIsClass(errorClass, true);
    checkAdded(errorClass);
    for (ErrorCode code : added.values()) {
      if (!isClass(code) && code.errorClass().equals(errorClass)) {
        throw mistake(errorClass + " still has " + code + ". Remove its codes first.");
      }
    }
    remove(errorClass);
  }

  /** The standard or added code with that number, such as one that another rank has sent. */
  public synchronized Optional<ErrorCode> find(int number) {
    return number >= 0 && number <= LAST_STANDARD
        ? Optional.of(ErrorCode.of(List.of(ErrorClass.values()).get(number)))
        : Optional.ofNullable(added.get(number));
  }

  /** The number of the largest class in use ({@code MPI_LASTUSEDCODE}). */
  public synchronized int lastClass() {
    return added.reversed().values().stream()
        .filter(ErrorCodes::isClass)
        .findFirst()
        .map(ErrorCode::number)
        .orElse(LAST_STANDARD);
  }

  private ErrorCode add(@Nullable ErrorCode parent, ErrorClass standardClass) {
    last = Math.incrementExact(last);
    var code = new ErrorCode(last, parent, standardClass, "");
    added.put(last, code);
    return code;
  }

  private void remove(ErrorCode code) {
    checkAdded(code);
    if (!code.description().isEmpty()) {
      throw mistake(code + " still has its description. Remove that first.");
    }
    added.remove(code.number());
  }

  private void checkAdded(ErrorCode code) {
    if (code.isStandard()) {
      throw mistake(code + " is the standard's, and cannot be changed.");
    } else if (!code.equals(added.get(code.number()))) {
      throw mistake(code + " has been removed, or was added elsewhere.");
    }
  }

  private static void checkIsClass(ErrorCode code, boolean wanted) {
    if (isClass(code) != wanted) {
      throw mistake(
          code + (wanted ? " is a code. Give its class." : " is a class. Use removeClass."));
    }
  }

  private static boolean isClass(ErrorCode code) {
    return code.errorClass().equals(code);
  }

  private static MpiException mistake(String explanation) {
    return new MpiException(ErrorClass.ARG, explanation);
  }
}
