package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a command ended, and what it wrote. */
public record Result(int status, String out, String err) {
  /** The lines of standard output. */
  public List<String> lines() {
    return out.lines().toList();
  }

  /** Asserts status 0 and nothing on standard error. */
  public Result succeeded() {
    assertThat(err).as("standard error, with status %d", status).isEmpty();
    assertThat(status).isZero();
    return this;
  }

  /** Asserts a status, and that standard error holds each text exactly once. */
  public Result failed(int expectedStatus, String... texts) {
    assertThat(status).as("status, with standard error: %s", err).isEqualTo(expectedStatus);
    for (String text : texts) {
      assertThat(err).containsOnlyOnce(text);
    }
    return this;
  }
}
