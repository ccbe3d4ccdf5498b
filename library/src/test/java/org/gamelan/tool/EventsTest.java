package org.gamelan.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Message;
import org.gamelan.error.ErrorClass;
import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.gamelan.event.EventSource;
import org.gamelan.event.EventType;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.testing.Job;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;
import org.junit.jupiter.api.Test;

class EventsTest {
  private static final int NONE = Mpi.UNDEFINED;

  /** The ends of the calls that an action makes, each checked against its beginning. */
  private static List<Event.CallEnded> calls(Communicator world, Runnable action) {
    var heard = new CopyOnWriteArrayList<Event>();
    Thread caller = Thread.currentThread();
    try (var tools = Tools.open(world)) {
      tools.listen(Event.CallBegun.class, heard::add);
      tools.listen(Event.CallEnded.class, heard::add);
      tools.listen(Event.CallEnded.class, _ -> assertThat(Thread.currentThread()).isSameAs(caller));
      action.run();
    }
    var ends = new ArrayList<Event.CallEnded>();
    for (int i = 0; i < heard.size(); i += 2) {
      var begun = (Event.CallBegun) heard.get(i);
      var ended = (Event.CallEnded) heard.get(i + 1);
      assertThat(ended.call()).isEqualTo(begun.call());
      assertThat(ended.time() - begun.time()).isEqualTo(ended.nanos());
      ends.add(ended);
    }
    return ends;
  }

  private static void assertCall(
      Communicator world, Runnable action, CallKind kind, String name, int peer, long bytes) {
    List<Event.CallEnded> calls = calls(world, action);
    assertThat(calls).hasSize(1);
    Event.CallEnded call = calls.getFirst();
    assertThat(List.of(call.kind(), call.call(), call.traffic().peer(), call.traffic().bytes()))
        .isEqualTo(List.of(kind, name, peer, bytes));
  }

  @Test
  void eachBlockingMessageCallIsOneEvent() {
    Job.runOnAll(
        2,
        world -> {
          int other = 1 - world.rank();
          int any = Mpi.ANY_SOURCE;
          assertCall(
              world, () -> world.send(new int[3], other, 0), CallKind.SEND, "send", other, 12);
          assertCall(world, () -> world.probe(any, 0), CallKind.PROBE, "probe", other, 12);
          assertCall(
              world,
              () -> world.receive(new int[9], any, 0),
              CallKind.RECEIVE,
              "receive",
              other,
              12);
          assertCall(
              world,
              () -> world.sendReceive(new long[1 << 16], other, new long[1 << 16], other),
              CallKind.SEND_RECEIVE,
              "sendReceive",
              other,
              1 << 19);
          world.send(new double[2], other, 1);
          assertCall(
              world,
              () -> world.receiveObject(double[].class, any, 1),
              CallKind.RECEIVE,
              "receiveObject",
              other,
              16);
          world.send(new double[2], other, 1);
          Message claimed = world.claim(other, 1);
          assertCall(
              world, () -> claimed.receive(new double[2]), CallKind.RECEIVE, "receive", other, 16);
        });
  }

  /** A search through all communicators for each would take billions of steps. */
  @Test
  void messagesNameTheirCommunicatorAmongVeryMany() {
    Job.runOnAll(
        1,
        world -> {
          var all = new ArrayList<>(List.of(world.duplicate()));
          var names = new ArrayList<String>();
          try (var tools = Tools.open(world)) {
            tools.listen(Event.MessageSent.class, sent -> names.add(sent.traffic().communicator()));
            for (int i = 0; i < 100_000; i++) {
              Communicator newest = all.getLast();
              newest.setName("copy " + i);
              names.clear();
              newest.sendReceive(new int[1], 0, new int[1], 0);
              assertThat(names).isEqualTo(List.of("copy " + i));
              all.add(world.duplicate());
            }
          }
          all.forEach(Communicator::close);
        });
  }

  @Test
  void waitsTellWhatTheyCompleted() {
    Job.runOnAll(
        2,
        world -> {
          int other = 1 - world.rank();
          var requests = new Request[5];
          for (int tag = 0; tag < requests.length; tag++) {
            requests[tag] = world.nonblocking().receive(new byte[9], Mpi.ANY_SOURCE, tag);
            world.send(new byte[tag + 1], other, tag);
          }
          assertCall(world, requests[0]::await, CallKind.WAIT, "await", other, 1);
          assertCall(
              world,
              () -> Requests.awaitAll(requests[1], requests[2]),
              CallKind.WAIT,
              "awaitAll",
              NONE,
              5);
          assertCall(
              world, () -> Requests.awaitAny(requests[3]), CallKind.WAIT, "awaitAny", other, 4);
          assertThat(
                  calls(
                      world,
                      () -> {
                        while (requests[4].test().isEmpty()) {
                          Thread.yield();
                        }
                      }))
              .isEmpty();
        });
  }

  @Test
  void aCollectiveIsOneEventWhateverItIsMadeOf() {
    Job.runOnAll(
        3,
        world -> {
          CallKind kind = CallKind.COLLECTIVE;
          for (int round = 0; round < 3; round++) {
            assertCall(world, () -> world.broadcast(new int[5], 2), kind, "broadcast", 2, 20);
            assertCall(
                world, () -> world.allgather(new int[1], new int[3]), kind, "allgather", NONE, 12);
            assertCall(world, world::barrier, kind, "barrier", NONE, 0);
          }
          assertThat(calls(world, () -> world.split(0).close()))
              .extracting(Event.CallEnded::call)
              .containsExactly("split");
        });
  }

