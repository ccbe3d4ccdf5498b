package org.gamelan.benchmarks;

import java.util.Locale;

/** A class of samples, by how far apart the two ranks' cores were. */
enum Placement {
  NEAR,
  FAR,
  /** Every sample, even one during which the cores moved. */
  ANY;

  /** A cache line that takes this long goes between cores that share no cache. */
  private static final long FAR_NANOS = 110;

  /** A probe this slow means that the ranks did not both have a core. */
  private static final long DISTURBED_NANOS = 700;

  boolean includes(Sample sample) {
    return includes(sample.probeBefore()) && includes(sample.probeAfter());
  }

  private boolean includes(long probe) {
    return switch (this) {
      case NEAR -> probe < FAR_NANOS;
      case FAR -> probe >= FAR_NANOS && probe < DISTURBED_NANOS;
      case ANY -> true;
    };
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
