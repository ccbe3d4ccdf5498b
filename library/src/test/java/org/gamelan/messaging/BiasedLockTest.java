package org.gamelan.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class BiasedLockTest {
  private int turns;

  /** A holder may block for a moment, as on a monitor of the network's. */
  @Test
  void virtualThreadsThatWaitLetTheHolderRun() throws InterruptedException {
    var lock = new BiasedLock(1000);
    var threads = new ArrayList<Thread>();
    int count = 8 * Runtime.getRuntime().availableProcessors();
    for (int i = 0; i < count; i++) {
      threads.add(
          Thread.startVirtualThread(
              () -> {
                lock.lock();
                LockSupport.parkNanos(2_000_000);
                turns++;
                lock.unlock();
              }));
    }
    for (Thread thread : threads) {
      assertThat(thread.join(Duration.ofSeconds(20))).isTrue();
    }
    assertThat(turns).isEqualTo(count);
  }
}
