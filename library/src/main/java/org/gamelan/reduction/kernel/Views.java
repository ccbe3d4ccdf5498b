package org.gamelan.reduction.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * Typed NIO views of the address space, which JDK 25 vectorises where it leaves segments scalar. A
 * view starts at a multiple of 256 MiB and reaches into the next, so a few serve a whole program.
 *
 * <p>The compiler takes the components of a constant record for constants, which spares a short
 * reduction a chain of loads.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Views<B>(int elementSize, Function<ByteBuffer, B> typed, @Nullable View<B>[] remembered) {
  private static final int STEP_BITS = 28;
  static final long STEP = 1L << STEP_BITS;
  private static final int SLOTS = 256;

  /** Immutable, so threads may race to remember one. */
  record View<B>(long start, B buffer) {}

  @SuppressWarnings("unchecked") // Only views of B are stored.
  Views(int elementSize, Function<ByteBuffer, B> typed) {
    this(elementSize, typed, (View<B>[]) new View<?>[SLOTS]);
  }

  /** Where an address lies in its view, in bytes, give or take its misalignment. */
  static int offset(long address) {
    return (int) (address & (STEP - 1));
  }

  /** A view with an element at this address and room for {@link Kernel#SLICE} from there. */
  B around(long address) {
    long misalignment = address & (elementSize - 1);
    long start = address - offset(address) + misalignment;
    int slot = (int) ((address >>> STEP_BITS) + misalignment * (SLOTS / Long.BYTES)) & (SLOTS - 1);
    View<B> view = remembered[slot];
    if (view == null || view.start() != start) {
      ByteBuffer bytes = Raw.ALL.asSlice(start, STEP + Kernel.SLICE).asByteBuffer();
      view = new View<>(start, typed.apply(bytes.order(ByteOrder.nativeOrder())));
      remembered[slot] = view;
    }
    return view.buffer();
  }
}
