package org.gamelan.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.event.EventType;
import org.gamelan.request.SendMode;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.gamelan.testing.Pages;
import org.junit.jupiter.api.Test;

class CountersTest {
  private static void sendToSelf(Communicator world, int bytes) {
    world.send(new byte[bytes], 0, 0);
    world.receive(new byte[bytes], 0, 0);
  }

  @Test
  void aMeterAddsUpWhileItRunsAndLeavesOthersAlone() {
    Job.runOnAll(
        1,
        world -> {
          for (Counter counter :
              List.of(Counter.MESSAGES_SENT, Counter.MESSAGES_RECEIVED, Counter.BYTES_SENT)) {
            long each = counter == Counter.BYTES_SENT ? 10 : 1;
            try (var tools = Tools.open(world);
                var steady = tools.meter(counter).start()) {
              Meter meter = tools.meter(counter);
              sendToSelf(world, 10);
              assertThat(meter.start().start().read()).isZero();
              sendToSelf(world, 10);
              meter.stop();
              sendToSelf(world, 10);
              meter.start();
              sendToSelf(world, 10);
              assertThat(meter.readAndReset()).isEqualTo(2 * each);
              assertThat(meter.read()).isZero();
              meter.set(100);
              sendToSelf(world, 10);
              assertThat(meter.read()).isEqualTo(100 + each);
              meter.reset();
              assertThat(meter.read()).isZero();
              meter.close();
              assertFails(ErrorClass.ARG, meter::read, "meter has been closed");
              assertThat(steady.read()).isEqualTo(5 * each);
            }
          }
        });
  }

  @Test
  void callsAreCountedAndTimed() {
    Job.THREADS.run(
        1,
        world -> {
          try (var tools = Tools.open(world)) {
            Meter calls = tools.meter(Counter.BLOCKING_CALLS).start();
            Meter collectives = tools.meter(Counter.COLLECTIVE_CALLS).start();
            Meter time = tools.meter(Counter.NANOS_IN_CALLS).start();
            Meter collectiveTime = tools.meter(Counter.NANOS_IN_COLLECTIVES).start();
            world.barrier();
            sendToSelf(world, 1);
            assertThat(List.of(calls.read(), collectives.read())).containsExactly(3L, 1L);
            assertThat(collectiveTime.read()).isStrictlyBetween(0L, time.read());
          }
        });
  }

  @Test
  void levelsShowTheQueues() {
    Job.runOnAll(
        1,
        world -> {
          try (var tools = Tools.open(world)) {
            List<Meter> meters =
                Counter.all().stream()
                    .filter(each -> each.kind() == Counter.Kind.LEVEL)
                    .map(tools::meter)
                    .toList();
            try (var pending = world.requests()) {
              pending.receive(new int[1], 0, 1);
              world.send(new int[2], 0, 2);
              pending.send(new int[3], 0, 3, SendMode.SYNCHRONOUS);
              world.probe(0, 3);
              assertThat(meters).extracting(Meter::read).containsExactly(2L, 20L, 1L, 1L);
              world.send(new int[1], 0, 1);
              world.receive(new int[2], 0, 2);
              world.receive(new int[3], 0, 3);
            }
            assertThat(meters).extracting(Meter::read).containsOnly(0L);
            assertFails(ErrorClass.UNSUPPORTED_OPERATION, meters.getFirst()::reset, "is a level");
          }
        });
  }

  @Test
  void theCategoriesHoldEverythingOnce() {
    List<Category> parts = Category.named("ALL").orElseThrow().categories();
    assertThat(parts).hasSize(Category.all().size() - 1);
    assertThat(parts)
        .flatExtracting(Category::settings)
        .containsExactlyInAnyOrderElementsOf(Setting.all());
    assertThat(parts)
        .flatExtracting(Category::counters)
        .containsExactlyInAnyOrderElementsOf(Counter.all());
    assertThat(parts)
        .flatExtracting(Category::events)
        .containsExactlyInAnyOrderElementsOf(EventType.all());
    assertThat(Category.COLLECTIVES.counters())
        .contains(Counter.named("COLLECTIVE_CALLS").orElseThrow());
    assertThat(Category.DIAGNOSIS.description()).contains("mistakes");
  }

  @Test
  void theManualsTableComesFromTheCounters() throws IOException {
    var table = new StringBuilder("| Counter | Kind | Meaning |\n|---|---|---|\n");
    for (Counter counter : Counter.all()) {
      String kind = counter.kind().name().toLowerCase(Locale.ROOT);
      table.append("| `%s` | %s | %s |\n".formatted(counter, kind, counter.description()));
    }
    Pages.assertGenerated("tools.md", table.toString());
  }
}
