package org.gamelan.cursor;

/** Moves the runs of a boolean[], which no segment can view. Any byte but 0 is true. */
final class BooleanMover extends ElementMover {
  private static final boolean[] NONE = {};

  private boolean[] array = NONE;

  BooleanMover open(boolean[] array) {
    this.array = array;
    return this;
  }

  @Override
  void close() {
    array = NONE;
  }

  @Override
  void stage(long index, long step, int count, int position, int spacing, boolean toStage) {
    for (int i = 0, k = (int) index, p = position; i < count; i++, k += (int) step, p += spacing) {
      if (toStage) {
        stage[p] = (byte) (array[k] ? 1 : 0);
      } else {
        array[k] = stage[p] != 0;
      }
    }
  }

  @Override
  void patch(long index, int skip, int bytes) {
    throw new AssertionError("a boolean has one byte");
  }
}
