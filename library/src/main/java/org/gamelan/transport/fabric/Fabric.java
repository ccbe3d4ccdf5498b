package org.gamelan.transport.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Network;
import org.jspecify.annotations.Nullable;

/**
 * This process's place on the fabric. The native library starts once, and its finalize waits for
 * all ranks, so it outlives a rank's own and ends with the process.
 */
public final class Fabric {
  private static final String EVERYWHERE = "fabric-only";
  private static final int APPNUM = 505;
  private static final int UNIVERSE_SIZE = 507;
  private static final long LONGEST_PAUSE_NANOS = 2_000_000;
  private static final int PAUSES_PER_WAIT = 8;

  private final Carrier carrier;
  private @Nullable Steward steward;
  private boolean hasJoined;

  /** Starts the library, which finds its launcher in the environment. Collective. */
  public Fabric(AbiLibrary library) {
    carrier = new Carrier(library);
  }

  /** Whether the settings ask for the fabric. */
  public static boolean isWanted() {
    return Setting.TRANSPORT.value().startsWith("fabric");
  }

  /** Whether they ask for it between the ranks of one host too. */
  public static boolean isWantedEverywhere() {
    return Setting.TRANSPORT.value().equals(EVERYWHERE);
  }

  public String description() {
    return carrier.library.description();
  }

  public int rank() {
    return carrier.rank;
  }

  public int size() {
    return carrier.size;
  }

  /** The library's {@code MPI_APPNUM}, or -1. */
  public int programIndex() {
    synchronized (carrier) {
      return carrier.attribute(APPNUM);
    }
  }

  /** The library's {@code MPI_UNIVERSE_SIZE}, or -1. */
  public int universeSize() {
    synchronized (carrier) {
      return carrier.attribute(UNIVERSE_SIZE);
    }
  }

  /** The network of a rank of that job, once after each {@link #join}. */
  public Network open(long[] job, Doorbell doorbell, Losses losses) {
    var network = new FabricNetwork(carrier, job, doorbell, losses);
    steward = network.steward;
    return network;
  }

  /** Collective: returns every rank's text. */
  public List<String> exchange(String text) {
    byte[] own = text.getBytes(UTF_8);
    ByteBuffer lengths = allgather(ByteBuffer.allocate(Integer.BYTES).putInt(own.length).array());
    int longest = 0;
    for (int rank = 0; rank < size(); rank++) {
      longest = Math.max(longest, lengths.getInt(rank * Integer.BYTES));
    }
    byte[] all = allgather(ByteBuffer.allocate(longest).put(own).array()).array();
    var texts = new ArrayList<String>(size());
    for (int rank = 0; rank < size(); rank++) {
      texts.add(new String(all, rank * longest, lengths.getInt(), UTF_8));
    }
    return texts;
  }

  /** Collective. */
  public void barrier() {
    allgather(new byte[1]);
  }

  private ByteBuffer allgather(byte[] bytes) {
    Arena arena = Arena.ofAuto();
    MemorySegment own = arena.allocateFrom(ValueLayout.JAVA_BYTE, bytes);
    MemorySegment all = arena.allocate((long) bytes.length * size());
    long request;
    synchronized (carrier) {
      request = carrier.allgather(own.address(), all.address(), bytes.length);
    }
    await(() -> carrier.test(request));
    Reference.reachabilityFence(own);
    return ByteBuffer.wrap(all.toArray(ValueLayout.JAVA_BYTE));
  }

  /** A native library would spin, for as long as the slowest rank computes. */
  private void await(BooleanSupplier isDone) {
    boolean interrupted = false;
    long start = System.nanoTime();
    while (!ask(isDone)) {
      interrupted |= Thread.interrupted();
      long waited = System.nanoTime() - start;
      LockSupport.parkNanos(Math.min(waited / PAUSES_PER_WAIT, LONGEST_PAUSE_NANOS));
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean ask(BooleanSupplier question) {
    synchronized (carrier) {
      return question.getAsBoolean();
    }
  }

  /** Collective: comes first whenever the rank starts. Throws if another is exiting instead. */
  public void join() {
    if (hasJoined) {
      clearAway(true);
    }
    hasJoined = true;
  }

  /** Waits for all ranks to finalize, and leaves no message and no receive in the library. */
  private void clearAway(boolean again) {
    ByteBuffer plans = allgather(new byte[] {(byte) (again ? 1 : 0)});
    for (int rank = 0; again && rank < size(); rank++) {
      if (plans.get(rank) == 0) {
        throw FabricErrors.hasExited(rank);
      }
    }
    Steward last = steward;
    if (last != null) {
      last.fallSilent();
      await(last::isQuiet);
      barrier();
      await(last::isQuiet);
      last.stop();
      steward = null;
    }
  }

  /** Collective, after the rank's last finalize: finalizes the library. */
  public void finish() {
    clearAway(false);
    synchronized (carrier) {
      carrier.finish();
    }
  }

  /** Asks the library's launcher to end the job. It may return. */
  public void abort(int status) {
    synchronized (carrier) {
      carrier.abort(status);
    }
  }
}
