package org.gamelan.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Assertions on calls that must fail. */
public final class Failures {
  private Failures() {}

  /** The call throws that class of error, and its message holds each of the phrases. */
  public static void assertFails(ErrorClass expected, ThrowingCallable call, String... phrases) {
    MpiException error = catchThrowableOfType(MpiException.class, call);
    assertThat(error).as("an error of class %s", expected).isNotNull();
    assertThat(error.errorClass()).as(error.getMessage()).isEqualTo(expected);
    for (String phrase : phrases) {
      assertThat(error).hasMessageContaining(phrase);
    }
  }
}
