package org.gamelan.file;

import java.nio.file.Path;
import java.util.Arrays;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Mistakes with distributed arrays. */
final class ArrayErrors {
  private ArrayErrors() {}

  static MpiException tooFewDimensions(int ofArray, int ofGrid) {
    return new MpiException(
        ErrorClass.DIMS,
        "the array has %d dimensions and the grid %d. Give a size for each of the grid's."
            .formatted(ofArray, ofGrid));
  }

  static MpiException badHalo(int width) {
    return new MpiException(
        ErrorClass.ARG, "the halo is %d cells wide. Give 0 or more.".formatted(width));
  }

  static MpiException wrongLength(long count, long[] padded) {
    return new MpiException(
        ErrorClass.COUNT,
        "the buffer has %d elements, but this rank's part is %s with its halo. Make them agree."
            .formatted(count, Arrays.toString(padded)));
  }

  static MpiException overlap(int rank) {
    return new MpiException(
        ErrorClass.ARG,
        "the part of rank %d overlaps another's. Give each element to one rank.".formatted(rank));
  }

  static MpiException gap(long held, long elements) {
    return new MpiException(
        ErrorClass.ARG,
        "the ranks' parts hold %d of the array's %d elements. Give each element to one rank."
            .formatted(held, elements));
  }

  static MpiException elementsDiffer(int rank, long own, long others) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "the elements of rank %d have %d bytes, and those of lower ranks %d. Give one type."
            .formatted(rank, own, others));
  }

  static MpiException wrongSize(Path path, long bytes, long expected) {
    return new MpiException(
        ErrorClass.SIZE,
        ("%s has %d bytes, but the header and the array take %d. Give the sizes and types that it"
                + " was written with.")
            .formatted(path, bytes, expected));
  }
}
