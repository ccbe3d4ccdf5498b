package org.gamelan.reduction.kernel;

/** A reducer that runs a user's function, whatever that throws. */
abstract class UserReducer extends Reducer {
  UserReducer(boolean commutative, int unit) {
    super(USER_CODE, commutative, unit);
  }

  @Override
  public final void combine(long left, long right, long out, long bytes) {
    try {
      apply(left, right, out, bytes);
    } catch (Throwable failure) {
      // Errors too: this may be the progress thread, whose death would leave the call waiting.
      throw ReductionErrors.functionFailed(failure);
    }
  }

  abstract void apply(long left, long right, long out, long bytes);
}
