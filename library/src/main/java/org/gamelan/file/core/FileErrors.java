package org.gamelan.file.core;

import java.nio.file.Path;
import java.util.Set;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.file.FileMode;
import org.jspecify.annotations.Nullable;

/** Mistakes with files, apart from those with views and what the file system refuses. */
public final class FileErrors {
  private FileErrors() {}

  public static MpiException missing(String what) {
    return new MpiException(ErrorClass.ARG, "the %s is null. Give one.".formatted(what));
  }

  public static MpiException noCommunicator() {
    return new MpiException(ErrorClass.COMM, "the communicator is null. Give the file's ranks.");
  }

  static MpiException badPath(@Nullable Path path) {
    return new MpiException(
        ErrorClass.BAD_FILE,
        "the path is %s. Name a file of the default file system."
            .formatted(path == null ? "null" : path.toUri()));
  }

  static MpiException badModes(Set<FileMode> modes, String rule) {
    return new MpiException(ErrorClass.AMODE, "the modes are %s, but %s.".formatted(modes, rule));
  }

  static MpiException badHint(String key, String value, String wanted) {
    return new MpiException(
        ErrorClass.INFO_VALUE, "the hint %s is \"%s\". Give %s.".formatted(key, value, wanted));
  }

  static MpiException closed(Path path) {
    return new MpiException(
        ErrorClass.FILE, "%s has been closed. Make this call before closing it.".formatted(path));
  }

  static MpiException readOnly(Path path) {
    return new MpiException(
        ErrorClass.READ_ONLY,
        "%s was opened only for reading. Open it for writing.".formatted(path));
  }

  static MpiException writeOnly(Path path) {
    return new MpiException(
        ErrorClass.ACCESS, "%s was opened only for writing. Open it for reading.".formatted(path));
  }

  static MpiException sequential(Path path) {
    return new MpiException(
        ErrorClass.UNSUPPORTED_OPERATION,
        "%s was opened as sequential. Use only the shared and the ordered reads and writes."
            .formatted(path));
  }

  static MpiException wrongDisplacement(Path path, boolean sequential) {
    return new MpiException(
        ErrorClass.ARG,
        sequential
            ? "%s was opened as sequential. Give the current displacement.".formatted(path)
            : "the current displacement needs a sequential file, which %s is not. Give a number."
                .formatted(path));
  }

  static MpiException badSize(long bytes) {
    return new MpiException(
        ErrorClass.ARG, "the size is %d bytes. Give 0 to 2^62.".formatted(bytes));
  }

  static MpiException differ(String what, int rank) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "ranks 0 and %d of the file differ in %s. Give the same on every rank."
            .formatted(rank, what));
  }

  static MpiException callsDiffer(Path path, String own, int rank, String other) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        ("this rank called %s on %s, where its rank %d called %s. Make a file's collective calls on"
                + " every rank, in one order.")
            .formatted(own, path, rank, other));
  }

  static MpiException deserted(Path path) {
    return new MpiException(
        ErrorClass.FILE,
        "another rank has closed %s, so no call that needs the others can follow. Close it."
            .formatted(path));
  }

  static MpiException lostEarlier(MpiException flush) {
    return new MpiException(
        flush.errorClass(),
        "earlier writes may be lost, since %s Then open the file anew, and write them again."
            .formatted(flush.explanation()),
        flush);
  }

  static MpiException failedAt(int rank, ErrorClass errorClass, String explanation) {
    return new MpiException(errorClass, "at rank %d of the file, %s".formatted(rank, explanation));
  }

  static MpiException concurrent(Path path) {
    return new MpiException(
        ErrorClass.OTHER,
        "two threads are in collective calls on %s. Let them take turns.".formatted(path));
  }

  static MpiException splitActive(Path path, String call) {
    return new MpiException(
        ErrorClass.REQUEST,
        "the split %s on %s has not been ended. End it before the next collective call."
            .formatted(call, path));
  }

  public static MpiException noSplit(Path path) {
    return new MpiException(
        ErrorClass.REQUEST,
        "no such split collective has begun on %s. Begin it first.".formatted(path));
  }
}
