package org.gamelan.launcher.profile;

/** One thing that a profile shows: a sentence, and further ones that explain it. */
record Finding(Kind kind, String headline, String detail) {
  enum Kind {
    FAILURE,
    COST,
    NOTE
  }
}
