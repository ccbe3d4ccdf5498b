package org.gamelan.window;

import org.gamelan.error.MpiException;
import org.gamelan.window.core.Core;

/** What the groups of a window's calls have in common. */
interface WindowCalls {
  /**
   * This rank's state of the window.
   *
   * @hidden
   */
  Core core();

  /**
   * Names the rank and the call, runs the error handler, and returns the exception to throw.
   *
   * @hidden
   */
  MpiException report(String call, MpiException error);
}
