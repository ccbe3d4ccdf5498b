package org.gamelan.benchmarks.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.gamelan.Mpi;
import org.junit.jupiter.api.Test;

/** Each job's own check passes when MPI works, and fails when it does not. */
class JobsTest {
  private static final List<Memory> FLAT = List.of(Memory.LIBRARY, Memory.NATIVE, Memory.ARRAY);

  private static void verify(
      int ranks, Collection<String> jobs, int bytes, Memory memory, UnaryOperator<Calls> wrapper) {
    var verified = new AtomicInteger();
    Mpi.run(
        ranks,
        world -> {
          Calls calls = wrapper.apply(new ModernCalls(Mpi.of(world)));
          for (String name : jobs.stream().sorted().toList()) {
            try (Job job = Worker.create(name, new Setup(calls, bytes, memory))) {
              job.repeat(0, 3);
              job.verify(world::barrier);
              verified.incrementAndGet();
            }
          }
        });
    assertThat(verified).hasValue(ranks * jobs.size());
  }

  private static void verify(int ranks, Collection<String> jobs, int bytes, Memory memory) {
    verify(ranks, jobs, bytes, memory, UnaryOperator.identity());
  }

  @Test
  void messages() {
    verify(2, PingPongs.JOBS.keySet(), 100, Memory.NATIVE);
    verify(2, Bursts.JOBS.keySet(), 8, Memory.LIBRARY);
    verify(2, Partitions.JOBS.keySet(), 8192, Memory.ARRAY);
    verify(2, List.of("ping-pong", "column", "blocks"), 1024, Memory.ARRAY);
    verify(2, List.of("column", "blocks"), 0, Memory.ROWS);
    verify(2, List.of("structs"), 0, Memory.RECORDS);
  }

  @Test
  void collectives() {
    FLAT.forEach(memory -> verify(3, Collectives.JOBS.keySet(), 1024, memory));
    verify(2, Collectives.JOBS.keySet(), 8, Memory.LIBRARY);
    verify(2, List.of("ping-pong", "broadcast", "allreduce"), 16 << 10, Memory.ROWS);
  }

  @Test
  void exchangesAndCreations() {
    for (int ranks = 2; ranks <= 3; ranks++) {
      verify(ranks, Exchanges.JOBS.keySet(), 72, Memory.ARRAY);
      verify(ranks, Creations.JOBS.keySet(), 8, Memory.LIBRARY);
    }
    verify(2, Exchanges.JOBS.keySet(), 8, Memory.LIBRARY);
  }

  @Test
  void objects() {
    verify(2, ObjectPingPongs.JOBS.keySet(), 64, Memory.ARRAY);
  }

  @Test
  void threadsOverlapAndTheMedley() {
    verify(2, TwoThreads.JOBS.keySet(), 8, Memory.ARRAY);
    verify(2, Overlaps.JOBS.keySet(), 256 << 10, Memory.LIBRARY);
    verify(2, Medley.JOBS.keySet(), 8, Memory.ARRAY);
  }

  @Test
  void windows() {
    verify(2, Windows.JOBS.keySet(), 8, Memory.LIBRARY);
    verify(2, Windows.JOBS.keySet(), 8, Memory.NATIVE);
    verify(2, List.of("column-put"), 0, Memory.ROWS);
  }

  @Test
  void files() {
    verify(2, FileJobs.JOBS.keySet(), 256 << 10, Memory.NATIVE);
  }

  @Test
  void lostMessagesFailTheCheck() {
    UnaryOperator<Calls> lossy =
        calls ->
            (Calls)
                Proxy.newProxyInstance(
                    Calls.class.getClassLoader(),
                    new Class<?>[] {Calls.class},
                    (_, method, arguments) ->
                        List.of("send", "receive").contains(method.getName())
                            ? null
                            : method.invoke(calls, arguments));
    assertThatThrownBy(() -> verify(2, List.of("ping-pong"), 64, Memory.NATIVE, lossy))
        .hasStackTraceContaining("received wrong data");
  }
}
