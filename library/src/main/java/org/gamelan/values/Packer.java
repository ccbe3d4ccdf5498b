package org.gamelan.values;

import org.gamelan.codec.Encoder;

/** Says what a rank sends. It runs only where the rank's data counts. */
@FunctionalInterface
public interface Packer {
  /**
   * Adds one parcel, and returns its length.
   *
   * @param destination whom it is for; 0 where all get the same
   */
  int pack(Encoder encoder, int destination);
}
