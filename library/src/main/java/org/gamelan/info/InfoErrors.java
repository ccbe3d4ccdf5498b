package org.gamelan.info;

import java.util.List;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** What can go wrong with an info object. */
final class InfoErrors {
  private InfoErrors() {}

  static MpiException keyLength(int length) {
    return new MpiException(
        ErrorClass.INFO_KEY,
        "a key must have 1 to %d characters, but this one has %d."
            .formatted(Info.MAX_KEY_LENGTH, length));
  }

  static MpiException valueLength(String key, int length) {
    return new MpiException(
        ErrorClass.INFO_VALUE,
        "the value of \"%s\" has %d characters, but at most %d are allowed."
            .formatted(key, length, Info.MAX_VALUE_LENGTH));
  }

  static MpiException keyWithoutValue(String key) {
    return new MpiException(
        ErrorClass.INFO_VALUE,
        "the key \"%s\" has no value. Give keys and values in turn.".formatted(key));
  }

  static MpiException noSuchKey(String key, List<String> keys) {
    return new MpiException(
        ErrorClass.INFO_NOKEY,
        "there is no key \"%s\" to delete. The keys are %s.".formatted(key, keys));
  }

  static MpiException noSuchIndex(int index, int size) {
    return new MpiException(
        ErrorClass.ARG,
        "there is no key number %d among %d keys, which are numbered from 0."
            .formatted(index, size));
  }

  static MpiException immutable() {
    return new MpiException(
        ErrorClass.INFO, "Info.NONE cannot be changed. Start from Info.of() instead.");
  }
}
