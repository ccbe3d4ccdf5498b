package org.gamelan.error;

/** The standard's error classes; {@code TRUNCATE} is {@code MPI_ERR_TRUNCATE}. */
public enum ErrorClass {
  SUCCESS("no error"),
  BUFFER("invalid buffer"),
  COUNT("invalid count"),
  TYPE("invalid datatype"),
  TAG("invalid tag"),
  COMM("invalid communicator"),
  RANK("invalid rank"),
  REQUEST("invalid request"),
  ROOT("invalid root"),
  GROUP("invalid group"),
  OP("invalid reduction operation"),
  TOPOLOGY("invalid topology"),
  DIMS("invalid dimensions"),
  ARG("invalid argument"),
  UNKNOWN("unknown error"),
  TRUNCATE("message longer than its receive buffer"),
  OTHER("error of no other class"),
  INTERN("fault inside the library"),
  PENDING("operation still pending"),
  IN_STATUS("the error is in a status"),
  ACCESS("permission denied"),
  AMODE("invalid file access mode"),
  ASSERT("invalid assertion"),
  BAD_FILE("invalid file name"),
  BASE("invalid base address"),
  CONVERSION("data conversion failed"),
  DISP("invalid displacement"),
  DUP_DATAREP("data representation already registered"),
  FILE_EXISTS("file exists"),
  FILE_IN_USE("file in use"),
  FILE("invalid file"),
  INFO_KEY("invalid info key"),
  INFO_NOKEY("no such info key"),
  INFO_VALUE("invalid info value"),
  INFO("invalid info"),
  IO("input or output failed"),
  KEYVAL("invalid attribute key"),
  LOCKTYPE("invalid lock type"),
  NAME("no such service name"),
  NO_MEM("out of memory"),
  NOT_SAME("ranks disagree on a collective call"),
  NO_SPACE("no space left"),
  NO_SUCH_FILE("no such file"),
  PORT("invalid port name"),
  QUOTA("quota exceeded"),
  READ_ONLY("file is read-only"),
  RMA_ATTACH("memory cannot be attached"),
  RMA_CONFLICT("conflicting accesses to a window"),
  RMA_RANGE("access outside the window"),
  RMA_SHARED("memory cannot be shared"),
  RMA_SYNC("wrong window synchronization"),
  SERVICE("invalid service name"),
  SIZE("invalid size"),
  SPAWN("processes could not be started"),
  UNSUPPORTED_DATAREP("unsupported data representation"),
  UNSUPPORTED_OPERATION("unsupported operation"),
  WIN("invalid window"),
  RMA_FLAVOR("wrong kind of window"),
  PROC_ABORTED("another process has failed"),
  VALUE_TOO_LARGE("value too large"),
  SESSION("invalid session"),
  ERRHANDLER("invalid error handler"),
  PROC_FAILED("a rank has died"),
  PROC_FAILED_PENDING("a rank has died, and the request is still active"),
  REVOKED("the communicator has been revoked");

  private final String description;

  ErrorClass(String description) {
    this.description = description;
  }

  /** What the class means ({@code MPI_Error_string}). */
  public String description() {
    return description;
  }

  /** The name that the class has in C. */
  public String standardName() {
    return this == SUCCESS ? "MPI_SUCCESS" : "MPI_ERR_" + name();
  }
}
