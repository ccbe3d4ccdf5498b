package org.gamelan.file.transfer;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.gamelan.cursor.RunCopier;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.file.view.Pieces;
import org.gamelan.memory.SharedHeap;

/** The buffers of one access at a time. A rank keeps a few, from one file to the next. */
final class Workspace implements AutoCloseable {
  /** The kernel copies fastest where a byte lies as far into a page of memory as of the file. */
  static final int PAGE = 4096;

  private static final int KEPT = 2;
  private static final long LARGEST_KEPT = 64 << 20;

  /** A rank's idle workspaces. */
  record Pool(SharedHeap heap, Queue<Workspace> idle) {
    static Pool of(LocalRank local) {
      return local.shared(
          Pool.class, () -> new Pool(local.engine().heap(), new ArrayBlockingQueue<>(KEPT)));
    }

    Workspace take() {
      Workspace kept = idle.poll();
      return kept == null ? new Workspace(this) : kept;
    }
  }

  /** Native memory that grows to what is asked of it. Other ranks of the host can reach it. */
  final class Buffer {
    private MemorySegment memory = MemorySegment.NULL;

    MemorySegment of(long bytes) {
      return at(0, bytes);
    }

    /** Room for the bytes from a place of the file on. */
    MemorySegment at(long place, long bytes) {
      if (memory.byteSize() < bytes + PAGE) {
        // Pages cost nothing until they are touched.
        long rounded = Long.highestOneBit(Math.max(1, 2 * bytes - 1));
        memory = pool.heap().allocate(rounded + PAGE, Arena.ofAuto());
      }
      return memory.asSlice((place - memory.address()) & (PAGE - 1), bytes);
    }
  }

  /** An image of a stretch of the file. */
  final Buffer window = new Buffer();

  /** This rank's own bytes, packed. */
  final Buffer stage = new Buffer();

  /** Another rank's bytes, packed. */
  final Buffer parcel = new Buffer();

  final Pieces pieces = new Pieces();
  final Coverage coverage = new Coverage();

  private final RunCopier copier = new RunCopier();
  private final List<Share> shares = new ArrayList<>();
  private final Pool pool;

  private Workspace(Pool pool) {
    this.pool = pool;
  }

  /** The share of an aggregator, from 0. */
  Share share(int aggregator) {
    while (shares.size() <= aggregator) {
      shares.add(new Share());
    }
    return shares.get(aggregator);
  }

  /** Moves some runs between an image of the file from a place on, and their packed bytes. */
  void move(Pieces runs, MemorySegment image, long place, MemorySegment packed, boolean packing) {
    copier.move(runs.words(), runs.used(), image, place, packed, packing);
  }

  @Override
  public void close() {
    shares.forEach(Share::forget);
    if (stage.memory.byteSize() + window.memory.byteSize() <= LARGEST_KEPT) {
      pool.idle().offer(this);
    }
  }
}
