package org.gamelan.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.gamelan.PredefinedAttributes;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.MpiException;
import org.gamelan.group.Group;
import org.gamelan.group.Similarity;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CreationTest {
  /** Asks the members over the communicator itself, so that it is seen to work. */
  static int[] worldRanks(Communicator communicator) {
    return communicator.allgather(Mpi.of(communicator).world().rank());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 7})
  void splitOrdersByKeyAndThenByOldRank(int ranks) {
    Job.runOnAll(
        ranks,
        world -> {
          var random = new Random(1);
          int me = world.rank();
          for (int round = 0; round < 20; round++) {
            int[] colors = random.ints(ranks, -1, 3).toArray();
            int[] keys = random.ints(ranks, -2, 2).map(key -> key * (1 << 30)).toArray();
            int[] model =
                IntStream.range(0, ranks)
                    .filter(rank -> colors[rank] == colors[me])
                    .boxed()
                    .sorted(Comparator.comparingInt(rank -> keys[rank]))
                    .mapToInt(rank -> rank)
                    .toArray();
            Optional<Communicator> part = world.splitIf(colors[me] >= 0, colors[me], keys[me]);
            assertThat(part.isPresent()).isEqualTo(colors[me] >= 0);
            if (part.isPresent()) {
              assertThat(worldRanks(part.get())).isEqualTo(model);
              assertThat(model[part.get().rank()]).isEqualTo(me);
            }
          }
        });
  }

  @Test
  void eachCommunicatorHasItsOwnMessages() {
    Job.runOnAll(
        3,
        world -> {
          Communicator copy = world.duplicate();
          List<Communicator> all =
              List.of(
                  world,
                  copy,
                  world.duplicate(),
                  copy.duplicate(),
                  world.split(0),
                  world.create(world.group()).orElseThrow(),
                  world.createGroup(world.group(), 0).orElseThrow(),
                  world.createGroup(world.group(), 0).orElseThrow(),
                  world.nonblocking().duplicate().value());
          for (int i = 0; i < all.size(); i++) {
            all.get(i).send(i, (world.rank() + 1) % 3, 0);
          }
          for (int i = all.size() - 1; i >= 0; i--) {
            assertThat(all.get(i).receiveObject(int.class, Mpi.ANY_SOURCE, Mpi.ANY_TAG))
                .isEqualTo(i);
          }
        });
  }

  @Test
  void createTakesDisjointGroupsInAnyOrder() {
    Job.runOnAll(
        7,
        world -> {
          int[] members = world.rank() % 2 == 0 ? new int[] {4, 0, 2} : new int[] {5, 3, 1};
          Optional<Communicator> made = world.create(world.group().include(members));
          assertThat(made.map(CreationTest::worldRanks).orElse(null))
              .isEqualTo(world.rank() == 6 ? null : members);
          assertThat(world.create(Group.EMPTY)).isEmpty();
        });
  }

  @Test
  void membersThatGiveDifferentGroupsAreTold() {
    Job.runOnAll(
        2,
        world -> {
          Group own = world.group().include(world.rank(), 1 - world.rank());
          assertFails(ErrorClass.GROUP, () -> world.create(own), "in create", "same order");
          assertFails(
              ErrorClass.GROUP, () -> Mpi.of(world).self().create(own), "rank 1 of the group");
          assertFails(ErrorClass.ARG, () -> world.split(-1), "in split", "-1");
          assertFails(ErrorClass.TAG, () -> world.createGroup(own, -5), "-5");
        });
  }

  @Test
  void aRankInAnotherCallIsNoticed() {
    Job.runOnAll(
        2,
        world -> {
          if (world.rank() == 0) {
            assertFails(ErrorClass.NOT_SAME, world::duplicate, "in duplicate");
          } else {
            assertFails(ErrorClass.NOT_SAME, () -> world.split(0), "a step of split");
          }
        });
  }

  @Test
  void createGroupNeedsOnlyItsMembers() {
    Job.runOnAll(
        7,
        world -> {
          int[] members = {6, 1, 4, 2, 3};
          if (world.rank() != 0) {
            var made = world.createGroup(world.group().include(members), 3);
            assertThat(made.map(CreationTest::worldRanks).orElse(null))
                .isEqualTo(world.rank() == 5 ? null : members);
          }
        });
  }

  @Test
  void threadsCreateAtOnceFromTheirOwnParentsOrWithTheirOwnTags() {
    Job.runOnAll(
        3,
        world -> {
          var tasks = new ArrayList<Callable<Void>>();
          for (int i = 0; i < 3; i++) {
            int tag = i;
            Communicator parent = world.duplicate();
            tasks.add(
                () -> {
                  for (int round = 0; round < 30; round++) {
                    try (var copy = parent.duplicate();
                        var tagged = world.createGroup(world.group(), tag).orElseThrow()) {
                      assertThat(copy.allgather(tag)).containsOnly(tag);
                      assertThat(tagged.allgather(tag)).containsOnly(tag);
                    }
                  }
                  return null;
                });
          }
          try (var pool = Executors.newFixedThreadPool(tasks.size())) {
            for (var done : pool.invokeAll(tasks)) {
              done.get();
            }
          }
        });
  }

  @Test
  void nonblockingDuplicateDoesNotBlockAndCopiesAttributesWhenCalled() {
    Job.runOnAll(
        3,
        world -> {
          AttributeKey<String> key = AttributeKey.inherited();
          world.attributes().set(key, "before");
          if (world.rank() > 0) {
            world.receive(null, world.rank() - 1, 0);
          }
          var first = world.nonblocking().duplicate();
          world.attributes().set(key, "after");
          var second = world.nonblocking().duplicate(Info.of("a", "b"));
          world.send(null, world.rank() < 2 ? world.rank() + 1 : Mpi.PROC_NULL, 0);
          assertThat(second.value().attributes().get(key)).hasValue("after");
          assertThat(second.value().hints().get("a")).hasValue("b");
          assertThat(first.value().attributes().get(key)).hasValue("before");
          assertThat(worldRanks(first.value())).containsExactly(0, 1, 2);
        });
  }

  @Test
  void aDuplicateKeepsTheHandlerButNotNameOrHints() {
    Job.THREADS.run(
        1,
        world -> {
          var seen = new ArrayList<MpiException>();
          ErrorHandler handler = (_, error) -> seen.add(error);
          world.setErrorHandler(handler);
          world.setHints(Info.of("mpi_assert_no_any_tag", "true"));
          Communicator copy = world.duplicate();
          assertThat(copy.errorHandler()).isSameAs(handler);
          assertThat(world.split(0).errorHandler()).isSameAs(handler);
          assertThat(copy.name()).isEmpty();
          assertThat(copy.hints().size()).isZero();
          assertThat(world.hints().get("mpi_assert_no_any_tag")).hasValue("true");
          assertFails(ErrorClass.ROOT, () -> copy.broadcast("", String.class, 9), "9");
          assertFails(ErrorClass.ARG, () -> copy.split(-2), "-2");
          assertThat(seen).hasSize(2);
        });
  }

  @Test
  void compare() {
    Job.THREADS.run(
        3,
        world -> {
          assertThat(world.compare(world)).isEqualTo(Similarity.IDENTICAL);
          assertThat(world.compare(world.duplicate())).isEqualTo(Similarity.CONGRUENT);
          assertThat(world.compare(world.split(0, -world.rank()))).isEqualTo(Similarity.SIMILAR);
          assertThat(world.compare(world.split(world.rank() % 2))).isEqualTo(Similarity.UNEQUAL);
        });
  }

  @Test
  void splitByHardware() {
    Job.runOnOneHost(
        3,
        world -> {
          assertThat(worldRanks(world.splitShared())).containsExactly(0, 1, 2);
          var type = world.rank() == 1 ? SplitType.NONE : SplitType.SHARED;
          assertThat(
                  world
                      .splitType(type, -world.rank(), Info.NONE)
                      .map(CreationTest::worldRanks)
                      .orElse(null))
              .isEqualTo(world.rank() == 1 ? null : new int[] {2, 0});
          for (String resource :
              List.of("mpi_shared_memory", "hwloc://Machine", "hwloc://Teapot")) {
            var part =
                world.splitType(
                    SplitType.HARDWARE_GUIDED, 0, Info.of("mpi_hw_resource_type", resource));
            assertThat(part.map(Communicator::size).orElse(0))
                .isEqualTo(resource.endsWith("Teapot") ? 0 : 3);
          }
          // These ranks all run on the same processors, so nothing divides them.
          assertThat(world.splitType(SplitType.HARDWARE_UNGUIDED, 0, Info.of())).isEmpty();
        });
  }

  @Test
  void closingIsLocalAndLetsTransfersFinish() {
    Job.runOnAll(
        2,
        world -> {
          Communicator copy = world.duplicate();
          double[] data = new double[100_000];
          if (world.rank() == 0) {
            var request = copy.nonblocking().receive(data, 1, 0);
            copy.close();
            world.send(null, 1, 0);
            assertThat(request.await().count()).isEqualTo(data.length);
          } else {
            world.receive(null, 0, 0);
            copy.send(data, 0, 0);
            copy.close();
          }
          copy.close();
          assertFails(ErrorClass.COMM, copy::duplicate, "freed");
          assertFails(ErrorClass.COMM, copy::barrier, "freed");
          assertFails(ErrorClass.COMM, () -> copy.sendObject("", 0, 0), "freed");
          assertFails(ErrorClass.COMM, world::close, "cannot be freed");
          assertFails(ErrorClass.COMM, Mpi.of(world).self()::close, "cannot be freed");
          world.barrier();
        });
  }

  @Test
  void attributeCallbacksRunAndTheirFailuresFailTheCall() {
    Job.THREADS.run(
        1,
        world -> {
          var deleted = new ArrayList<Integer>();
          var counting =
              AttributeKey.<Integer>create((_, n) -> Optional.of(n + 1), (_, n) -> deleted.add(n));
          Communicator parent = world.duplicate();
          parent.attributes().set(counting, 1);
          counting.close();
          parent.duplicate().close();
          assertThat(parent.split(0).attributes().get(counting)).isEmpty();
          parent
              .attributes()
              .set(AttributeKey.<Integer>create((_, n) -> Optional.of(1 / n), (_, _) -> {}), 0);
          assertFails(ErrorClass.OTHER, parent::duplicate, "in duplicate", "by zero");
          parent.close();
          assertThat(deleted).containsExactly(2, 2, 1);
        });
  }

  @Test
  void finalizeDeletesTheAttributesOfSelfNewestFirstWhileMpiWorks() {
    var sums = new ArrayList<Integer>();
    Job.THREADS.run(
        3,
        world -> {
          for (int i = 1; i <= 2; i++) {
            AttributeKey.Deleter<Integer> deleter =
                (_, n) -> world.reduce(n, Op.SUM, 0).ifPresent(sums::add);
            Mpi.of(world)
                .self()
                .attributes()
                .set(AttributeKey.create((_, _) -> Optional.empty(), deleter), i);
          }
        });
    assertThat(sums).containsExactly(6, 3);
  }

  @Test
  void predefinedAttributesCanOnlyBeRead() {
    Job.THREADS.run(
        3,
        world -> {
          var attributes = world.duplicate().attributes();
          assertThat(attributes.get(PredefinedAttributes.TAG_UPPER_BOUND))
              .hasValue(Integer.MAX_VALUE);
          assertThat(attributes.get(PredefinedAttributes.UNIVERSE_SIZE)).hasValue(3);
          assertFails(
              ErrorClass.KEYVAL, () -> attributes.set(PredefinedAttributes.HOST, 1), "predefined");
          assertFails(
              ErrorClass.KEYVAL, () -> attributes.delete(PredefinedAttributes.HOST), "predefined");
        });
  }

  @Test
  void freedCommunicatorsLeaveNothingBehind() {
    Job.assumeSharedMemory(true); // for the time limit
    Job.THREADS.run(
        2,
        world -> {
          var sample = new WeakReference<>(churn(world, 1000));
          long before = usedHeap(world);
          churn(world, 100_000);
          assertThat(usedHeap(world) - before).isLessThan(2_000_000);
          assertThat(sample.get()).isNull();
        });
  }

  private static Communicator churn(Communicator world, int count) {
    Communicator made = world;
    for (int i = 0; i < count; i++) {
      made = i % 2 == 0 ? world.duplicate() : world.split(0);
      made.barrier();
      made.close();
    }
    return made;
  }

  private static long usedHeap(Communicator world) {
    world.barrier();
    long used = 0;
    if (world.rank() == 0) {
      System.gc();
      used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
    return world.broadcast(used, 0);
  }

  @Test
  void messagesForCreationGrowAsTheLogarithmOfTheRanks() {
    Job.assumeSharedMemory(true); // for the time limit
    Job.THREADS.run(
        1024,
        world -> {
          List<Runnable> calls =
              List.of(
                  world::duplicate,
                  () -> world.split(world.rank() % 3),
                  () -> world.createGroup(world.group(), 0));
          for (Runnable call : calls) {
            long before = world.endpoint().engine().messagesSent();
            call.run();
            assertThat(world.endpoint().engine().messagesSent() - before).isLessThanOrEqualTo(10);
          }
        });
  }
}
