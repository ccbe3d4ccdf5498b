package org.gamelan.launcher.output;

import java.io.InputStream;

/** Where the standard output and error of ranks go. */
public interface RankOutput {
  /** Whether a rank's two streams should share one pipe, which keeps their lines in order. */
  boolean wantsOnePipe();

  /** Starts to carry the output of a rank. */
  void carry(int rank, InputStream stdout, InputStream stderr);
}
