package org.gamelan.window.access;

import static org.gamelan.error.ErrorClass.BUFFER;
import static org.gamelan.error.ErrorClass.COMM;
import static org.gamelan.error.ErrorClass.DISP;
import static org.gamelan.error.ErrorClass.NOT_SAME;
import static org.gamelan.error.ErrorClass.RMA_ATTACH;
import static org.gamelan.error.ErrorClass.RMA_FLAVOR;
import static org.gamelan.error.ErrorClass.RMA_SHARED;
import static org.gamelan.error.ErrorClass.SIZE;
import static org.gamelan.error.ErrorClass.TYPE;
import static org.gamelan.error.ErrorClass.WIN;

import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.error.MpiException;

/** What can be wrong with the memory or the ranks of a window. */
public final class MemoryErrors {
  private MemoryErrors() {}

  static MpiException badSize(long bytes, long capacity, Basic element) {
    String elements =
        element.size() == 1
            ? ""
            : " (%d elements of %s)".formatted(capacity / element.size(), element);
    return new MpiException(
        SIZE,
        "the window's size is %d bytes, but its memory has %d bytes%s. Give at most that many bytes, or leave the size out."
            .formatted(bytes, capacity, elements));
  }

  static MpiException badUnit(long unit) {
    return new MpiException(
        DISP, "the displacement unit is %d. It must be 1 or more.".formatted(unit));
  }

  public static MpiException badCount(long count, Datatype type) {
    return new MpiException(
        SIZE,
        "a window cannot hold %d items of %s. Give a count from 0 to what memory holds."
            .formatted(count, type));
  }

  public static MpiException oddType(Datatype type) {
    return new MpiException(
        TYPE,
        "the items of a window must start at 0 and have an extent, but %s has lower bound %d and extent %d. Use its element type."
            .formatted(type, type.lowerBound(), type.extent()));
  }

  static MpiException notAddressable() {
    return new MpiException(
        BUFFER,
        "a window cannot lie over records or joined data. Use a primitive array, an array of rows, a buffer or a segment; Window.allocate takes a record's datatype.");
  }

  static MpiException confined() {
    return new MpiException(
        BUFFER,
        "the window's memory is confined to one thread, but other ranks reach it through a thread of the library's. Allocate it from Arena.ofShared() or Arena.ofAuto(), or use Window.allocate.");
  }

  static MpiException closed() {
    return new MpiException(
        BUFFER, "the arena of the window's memory has been closed. Close the window first.");
  }

  static MpiException attachedAlready() {
    return new MpiException(RMA_ATTACH, "this memory is attached already. Detach it first.");
  }

  static MpiException notAttached() {
    return new MpiException(
        RMA_ATTACH, "this memory is not attached. Pass the very object that attach was given.");
  }

  public static MpiException notDynamic() {
    return new MpiException(
        RMA_FLAVOR,
        "this window's memory is fixed. Make one with Window.dynamic to attach and detach.");
  }

  public static MpiException notShared() {
    return new MpiException(
        RMA_FLAVOR,
        "the ranks' memory is in one piece only in a window from Window.allocateShared. Use that, or memory(rank).");
  }

  public static MpiException notShareable(int rank) {
    return new MpiException(
        RMA_SHARED,
        "the memory of rank %d cannot be mapped here. Use Window.allocateShared, on a communicator of ranks that share a host."
            .formatted(rank));
  }

  public static MpiException noCommunicator() {
    return new MpiException(
        COMM,
        "the communicator is null. If it came from a call that gave an empty Optional, this rank is not a member of the group or colour that the call was given: check the lists of ranks, and make the window on members only.");
  }

  public static MpiException betweenGroups() {
    return new MpiException(
        COMM, "a window needs one group, but this is an intercommunicator. Merge it first.");
  }

  public static MpiException otherRankFailed(int rank) {
    return new MpiException(
        WIN,
        "rank %d of the communicator could not make its part of the window. Its own error says why."
            .formatted(rank));
  }

  public static MpiException flavorsDiffer(int rank) {
    return new MpiException(
        NOT_SAME,
        "rank %d of the communicator is making another kind of window. All must call the same factory."
            .formatted(rank));
  }

  public static MpiException inUse(Throwable cause) {
    return new MpiException(
        BUFFER,
        "the window's memory is in use by another thread. End that use before closing the window.",
        cause);
  }
}
