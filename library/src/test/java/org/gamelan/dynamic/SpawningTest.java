package org.gamelan.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.gamelan.Mpi;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.Port;
import org.gamelan.communicator.Spawn;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parents' side, with children that are threads. Real processes are in the system tests. */
class SpawningTest {
  @Test
  void theRootsRequestStartsOneJob() {
    var requests = new CopyOnWriteArrayList<SpawnRequest>();
    var jobs = new CopyOnWriteArrayList<CompletableFuture<Void>>();
    Spawner threads =
        request -> {
          requests.add(SpawnRequest.decode(request.encode()));
          int ranks = request.parts().stream().mapToInt(SpawnRequest.Part::ranks).sum();
          jobs.add(
              Jobs.start(
                  Job.THREADS,
                  ranks,
                  world -> Port.connect(world, request.port(), 0).disconnect()));
          return new Spawner.Brood() {};
        };
    Job.THREADS.run(
        3,
        world -> {
          world.endpoint().local().provide(Spawner.class, threads);
          assertThat(Mpi.of(world).parent()).isEmpty();
          var programs =
              List.of(
                  Spawn.of(2, "A", "", "x y").with("wdir", "/w"),
                  Spawn.of(9, "B").with("soft", "1:3").with("env", "K=a=b"));
          Intercommunicator children = world.spawn(2, world.rank() == 2 ? programs : List.of());
          assertThat(children.remoteSize()).isEqualTo(5);
          children.disconnect();
          world.spawn(1, "C").disconnect();
          world.spawn(1, SpawningTest.class).disconnect();
        });
    jobs.forEach(Jobs::await);
    assertThat(requests).hasSize(3);
    List<SpawnRequest.Part> parts = requests.getFirst().parts();
    assertThat(parts.get(0).words()).containsExactly("A", "", "x y");
    assertThat(parts.get(0).directory()).isEqualTo("/w");
    assertThat(parts.get(1).environment())
        .containsEntry("K", "a=b")
        .containsEntry(Spawner.PROGRAM_VARIABLE, "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "8 0:8 8",
        "8 1,2,4,16 4",
        "9 2:20:3 8",
        "9 20:2:-4 8",
        "5 -3:2 2",
        "3 4:9 0",
        "9 2:9:4 6"
      })
  void softPicksTheMostThatItAllows(int most, String soft, int expected) {
    assertThat(Spawn.of(most, "A").with("soft", soft).ranks()).isEqualTo(expected);
  }

  @Test
  void everyParentHearsWhatIsWrong() {
    Job.SHARED_MEMORY.run(
        3,
        world -> {
          assertFails(ErrorClass.SPAWN, () -> world.spawn(1, "A"), "launcher cannot spawn");
          assertFails(ErrorClass.SPAWN, () -> world.spawn(0, "A"), "no rank would start");
          assertFails(ErrorClass.ARG, () -> world.spawn(-1, "A"), "-1 ranks");
          assertFails(ErrorClass.ARG, () -> world.spawn(1, "A", "\0"), "NUL");
          assertFails(ErrorClass.ROOT, () -> world.spawn(3, List.of()));
          for (String key : List.of("soft", "env", "appnum", "timeout")) {
            assertFails(
                ErrorClass.INFO_VALUE, () -> world.spawn(Spawn.of(1, "A").with(key, "3:1")), key);
          }
        });
  }

  @Test
  void withoutTheLaunchersJarTheErrorSaysWhatToAdd() {
    Mpi.run(
        2, world -> assertFails(ErrorClass.SPAWN, () -> world.spawn(1, "A"), "gamelan-launcher"));
  }
}
