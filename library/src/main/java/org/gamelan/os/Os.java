package org.gamelan.os;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.BitSet;
import org.gamelan.settings.Setting;

/** What the library needs from an operating system. */
public interface Os {
  /** Linux calls where they exist and are wanted; the JDK alone otherwise. */
  @SuppressWarnings("ClassInitializationDeadlock") // Only this line starts an implementation.
  Os CURRENT =
      Setting.OS.value().equals("auto") && Libc.Platform.SUPPORTED
          ? new LinuxOs()
          : new PortableOs();

  /** Zeroed memory for this process alone. Pages cost nothing until they are touched. */
  Region createPrivate(long bytes);

  /** Like {@link #createPrivate}, but this user's other processes can {@link #attach} it. */
  Region createShared(long bytes);

  /** Maps the region that another live process of this host created under that name. */
  Region attach(String name, long bytes);

  /** Opens a file of the default file system. */
  OpenFile open(Path path, OpenFile.Intent intent);

  /** This process's id. */
  long pid();

  /** This host's own name. */
  String hostName();

  /** The same for processes that can reach each other over loopback, and for no others. */
  String machine();

  /** The same for those processes of a machine that can {@link #attach} each other's regions. */
  String compartment();

  /** An upper bound on the memory that a process can use. */
  long memoryLimit();

  /** Sleeps while the shared int at the address has that value. May return early. */
  void sleepWhile(long address, int value, long nanos);

  /** Ends {@link #sleepWhile} on that int in every process. */
  void wake(long address);

  /** The core that this thread is on now, or -1 if the system does not say. */
  int currentCore();

  /** The cores that this thread may run on; none if the system does not say. */
  BitSet allowedCores();

  /** Moves this thread to one of those cores, and leaves it as free to move as it was. */
  void moveToCore(int core);

  /** Whether {@link #fenceAllThreads} works. */
  boolean canFenceAllThreads();

  /** Acts as a full fence in every thread of this process. */
  void fenceAllThreads();

  /** Whether {@link #copy} and {@link #copyArray} beat the JDK's own copy on this processor. */
  boolean copiesFaster();

  /** Copies a long run between addresses that stay valid. */
  void copy(long from, long to, long bytes);

  /** Copies all of a segment of an array to an address that stays valid, or from it. */
  void copyArray(MemorySegment run, long address, boolean fromArray);

  /** Lets the job's other processes use {@link #readProcess} and {@link #writeProcess} on us. */
  void allowProcessAccess();

  /** Copies from another process's memory. Returns false where the system refuses. */
  boolean readProcess(long pid, long remoteAddress, MemorySegment to, long offset, long bytes);

  /** Copies to another process's memory. Returns false where the system refuses. */
  boolean writeProcess(long pid, long remoteAddress, MemorySegment from, long offset, long bytes);
}
