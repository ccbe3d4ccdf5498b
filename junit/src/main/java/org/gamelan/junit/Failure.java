package org.gamelan.junit;

import java.io.Serializable;
import java.util.Objects;
import org.gamelan.error.MpiException;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** What a rank threw. */
record Failure(int rank, Throwable thrown) implements Serializable {
  /** The same with the rank in its text, of a kind that JUnit and IDEs treat as the original. */
  Throwable named(int ranks) {
    String who = "rank " + rank + " of " + ranks;
    String text = who + ": " + Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
    Throwable named =
        switch (thrown) {
          case MpiException e when e.isPlaced() -> e;
          case TestAbortedException e -> new TestAbortedException(text, e);
          case AssertionFailedError e when e.isExpectedDefined() && e.isActualDefined() ->
              new AssertionFailedError(text, e.getExpected(), e.getActual(), e);
          case AssertionError e -> new AssertionFailedError(text, e);
          default -> new RuntimeException(who + " threw " + thrown, thrown);
        };
    named.setStackTrace(thrown.getStackTrace());
    return named;
  }
}
