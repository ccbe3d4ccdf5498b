package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.IntegerValue;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.EventRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.gamelan.Mpi;
import org.gamelan.reduction.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real debugger attaches to a rank. */
class DebugTest {
  private static final Pattern NOTE =
      Pattern.compile("rank 1 on \\S+ waits for a debugger at 127.0.0.1:(\\d+)\\.\n");

  /** Rank 0 waits for rank 1's share; with an argument, for a message that never comes too. */
  static final class Program {
    private Program() {}

    static int share(int amount) {
      return amount;
    }

    static void main(String[] arguments) {
      Mpi.run(
          world -> {
            world.reduce(share(world.rank()), Op.SUM, 0).ifPresent(IO::println);
            if (arguments.length > 0) {
              world.receive(new int[1], 1 - world.rank());
            }
          });
    }
  }

  private static Command debugged(Object... words) {
    return Command.mpiexec("-n", 2, "--debug", 1, "--debug-port", 0)
        .with(words)
        .env("GAMELAN_STALL_SECONDS", "0.05");
  }

  private static int portOf(Running job) {
    job.await("the port", () -> NOTE.matcher(job.errors()).find());
    return Integer.parseInt(
        NOTE.matcher(job.errors()).results().findFirst().orElseThrow().group(1));
  }

  private static VirtualMachine attach(Running job) {
    int port = portOf(job);
    var attached = new AtomicReference<VirtualMachine>();
    job.await(
        "the rank to listen",
        () -> tryAttach(port).map(vm -> attached.compareAndSet(null, vm)).isPresent());
    return attached.get();
  }

  private static Optional<VirtualMachine> tryAttach(int port) {
    var connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.transport().name().equals("dt_socket"))
            .findAny()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(Integer.toString(port));
    try {
      return Optional.of(connector.attach(arguments));
    } catch (IOException | IllegalConnectorArgumentsException e) {
      return Optional.empty();
    }
  }

  private static BreakpointEvent runToShare(VirtualMachine rank, int policy) throws Exception {
    var loading = rank.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(Program.class.getName());
    loading.enable();
    while (true) {
      EventSet events = rank.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof BreakpointEvent stop) {
          return stop;
        } else if (event instanceof ClassPrepareEvent loaded) {
          var line = loaded.referenceType().methodsByName("share").getFirst().location();
          var breakpoint = rank.eventRequestManager().createBreakpointRequest(line);
          breakpoint.setSuspendPolicy(policy);
          breakpoint.enable();
        }
      }
      events.resume();
    }
  }

  /** Attaches, stops in the program once, and leaves. */
  static void letGo(Running job) throws Exception {
    VirtualMachine rank = attach(job);
    runToShare(rank, EventRequest.SUSPEND_ALL);
    rank.dispose();
  }

  /** The local addresses of this host's listening sockets on that port, in hexadecimal. */
  private static List<String> listeners(int port) {
    return Pattern.compile("(\\w+):%04X \\w+:0000 0A".formatted(port))
        .matcher(Command.of("cat", "/proc/net/tcp", "/proc/net/tcp6").run().out())
        .results()
        .map(socket -> socket.group(1))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"auto, false", "tcp, true"})
  void rankAtBreakpointIsNoDeadlockAndNoTimeOut(String transport, boolean stopsAllThreads)
      throws Exception {
    Command command =
        debugged("--timeout", 0.5, Program.class.getName())
            .env("GAMELAN_TRANSPORT", transport)
            .env("GAMELAN_INTERFACES", "lo")
            .env("GAMELAN_HOST_TIMEOUT", 1);
    try (var job = command.start()) {
      VirtualMachine rank = attach(job);
      BreakpointEvent stop =
          runToShare(
              rank, stopsAllThreads ? EventRequest.SUSPEND_ALL : EventRequest.SUSPEND_EVENT_THREAD);
      var frame = stop.thread().frame(0);
      var amount = frame.visibleVariableByName("amount");
      assertThat(((IntegerValue) frame.getValue(amount)).value()).isOne();
      frame.setValue(amount, rank.mirrorOf(42));
      Thread.sleep(1500); // Past the time-outs, and past the warning of a long stall.
      rank.dispose();
      Result result = job.finish().failed(0, "--timeout has no effect");
      assertThat(result.lines()).containsExactly("42");
      assertThat(result.err()).hasLineCount(2);
    }
  }

  @Test
  void rankBehindScriptListensOnLoopbackAloneAndRealDeadlockIsStillFound() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    String script =
        "exec \"$0\" --enable-native-access=ALL-UNNAMED -cp \"$(\"$GAMELAN\" classpath):$CLASSPATH\" \"$@\"";
    try (var job =
        debugged("sh", "-c", script, java)
            .env("GAMELAN", Command.ROOT.resolve("bin/gamelan"))
            .with(Program.class.getName(), "stuck")
            .start()) {
      int port = portOf(job);
      job.await("the rank to listen", () -> !listeners(port).isEmpty());
      assertThat(listeners(port)).singleElement().asString().endsWith("0100007F");
      letGo(job);
      job.finish().failed(1, "Deadlock");
    }
  }

  @Test
  void wrongRankOrPortIsRefused() throws IOException {
    Command.mpiexec("-n", 2, "--debug", "0,2", "true").run().failed(2, "ranks are 0 to 1");
    debugged("--debug-port", 70000, "true").run().failed(2, "Give 1 to 65535");
    try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      debugged("--debug-port", taken.getLocalPort(), "true").run().failed(1, "Choose another");
    }
  }

  @Test
  void ownCommandsInScriptKeepTheUsersOptionsAndWaitForNoDebugger() {
    Command job = debugged(Command.ROOT.resolve("bin/gamelan"), "classpath");
    Result result = job.env("JDK_JAVA_OPTIONS", "-Dmine=1").run().failed(0);
    assertThat(result.lines()).hasSize(2);
    assertThat(result.err().lines().filter(line -> line.contains("-Dmine=1"))).hasSize(3);
  }
}
