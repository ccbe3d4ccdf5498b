package org.gamelan.file.core;

/** The twelve reads and writes, each of which can be blocking or not. */
public enum Form {
  READ("read", false, Pointer.OWN, false),
  WRITE("write", true, Pointer.OWN, false),
  READ_AT("readAt", false, Pointer.NONE, false),
  WRITE_AT("writeAt", true, Pointer.NONE, false),
  READ_SHARED("readShared", false, Pointer.SHARED, false),
  WRITE_SHARED("writeShared", true, Pointer.SHARED, false),
  READ_ALL("readAll", false, Pointer.OWN, true),
  WRITE_ALL("writeAll", true, Pointer.OWN, true),
  READ_AT_ALL("readAtAll", false, Pointer.NONE, true),
  WRITE_AT_ALL("writeAtAll", true, Pointer.NONE, true),
  READ_ORDERED("readOrdered", false, Pointer.SHARED, true),
  WRITE_ORDERED("writeOrdered", true, Pointer.SHARED, true);

  enum Pointer {
    NONE,
    OWN,
    SHARED
  }

  private final String call;
  final boolean writing;
  final Pointer pointer;
  final boolean collective;

  Form(String call, boolean writing, Pointer pointer, boolean collective) {
    this.call = call;
    this.writing = writing;
    this.pointer = pointer;
    this.collective = collective;
  }

  public String call() {
    return call;
  }

  boolean isOrdered() {
    return collective && pointer == Pointer.SHARED;
  }
}
