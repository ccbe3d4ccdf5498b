package org.gamelan.file.core;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Task;

/**
 * Carries out non-blocking calls one after another, on a thread that ends when it has had no work
 * for a moment. The search for deadlocks takes that thread for one of the program's: at work it
 * keeps the rank busy, and in a collective it waits as any other does.
 */
final class Lane {
  private static final long LINGER_MILLIS = 100;

  private final Engine engine;
  private final AtomicInteger pending = new AtomicInteger();
  private final ThreadPoolExecutor worker;

  Lane(Engine engine) {
    this.engine = engine;
    worker =
        new ThreadPoolExecutor(
            1,
            1,
            LINGER_MILLIS,
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("file-worker").factory());
    worker.allowCoreThreadTimeOut(true);
  }

  /** The work must not throw. */
  void add(Runnable work) {
    pending.incrementAndGet();
    worker.execute(
        () -> {
          work.run();
          pending.decrementAndGet();
          engine.advanceTasks();
        });
  }

  void awaitIdle() {
    if (pending.get() > 0) {
      engine.run(
          new Task() {
            @Override
            protected Step advance() {
              return pending.get() == 0 ? Step.FINISHED : Step.STUCK;
            }
          });
    }
  }

  void close() {
    worker.shutdown();
  }
}
