package org.gamelan.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Asserts that bad input is refused with the right class and words. */
public final class Refusals {
  private Refusals() {}

  public static void assertRefused(ErrorClass errorClass, String words, ThrowingCallable call) {
    MpiException refusal = catchThrowableOfType(MpiException.class, call);
    assertThat(refusal).hasMessageContaining(words);
    assertThat(refusal.errorClass()).isEqualTo(errorClass);
  }
}
