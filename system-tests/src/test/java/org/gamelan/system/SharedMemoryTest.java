package org.gamelan.system;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.LongFunction;
import org.gamelan.Mpi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages between real processes. */
class SharedMemoryTest {
  /** Passes a token round. Rank 0 prints it, and the sizes of all ranks' shared memory. */
  static final class Ring {
    public static void main(String[] arguments) throws IOException {
      try (var mpi = Mpi.start()) {
        var world = mpi.world();
        long[] token = new long[20_000];
        if (world.rank() > 0) {
          world.receive(token, world.rank() - 1, 0);
        }
        token[token.length - 1] += world.rank();
        world.send(token, (world.rank() + 1) % world.size(), 0);
        if (world.rank() == 0) {
          world.receive(token, world.size() - 1, 0);
          System.out.println(token[token.length - 1]);
          for (String mapping : Files.readAllLines(Path.of("/proc/self/maps"))) {
            if (mapping.contains("memfd:gamelan")) {
              String[] ends = mapping.split("[- ]", 3);
              System.out.println(Long.parseLong(ends[1], 16) - Long.parseLong(ends[0], 16));
            }
          }
        }
      }
    }

    private Ring() {}
  }

  /** Shifts long messages between every two kinds of native memory, and counts the right ones. */
  static final class Shift {
    public static void main(String[] arguments) {
      try (var mpi = Mpi.start();
          var confined = Arena.ofConfined()) {
        var world = mpi.world();
        int left = (world.rank() + world.size() - 1) % world.size();
        List<LongFunction<MemorySegment>> kinds =
            List.of(
                mpi::allocate, n -> confined.allocate(n, 8), n -> Arena.ofAuto().allocate(n, 8));
        int right = 0;
        for (var from : kinds) {
          for (var to : kinds) {
            long bytes = (5 << 20) + 8L * right;
            MemorySegment incoming = to.apply(bytes);
            MemorySegment outgoing = fill(from.apply(bytes), world.rank());
            world.sendReceive(outgoing, (world.rank() + 1) % world.size(), incoming, left);
            right += incoming.mismatch(fill(outgoing, left)) < 0 ? 1 : 0;
          }
        }
        System.out.println(right);
      }
    }

    private static MemorySegment fill(MemorySegment memory, int rank) {
      for (long at = 0; at < memory.byteSize(); at += 1024) {
        memory.set(JAVA_LONG, at, 7 * at + rank);
      }
      return memory;
    }

    private Shift() {}
  }

  @Test
  @Timeout(120)
  @DisabledIfEnvironmentVariable(named = "GAMELAN_TRANSPORT", matches = "tcp")
  void sixtyFourRanksFinishARingInFourMebibytesEach() {
    List<String> lines =
        Command.ranks(64, Ring.class).limit(Duration.ofSeconds(110)).run().succeeded().lines();
    assertThat(lines.getFirst()).isEqualTo(Integer.toString(63 * 64 / 2));
    assertThat(lines.subList(1, lines.size()))
        .hasSize(64)
        .allMatch(bytes -> Long.parseLong(bytes) <= 4 << 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void longMessagesArriveWithAndWithoutTheKernelsHelp(String crossMemory) {
    assertThat(
            Command.ranks(2, Shift.class)
                .env("GAMELAN_CROSS_MEMORY", crossMemory)
                .run()
                .succeeded()
                .lines())
        .containsExactly("9", "9");
  }
}
