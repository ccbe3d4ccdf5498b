package org.gamelan.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.SplitType;
import org.gamelan.info.Info;
import org.gamelan.messaging.Context;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Collectives of ranks on several hosts. */
class HostsTest {
  @ParameterizedTest
  @ValueSource(ints = {3, 5, 7, 12})
  void allreduceGivesTheBitsOfOneHost(int ranks) {
    List<String> results = new CopyOnWriteArrayList<>();
    for (Job job : List.of(Job.THREADS, Job.HOSTS)) {
      job.run(
          ranks,
          world -> {
            var text = new StringBuilder();
            for (int length : new int[] {50, 20_000}) {
              double[] own = new Random(world.rank()).doubles(length, -1e9, 1e9).toArray();
              var sum = new double[length];
              world.allreduce(own, sum, Op.SUM);
              text.append(Arrays.hashCode(sum)).append(' ');
            }
            results.add(text.toString());
          });
    }
    assertThat(results).hasSize(2 * ranks).containsOnly(results.getFirst());
  }

  @Test
  void onlyLeadersUseTheNetworkForShortData() {
    Job.assumeSharedMemory(true);
    List<Consumer<Communicator>> calls =
        List.of(
            Communicator::barrier,
            world -> world.broadcast(new int[3], 2),
            world -> world.reduce(new int[3], new int[3], Op.SUM, 0),
            world -> world.allreduce(new double[3], new double[3], Op.SUM),
            world -> world.gather(new int[1], new int[7], 4),
            world -> world.scatter(new int[7], new int[1], 0),
            world -> world.allgather(new int[1], new int[7]),
            world -> world.alltoall(new int[7], new int[7]),
            world -> world.nonblocking().barrier().await());
    Job.HOSTS.run(
        7,
        world -> {
          calls.forEach(call -> call.accept(world));
          boolean leads = List.of(0, 2, 4).contains(world.rank());
          assertThat(framesToOtherHosts(world.endpoint().context()) > 0).isEqualTo(leads);
        });
  }

  private static long framesToOtherHosts(Context world) {
    long frames = 0;
    for (int rank = 0; rank < world.size(); rank++) {
      if (world.peer(rank).memory() == null) {
        frames += world.peer(rank).messageFramesOut();
      }
    }
    return frames;
  }

  @Test
  void splittingByHostFindsWhoSharesMemory() {
    Job.assumeSharedMemory(true);
    Job.HOSTS.run(
        7,
        world -> {
          try (var host = world.splitType(SplitType.SHARED, 0, Info.NONE).orElseThrow()) {
            int[] expected =
                switch (world.rank()) {
                  case 2, 3 -> new int[] {2, 3};
                  case 4 -> new int[] {4};
                  default -> new int[] {0, 1, 5, 6};
                };
            assertThat(host.allgather(new int[] {world.rank()})).isEqualTo(expected);
          }
        });
  }
}
