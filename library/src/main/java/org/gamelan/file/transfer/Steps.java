package org.gamelan.file.transfer;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Takes steps whose failure the other ranks must hear of, instead of waiting for this one. */
public final class Steps {
  private Steps() {}

  /** Throws the first of these that is not null. */
  public static void throwFirst(@Nullable MpiException... failures) {
    for (MpiException failure : failures) {
      if (failure != null) {
        throw failure;
      }
    }
  }

  /** Returns null if the step went well. */
  public static @Nullable MpiException failureOf(Runnable step) {
    try {
      step.run();
      return null;
    } catch (MpiException e) {
      return e;
    } catch (RuntimeException | Error e) {
      ErrorClass kind = e instanceof OutOfMemoryError ? ErrorClass.NO_MEM : ErrorClass.OTHER;
      return new MpiException(kind, "the call on the file was ended by " + e, e);
    }
  }
}
