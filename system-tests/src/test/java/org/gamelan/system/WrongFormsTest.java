package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each wrong form of an example ends its job with one report, which says what to change. */
class WrongFormsTest {
  private static Result run(int ranks, String form) {
    return Command.ranks(ranks, WrongForms.class, form)
        .env("CLASSPATH", System.getProperty("java.class.path"))
        .run();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pipeline     | 3 | this rank is not a member | from Intracomm.create at
          window       | 2 | size is 160 elements | its buffer has 20 elements
          header       | 2 | field 0 .INT. and field 1 .INT. overlap | Correct its displacements
          layouts      | 2 | sent 1 INT, 6 DOUBLE | expects 1 INT, 2 DOUBLE, 4 LONG
          remoteCounts | 5 | 2 entries, but the local group has 3 | split the remote group's reduction
          sums         | 5 | has [67] INT where rank . expects [67] INT | must have equal sums
          """)
  void wrongFormIsExplained(String form, int ranks, String cause, String detail) {
    Result result = run(ranks, form);
    assertThat(result.status()).isNotZero();
    assertThat(result.err())
        .containsOnlyOnce("mpiexec: ")
        .containsPattern(cause)
        .containsPattern(detail)
        .contains("WrongForms.java:");
  }

  @Test
  void unreceivedMessagesAreOnlyWarnedOf() {
    Result result = run(2, "unreceived");
    assertThat(result.status()).isZero();
    assertThat(result.err().lines())
        .hasSize(2)
        .allMatch(
            line ->
                line.startsWith("Gamelan: warning: rank 0 never received a message of 4 bytes"));
  }

  @Test
  void arrayOfOtherElementsIsWarnedOfOnce() {
    run(2, "cast")
        .failed(0, "ranks 0, 1 gave the datatype INT with a buffer of other elements (double[])");
  }
}
