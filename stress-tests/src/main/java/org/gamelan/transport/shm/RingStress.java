package org.gamelan.transport.shm;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.os.Raw;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** A ring's writer against its reader. */
public final class RingStress {
  private static final int CAPACITY = 512;

  /** Enough to reach into a second cache line. */
  private static final int PAYLOAD = 64;

  private RingStress() {}

  /** Both ends of a ring, with its baton and room for a chunk's first word. */
  static final class Ring {
    private final MemorySegment memory =
        Arena.ofAuto().allocate(RingLayout.footprint(CAPACITY) + Long.BYTES, Raw.CACHE_LINE);
    final long chunk = memory.address() + RingLayout.footprint(CAPACITY);
    final RingWriter writer = new RingWriter(memory.address(), CAPACITY);
    final RingReader reader = new RingReader(memory.address(), CAPACITY);
    final Baton writersBaton = new Baton(memory.address() + RingLayout.BATON, true);
    final Baton readersBaton = new Baton(memory.address() + RingLayout.BATON, false);

    void write(long value) {
      Raw.setLong(writer.frame() + RingLayout.HEADER, value);
      Raw.setLong(writer.frame() + RingLayout.PAYLOAD + PAYLOAD - Long.BYTES, value);
      writer.publishRelease(0, false, PAYLOAD);
    }

    /** The first and the last word of the next frame, if there is one. */
    void read(JJ_Result seen) {
      long control = reader.peekAcquire();
      if (control != RingReader.NONE) {
        seen.r1 = Raw.getLong(reader.frame() + RingLayout.HEADER);
        seen.r2 = Raw.getLong(reader.frame() + RingLayout.PAYLOAD + PAYLOAD - Long.BYTES);
        reader.consumeRelease(control);
      }
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "not published yet")
  @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "the whole frame")
  @Outcome(expect = FORBIDDEN, desc = "part of a frame")
  @State
  public static class FrameArrivesWhole {
    private final Ring ring = new Ring();

    @Actor
    public void writer() {
      ring.write(1);
    }

    @Actor
    public void reader(JJ_Result seen) {
      ring.read(seen);
    }
  }

  @JCStressTest
  @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "the frame as it was written")
  @Outcome(expect = FORBIDDEN, desc = "overwritten while it was read")
  @State
  public static class FullRingIsNotOverwritten {
    private final Ring ring = new Ring();

    public FullRingIsNotOverwritten() {
      while (ring.writer.hasRoom(PAYLOAD)) {
        ring.write(1);
      }
    }

    @Actor
    public void writer() {
      if (ring.writer.hasRoom(PAYLOAD)) {
        ring.write(2);
      }
    }

    @Actor
    public void reader(JJ_Result seen) {
      ring.read(seen);
    }
  }

  @JCStressTest
  @Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "nothing yet")
  @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "only the baton's frame so far")
  @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "both, so the baton's is taken first")
  @Outcome(expect = FORBIDDEN, desc = "the later frame overtook, or the baton's is incomplete")
  @State
  public static class BatonIsNotOvertaken {
    private final Ring ring = new Ring();

    @Actor
    public void writer() {
      Raw.setLong(ring.writersBaton.frame() + RingLayout.PAYLOAD, 1);
      ring.writersBaton.publishRelease(0, false, Long.BYTES, ring.writer.position());
      ring.write(2);
    }

    @Actor
    public void reader(JJ_Result seen) {
      seen.r1 = ring.reader.peekAcquire() == RingReader.NONE ? 0 : 1;
      if (ring.readersBaton.peekAcquire(ring.reader.position()) != RingReader.NONE) {
        seen.r2 = Raw.getLong(ring.readersBaton.frame() + RingLayout.PAYLOAD) == 1 ? 1 : -1;
      }
    }
  }

  @JCStressTest
  @Outcome(id = "0, -1", expect = ACCEPTABLE, desc = "the reader still has the chunk")
  @Outcome(id = "0, 7", expect = ACCEPTABLE, desc = "reused after it was read")
  @Outcome(expect = FORBIDDEN, desc = "reused too early, or the wrong chunk")
  @State
  public static class ChunkIsReusedOnlyOnceRead {
    private final Ring ring = new Ring();

    @Actor
    public void writer(JJ_Result seen) {
      seen.r2 = ring.writer.exchangedChunkAcquire(0);
      if (seen.r2 != ChunkPool.NONE) {
        Raw.setLong(ring.chunk, 1);
      }
    }

    @Actor
    public void reader(JJ_Result seen) {
      seen.r1 = Raw.getLong(ring.chunk);
      ring.reader.giveChunkRelease(7);
    }
  }
}
