package org.gamelan.os;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** What a file system can refuse. A deed completes "the file could not be". */
public final class DiskErrors {
  private static final String CHECK_NAME = "Check the name.";
  private static final String CHECK_RIGHTS = "Check the permissions of the file and its folders.";
  private static final String CHECK_DEVICE = "Check the file and its device.";

  /** Linux's number and words for a failure. The JDK has only the words. */
  private record Reason(int errno, String words, ErrorClass errorClass, String advice) {}

  private static final Reason MISSING =
      new Reason(
          2,
          "no such file or directory",
          ErrorClass.NO_SUCH_FILE,
          "Check the name, and that every host has the folder; a new file needs the mode CREATE.");
  private static final Reason DENIED =
      new Reason(13, "permission denied", ErrorClass.ACCESS, CHECK_RIGHTS);
  private static final Reason EXISTS =
      new Reason(
          17, "file exists", ErrorClass.FILE_EXISTS, "Delete it, or open it without exclusion.");
  private static final Reason FOLDER =
      new Reason(21, "is a directory", ErrorClass.BAD_FILE, "Name a file.");
  private static final Reason FULL =
      new Reason(
          28, "no space left on device", ErrorClass.NO_SPACE, "Make room, or write elsewhere.");
  private static final List<Reason> REASONS =
      List.of(
          MISSING,
          DENIED,
          EXISTS,
          FOLDER,
          FULL,
          new Reason(0, "not enough space", ErrorClass.NO_SPACE, FULL.advice()),
          new Reason(1, "operation not permitted", ErrorClass.ACCESS, CHECK_RIGHTS),
          new Reason(5, "input/output error", ErrorClass.IO, CHECK_DEVICE),
          new Reason(6, "no such device or address", ErrorClass.BAD_FILE, "Name a regular file."),
          new Reason(9, "bad file descriptor", ErrorClass.FILE, "Use a file before closing it."),
          new Reason(
              14, "bad address", ErrorClass.BUFFER, "Do not shorten a file that a buffer maps."),
          new Reason(16, "device or resource busy", ErrorClass.FILE_IN_USE, "Try again later."),
          new Reason(20, "not a directory", ErrorClass.BAD_FILE, CHECK_NAME),
          new Reason(22, "invalid argument", ErrorClass.IO, "Check the offset and the size."),
          new Reason(24, "too many open files", ErrorClass.IO, "Close some, or raise ulimit -n."),
          new Reason(26, "text file busy", ErrorClass.FILE_IN_USE, "End the program that it is."),
          new Reason(27, "file too large", ErrorClass.IO, "Check the offset, and ulimit -f."),
          new Reason(29, "illegal seek", ErrorClass.BAD_FILE, "Name a regular file."),
          new Reason(30, "read-only file system", ErrorClass.READ_ONLY, "Write elsewhere."),
          new Reason(36, "file name too long", ErrorClass.BAD_FILE, CHECK_NAME),
          new Reason(40, "too many levels of symbolic links", ErrorClass.BAD_FILE, CHECK_NAME),
          new Reason(122, "disk quota exceeded", ErrorClass.QUOTA, FULL.advice()));

  private DiskErrors() {}

  static MpiException of(Path path, String deed, int errno) {
    for (Reason reason : REASONS) {
      if (reason.errno() == errno) {
        return error(path, deed, reason, null);
      }
    }
    return error(path, deed, unknown("system error " + errno), null);
  }

  public static MpiException of(Path path, String deed, IOException cause) {
    return error(path, deed, reason(cause), cause);
  }

  public static MpiException folder(Path path, String deed) {
    return error(path, deed, FOLDER, null);
  }

  static MpiException stalled(Path path) {
    return error(path, "written", unknown("the system took no more bytes"), null);
  }

  private static Reason reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return MISSING;
    } else if (cause instanceof AccessDeniedException) {
      return DENIED;
    } else if (cause instanceof FileAlreadyExistsException) {
      return EXISTS;
    }
    String words =
        String.valueOf(cause instanceof FileSystemException e ? e.getReason() : cause.getMessage());
    return REASONS.stream()
        .filter(reason -> words.toLowerCase(Locale.ROOT).contains(reason.words()))
        .findFirst()
        .orElse(unknown(words));
  }

  private static Reason unknown(String words) {
    return new Reason(0, words, ErrorClass.IO, CHECK_DEVICE);
  }

  private static MpiException error(
      Path path, String deed, Reason reason, @Nullable IOException cause) {
    return new MpiException(
        reason.errorClass(),
        "%s could not be %s: %s. %s".formatted(path, deed, reason.words(), reason.advice()),
        cause);
  }
}
