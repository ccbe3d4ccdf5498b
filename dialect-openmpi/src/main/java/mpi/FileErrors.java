package mpi;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** The mistakes with files that only this API allows. */
final class FileErrors {
  private FileErrors() {}

  static MpiException mode(int amode) {
    return new MpiException(
        ErrorClass.AMODE,
        "the mode is " + amode + ". Give MPI.MODE constants of files, joined with |.");
  }

  static MpiException name(InvalidPathException cause) {
    return new MpiException(
        ErrorClass.BAD_FILE,
        "the file's name is not one here (" + cause.getMessage() + "). Change it.");
  }

  static MpiException whence(int whence) {
    return new MpiException(
        ErrorClass.ARG,
        "whence is " + whence + ". Give MPI.SEEK_SET, MPI.SEEK_CUR or MPI.SEEK_END.");
  }

  static MpiException closed(Path path) {
    return new MpiException(ErrorClass.FILE, path + " has been closed. Open it again.");
  }

  static MpiException notBegun(String call) {
    return new MpiException(
        ErrorClass.REQUEST, "no " + call + "Begin is under way on the file. End what was begun.");
  }
}
