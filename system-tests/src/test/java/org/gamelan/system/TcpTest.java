package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.gamelan.Mpi;
import org.gamelan.reduction.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sockets of real jobs, as the system sees them. */
class TcpTest {
  private static final String LISTENING = "0A";
  private static final String ESTABLISHED = "01";

  /** Says its process id, and adds up once rank 0 has read a line. */
  static final class Waiter {
    private Waiter() {}

    static void main() {
      try (var mpi = Mpi.start()) {
        IO.println("process " + ProcessHandle.current().pid());
        if (mpi.world().rank() == 0) {
          IO.readln();
        }
        IO.println("sum " + mpi.world().allreduce(1, Op.SUM));
      }
    }
  }

  /** A ring of threads. Rank 0 waits long enough to ask all others whether they are stuck. */
  static final class Ring {
    static final int RANKS = 64;

    private Ring() {}

    static void main() {
      Mpi.run(
          RANKS,
          world -> {
            int next = (world.rank() + 1) % RANKS;
            int previous = (world.rank() + RANKS - 1) % RANKS;
            world.sendReceive(new int[1], next, new int[1], previous);
            if (world.rank() == 1) {
              IO.println("process " + ProcessHandle.current().pid());
              IO.readln();
            } else {
              world.receive(new int[1], previous);
            }
            if (world.rank() != 0) {
              world.send(new int[1], next);
            }
          });
    }
  }

  /** Rank 1 has finalized before rank 0 first sends to it. */
  static final class Late {
    private Late() {}

    static void main(String[] arguments) throws InterruptedException {
      try (var mpi = Mpi.start()) {
        if (mpi.world().rank() == 0) {
          Thread.sleep(500);
          mpi.world().send(new byte[Integer.parseInt(arguments[0])], 1);
        }
      }
    }
  }

  /** The local addresses of a process's TCP sockets in that state. */
  private static List<InetSocketAddress> sockets(long pid, String state) {
    var addresses = new ArrayList<InetSocketAddress>();
    try {
      Set<String> own = descriptors(pid);
      for (String table : List.of("tcp", "tcp6")) {
        Path file = Path.of("/proc/" + pid + "/net/" + table);
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
          String[] fields = line.strip().split("\\s+", -1);
          if (fields[3].equals(state) && own.contains("socket:[" + fields[9] + "]")) {
            addresses.add(address(fields[1].split(":", -1)));
          }
        }
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return addresses;
  }

  private static Set<String> descriptors(long pid) throws IOException {
    var targets = new HashSet<String>();
    try (Stream<Path> all = Files.list(Path.of("/proc/" + pid + "/fd"))) {
      for (Path descriptor : all.toList()) {
        try {
          targets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (IOException closedMeanwhile) {
          // It no longer counts.
        }
      }
    }
    return targets;
  }

  private static InetSocketAddress address(String[] hostAndPort) throws IOException {
    ByteBuffer words = ByteBuffer.wrap(HexFormat.of().parseHex(hostAndPort[0]));
    ByteBuffer bytes = ByteBuffer.allocate(words.capacity()).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(words.asIntBuffer());
    return new InetSocketAddress(
        InetAddress.getByAddress(bytes.array()), Integer.parseInt(hostAndPort[1], 16));
  }

  private static List<Long> processes(Running job, int count) {
    return job.awaitOutput(text -> text.endsWith("\n") && text.lines().count() == count)
        .lines()
        .map(line -> Long.valueOf(line.substring("process ".length())))
        .toList();
  }

  private static Command overTcp(int ranks, Class<?> main) {
    return Command.ranks(ranks, main).env("GAMELAN_TRANSPORT", "tcp");
  }

  @Test
  void aJobOnOneHostListensNowhere() throws IOException {
    try (var job = Command.ranks(2, Waiter.class).env("GAMELAN_TRANSPORT", "auto").start()) {
      assertThat(processes(job, 2)).allMatch(pid -> sockets(pid, LISTENING).isEmpty());
      job.type("\n");
      job.finish().succeeded();
    }
  }

  @ParameterizedTest
  @CsvSource({"'', 127.0.0.1", "::1/128, ::1"})
  void junkOnTheRanksPortsChangesNothing(String interfaces, String literal) throws IOException {
    InetAddress loopback = InetAddress.ofLiteral(literal);
    assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "this system lacks " + literal);
    var strangers = new ArrayList<Socket>();
    Command command = overTcp(3, Waiter.class).env("GAMELAN_INTERFACES", interfaces);
    try (var job = command.env("GAMELAN_PORTS", "21000-21999").start()) {
      for (long pid : processes(job, 3)) {
        List<InetSocketAddress> ports = sockets(pid, LISTENING);
        assertThat(ports).extracting(InetSocketAddress::getAddress).containsExactly(loopback);
        assertThat(ports.getFirst().getPort()).isBetween(21000, 21999);
        for (int bytes : new int[] {0, 5, 57, 4000}) {
          strangers.add(new Socket(loopback, ports.getFirst().getPort()));
          var junk = new byte[bytes];
          new Random(bytes).nextBytes(junk);
          strangers.getLast().getOutputStream().write(junk);
        }
      }
      job.type("\n");
      assertThat(job.finish().succeeded().lines()).filteredOn("sum 3"::equals).hasSize(3);
    } finally {
      for (Socket stranger : strangers) {
        stranger.close();
      }
    }
  }

  /**
   * Each rank has one end of two for messages, and of the two with which ranks watch each other.
   */
  @Test
  void aRingHoldsOnlyTheConnectionsThatItUses() throws Exception {
    try (var job = overTcp(1, Ring.class).env("GAMELAN_STALL_SECONDS", "0.2").start()) {
      long pid = processes(job, 1).getFirst();
      Thread.sleep(2000);
      job.await("four for each rank", () -> sockets(pid, ESTABLISHED).size() == 4 * Ring.RANKS);
      job.type("\n");
      job.finish().succeeded();
    }
  }

  @Test
  void aSendToARankThatHasGoneIsExplained() {
    overTcp(2, Late.class).with(1 << 20).run().failed(1, "rank 1", "finalized");
    Result warned = overTcp(3, Late.class).with(8).run();
    assertThat(warned.status()).isZero();
    assertThat(warned.err()).contains("rank 1", "never received");
  }

  @Test
  void aBadSettingEndsTheJobAtItsStart() {
    overTcp(2, Waiter.class).env("GAMELAN_PORTS", "80").run().failed(1, "GAMELAN_PORTS", "50000-");
  }
}
