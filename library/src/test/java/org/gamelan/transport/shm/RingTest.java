package org.gamelan.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;
import org.gamelan.transport.Processes;
import org.junit.jupiter.api.Test;

class RingTest {
  private static final int CAPACITY = 4096;

  /** The payloads are control words of the next lap: the worst that a user could send. */
  @Property(seed = "1", tries = 30)
  void actsAsAQueueWhateverThePayload(@ForAll long seed) {
    var random = new Random(seed);
    try (Arena arena = Arena.ofConfined()) {
      long ring = arena.allocate(RingLayout.footprint(CAPACITY), 64).address();
      var writer = new RingWriter(ring, CAPACITY);
      var reader = new RingReader(ring, CAPACITY);
      var model = new ArrayDeque<Long>();
      for (int step = 0; step < 3000; step++) {
        int bytes = 8 * random.nextInt(RingLayout.largestPayload(CAPACITY) / 8 + 1);
        if (random.nextBoolean() && writer.hasRoom(bytes)) {
          long decoy =
              RingLayout.control(RingLayout.stampAfter(writer.stamp()), step & 0xff, false, 0);
          for (int at = 0; at < bytes; at += 8) {
            Raw.setLong(writer.frame() + RingLayout.PAYLOAD + at, decoy);
          }
          model.add(RingLayout.control(writer.stamp(), step & 0xff, false, bytes));
          writer.publishRelease(step & 0xff, false, bytes);
        } else if (model.isEmpty()) {
          assertThat(reader.peekAcquire()).isEqualTo(RingReader.NONE);
          assertThat(writer.hasRoom(RingLayout.largestPayload(CAPACITY))).isTrue();
        } else {
          long control = model.remove();
          assertThat(reader.peekAcquire()).isEqualTo(control);
          for (int at = 0; at < RingLayout.payloadBytes(control); at += 8) {
            assertThat(RingLayout.label(Raw.getLong(reader.frame() + RingLayout.PAYLOAD + at)))
                .isEqualTo(RingLayout.label(control));
          }
          reader.consumeRelease(control);
        }
      }
    }
  }

  @Test
  void readersThatHoldEveryChunkDoNotStopAnother() {
    int ranks = 8;
    var transport = new ThreadHost(Processes.ofJob(0, ranks)).transport(0);
    var granted = new ArrayList<Long>();
    for (int rank = 1; rank < ranks; rank++) {
      Link link = transport.link(rank);
      long total = 0;
      for (int bytes = link.reserve(1 << 20); bytes > 0; bytes = link.reserve(1 << 20)) {
        link.publish(0);
        total += bytes;
      }
      granted.add(total);
    }
    assertThat(granted)
        .allMatch(bytes -> bytes > 0 && bytes <= Mailbox.CHUNKS * Mailbox.CHUNK_BYTES / 4);
  }

  @Test
  void aRankSharesAtMostFourMebibytesUpTo256Ranks() {
    for (int ranks = 1; ranks <= 256; ranks++) {
      assertThat(Mailbox.footprint(ranks)).isLessThanOrEqualTo(4 << 20);
    }
  }
}