  @Test
  void windowsReportTheirSynchronization() {
    Job.runOnAll(
        2,
        world -> {
          int other = 1 - world.rank();
          try (var window = Window.over(world, new long[1])) {
            assertCall(world, window::lastFence, CallKind.WINDOW, "fence", NONE, 0);
            assertCall(
                world,
                () -> window.lock(LockType.SHARED, other),
                CallKind.WINDOW,
                "lock",
                other,
                0);
            assertCall(world, () -> window.flush(other), CallKind.WINDOW, "flush", other, 0);
            assertCall(world, () -> window.unlock(other), CallKind.WINDOW, "unlock", other, 0);
          }
        });
  }

  @Test
  void aCallThatFailsStillEnds() {
    Job.THREADS.run(
        1,
        world -> {
          world.send(new int[2], 0, 0);
          Runnable truncated =
              () -> assertFails(ErrorClass.TRUNCATE, () -> world.receive(new int[1], 0, 0));
          assertCall(world, truncated, CallKind.RECEIVE, "receive", 0, 4);
        });
  }

  @Test
  void everyMessageIsHeardWithItsCommunicatorAndWorldRank() {
    Job.runOnAll(
        3,
        world -> {
          try (var reversed = world.split(0, -world.rank());
              var tools = Tools.open(world)) {
            reversed.setName("reversed");
            var heard = new CopyOnWriteArrayList<Event.MessageSent>();
            Meter count = tools.meter(Counter.MESSAGES_SENT).start();
            tools.listen(Event.MessageSent.class, heard::add);
            int next = (reversed.rank() + 1) % 3;
            int[] sizes = {0, 8, 40_000, 300_000};
            for (int size : sizes) {
              Request sent = reversed.nonblocking().send(new byte[size], next, 7);
              reversed.receive(new byte[size], Mpi.ANY_SOURCE, 7);
              sent.await();
            }
            long id = reversed.allreduce(heard.getFirst().traffic().communicatorId(), Op.MAX);
            reversed.nonblocking().barrier().await();
            for (int i = 0; i < sizes.length; i++) {
              assertThat(heard.get(i).kind()).isEqualTo(CallKind.SEND);
              assertThat(heard.get(i).traffic())
                  .isEqualTo(new Event.Traffic("reversed", id, next, 2 - next, 7, sizes[i]));
            }
            assertThat(heard.getLast().kind()).isEqualTo(CallKind.COLLECTIVE);
            assertThat(heard).hasSize((int) count.read());
          }
        });
  }

  @Test
  void whatAListenerCausesIsDroppedAndCounted() {
    Job.THREADS.run(
        1,
        world -> {
          var dropped = new AtomicLong();
          try (var tools = Tools.open(world);
              var echo = tools.listen(Event.MessageSent.class, _ -> world.send(new int[1], 0, 1))) {
            echo.onDropped(dropped::addAndGet).setHints(Info.of("purpose", "echo"));
            assertThat(echo.hints().get("purpose")).contains("echo");
            for (int i = 0; i < 3; i++) {
              world.send(new int[1], 0, 0);
              world.receive(new int[1], 0, 0);
              world.receive(new int[1], 0, 1);
            }
          }
          assertThat(dropped).hasValue(3);
        });
  }

  @Test
  void aListenerThatThrowsSpoilsNoCall() {
    Job.THREADS.run(
        2,
        world -> {
          var tools = Tools.open(world);
          var heard = new AtomicInteger();
          tools.listen(
              Event.class,
              _ -> {
                throw new IllegalStateException("number " + heard.incrementAndGet());
              });
          assertThat(world.allreduce(1, Op.SUM)).isEqualTo(2);
          assertFails(ErrorClass.OTHER, tools::close, "a listener threw", "number 1");
          assertThat(heard).hasValue(1);
          assertThat(world.endpoint().engine().trace().isOn()).isFalse();
          assertFails(ErrorClass.ARG, () -> tools.listen(Event.class, _ -> {}), "closed");
        });
  }

  @Test
  void aToolCanTreatAllEventsAlike() {
    Job.THREADS.run(
        1,
        world -> {
          EventSource clock = EventSource.all().getFirst();
          long before = clock.now();
          var heard = new ArrayList<Event>();
          try (var tools = Tools.open(world)) {
            EventType.all().forEach(type -> tools.listen(type.eventClass(), heard::add));
            world.send(new int[1], 0, 4);
            Mpi.of(world).setProfilingLevel(2);
          }
          world.receive(new int[1], 0, 4);
          List<String> order =
              List.of("CALL_BEGUN", "MESSAGE_SENT", "CALL_ENDED", "PROFILING_LEVEL");
          assertThat(heard).hasSameSizeAs(order);
          for (int i = 0; i < order.size(); i++) {
            Event event = heard.get(i);
            EventType type = EventType.named(order.get(i)).orElseThrow();
            assertThat(event.elements().keySet())
                .as(type.description())
                .containsExactlyElementsOf(type.elements());
            assertThat(event.source()).isEqualTo(clock);
            assertThat(event.time() - before).isBetween(0L, 50 * clock.ticksPerSecond());
          }
          assertThat(heard.get(1).element("tag")).contains(4);
          assertThat(heard.get(3).element("level")).contains(2);
        });
  }
}
