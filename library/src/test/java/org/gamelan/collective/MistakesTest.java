package org.gamelan.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.function.Consumer;
import org.gamelan.Mpi;
import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad arguments at one rank, and ranks that disagree. */
class MistakesTest {
  private static final String BOARD = "board-barrier";

  private static void refused(ErrorClass errorClass, String text, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            MpiException.class, e -> assertThat(e.errorClass()).isEqualTo(errorClass))
        .hasMessageContaining(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"messages", BOARD})
  void badArgumentsSendNothingAndLeaveTheRanksInStep(String algorithms) {
    Job.THREADS.run(
        3,
        world -> {
          world.team().force(algorithms);
          world.barrier();
          if (world.rank() == 1) {
            long sent = world.endpoint().engine().messagesSent();
            makeMistakes(world);
            makeMistakes(world.nonblocking());
            makeMistakes(world.persistent());
            assertThat(world.endpoint().engine().messagesSent()).isEqualTo(sent);
          }
          int[] sum = {world.rank()};
          world.nonblocking().allreduce(Mpi.IN_PLACE, sum, Op.SUM).await();
          world.allreduce(Mpi.IN_PLACE, sum, Op.SUM);
          assertThat(sum).containsExactly(9);
        });
  }

  /** At rank 1 of 3. */
  private static void makeMistakes(CollectiveCalls<?> calls) {
    var one = new int[1];
    var three = new int[3];
    int[] ones = {1, 1, 1};
    refused(ErrorClass.ROOT, "the root is 3", () -> calls.broadcast(one, 3));
    refused(ErrorClass.ROOT, "0 to 2", () -> calls.reduce(one, one, Op.SUM, Mpi.ROOT));
    refused(ErrorClass.COUNT, "1 INT for each of 3", () -> calls.gather(one, new int[2], 1));
    refused(ErrorClass.COUNT, "3 equal blocks", () -> calls.alltoall(new int[4], new int[4]));
    refused(ErrorClass.COUNT, "holds 3 INT", () -> calls.allreduce(three, one, Op.SUM));
    refused(ErrorClass.TYPE, "FLOAT", () -> calls.allgather(one, new float[3]));
    refused(ErrorClass.ARG, "2 counts", () -> calls.gatherv(one, Blocks.of(three, new int[2]), 1));
    refused(
        ErrorClass.ARG,
        "1 displacements",
        () -> calls.allgatherv(one, Blocks.of(three, ones, one)));
    refused(
        ErrorClass.COUNT,
        "counts[2] is -1",
        () -> calls.scatterv(Blocks.of(three, new int[] {1, 1, -1}), one, 1));
    assertThatThrownBy(() -> calls.allgatherv(one, Blocks.of(three, ones, new int[] {0, 1, 3})))
        .isInstanceOf(MpiException.class);
    refused(ErrorClass.BUFFER, "no blocks", () -> calls.gatherv(one, null, 1));
    refused(
        ErrorClass.COUNT, "add up to 3", () -> calls.reduceScatter(new int[4], one, ones, Op.SUM));
    refused(ErrorClass.BUFFER, "IN_PLACE", () -> calls.gather(Mpi.IN_PLACE, null, 0));
    refused(ErrorClass.BUFFER, "IN_PLACE", () -> calls.allreduce(one, Mpi.IN_PLACE, Op.SUM));
    refused(ErrorClass.OP, "null", () -> calls.scan(one, one, null));
    refused(ErrorClass.OP, "REPLACE", () -> calls.allreduce(one, one, Op.REPLACE));
    refused(ErrorClass.OP, "BXOR", () -> calls.allreduce(new double[1], new double[1], Op.BXOR));
  }

  /** Rank 1 must be told, and both ranks must be able to go on. */
  private static void disagree(
      String algorithms, Consumer<Communicator> first, Consumer<Communicator> second, String text) {
    Job.THREADS.run(
        2,
        world -> {
          world.team().force(algorithms);
          world.barrier();
          if (world.rank() == 1) {
            refused(ErrorClass.NOT_SAME, text, () -> second.accept(world));
          } else {
            try {
              first.accept(world);
            } catch (MpiException e) {
              assertThat(e.errorClass()).isEqualTo(ErrorClass.NOT_SAME);
            }
          }
          int[] sum = {1};
          world.allreduce(sum, sum, Op.SUM);
          assertThat(sum).containsExactly(2);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"messages", BOARD})
  void ranksThatDisagreeAreToldBothSides(String algorithms) {
    disagree(
        algorithms,
        Communicator::barrier,
        world -> world.allreduce(new int[1], new int[1], Op.SUM),
        "rank 1 called allreduce with SUM, but rank 0 called barrier");
    disagree(
        algorithms,
        world -> world.reduce(new int[1], null, Op.MAX, 1),
        world -> world.reduce(new int[1], new int[1], Op.MIN, 1),
        "reduce with MIN and root 1, but rank 0 called reduce with MAX and root 1");
    disagree(
        algorithms,
        world -> world.broadcast(new int[2], 0),
        world -> world.broadcast(new int[3], 0),
        "rank 0 has 2 INT where rank 1 expects 3 INT");
    disagree(
        algorithms,
        world -> world.broadcast(new int[300_000], 0),
        world -> world.broadcast(new int[1], 0),
        "rank 0 has 300000 INT where rank 1 expects 1 INT");
    disagree(
        algorithms,
        world -> world.allreduce(new int[1], new int[1], Op.SUM),
        world -> world.allreduce(new int[9000], new int[9000], Op.SUM),
        algorithms.equals(BOARD) && !Setting.TRANSPORT.value().equals("tcp")
            ? "rank 0 has 1 INT where rank 1 expects 9000 INT. "
            : "rank 0 has 1 INT where rank 1 expects 4500 INT, as one piece of its 9000 INT. ");
    disagree(
        algorithms,
        world -> world.broadcast(new float[2], 0),
        world -> world.broadcast(new int[2], 0),
        "rank 0 has 2 FLOAT where rank 1 expects 2 INT");
    disagree(
        algorithms,
        world -> world.gatherv(new int[1], null, 1),
        world -> world.gatherv(new int[1], Blocks.of(new int[3], new int[] {2, 1}), 1),
        "rank 0 has 1 INT where rank 1 expects 2 INT");
  }

  @Test
  void ranksThatWaitForEachOtherOnTheBoardAreTold() {
    Job.assumeSharedMemory(true);
    disagree(
        BOARD,
        world -> world.broadcast(new int[1], 1),
        world -> world.broadcast(new int[1], 0),
        "broadcast with root 0, but rank 0 called broadcast with root 1");
    disagree(
        BOARD + ",binomial-broadcast",
        Communicator::barrier,
        world -> world.broadcast(new int[1], 0),
        "but rank 0 called barrier");
  }

  @Test
  void aRankThatFinalizesWithoutItsCallIsNamed() {
    Job.runOnOneHost(
        2,
        world -> {
          world.team().force(BOARD);
          world.barrier();
          if (world.rank() == 1) {
            refused(ErrorClass.NOT_SAME, "rank 0 will not take part in barrier", world::barrier);
          }
        });
  }

  @Test
  void anIntercommunicatorExplainsItsRules() {
    Job.THREADS.run(
        5,
        world -> {
          Trial.Seat seat = AlgorithmsTest.facing(world, 2);
          CollectiveCalls<Void> calls = seat.team()::blocking;
          var six = new int[6];
          refused(ErrorClass.COMM, "no scan", () -> calls.scan(six, six, Op.SUM));
          refused(ErrorClass.BUFFER, "IN_PLACE", () -> calls.allreduce(Mpi.IN_PLACE, six, Op.SUM));
          refused(ErrorClass.ROOT, "PROC_NULL", () -> calls.broadcast(six, 3));
          refused(
              ErrorClass.ARG,
              "rank of the local group",
              () -> calls.reduceScatter(six, six, new int[seat.others()], Op.SUM));
        });
  }

  @Test
  void groupsWhoseCountsHaveDifferentSumsAreToldAtEveryRank() {
    Job.THREADS.run(
        5,
        world -> {
          Trial.Seat seat = AlgorithmsTest.facing(world, 2);
          CollectiveCalls<Void> calls = seat.team()::blocking;
          int[] counts = seat.size() == 2 ? new int[] {3, 3} : new int[] {1, 2, 4};
          var all = new int[Arrays.stream(counts).sum()];
          refused(
              ErrorClass.NOT_SAME,
              seat.rank() == 0 ? "equal sums" : "has failed at rank 0",
              () -> calls.reduceScatter(all, new int[counts[seat.rank()]], counts, Op.SUM));
          calls.barrier();
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"messages", BOARD})
  void aFailureThatIsCaughtLeavesNoRankWaiting(String algorithms) {
    Job.THREADS.run(
        5,
        world -> {
          world.team().force(algorithms);
          Op failing = Op.ofInts((a, b) -> a / (world.rank() == 2 ? 0 : 1), false);
          var data = new int[1 << 20];
          assertThatThrownBy(() -> world.allreduce(data, data, failing))
              .isInstanceOf(MpiException.class);
          int[] sum = {1};
          world.allreduce(sum, sum, Op.SUM);
          assertThat(sum).containsExactly(5);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"messages", BOARD})
  void anOperationThatThrowsFailsItsCallAlone(String algorithms) {
    Job.THREADS.run(
        2,
        world -> {
          world.team().force(algorithms);
          Op dividing = Op.ofInts((a, b) -> a / b, false);
          refused(
              ErrorClass.OP, "by zero", () -> world.allreduce(new int[1], new int[1], dividing));
          int[] value = {world.rank() == 0 ? 12 : 4};
          world.allreduce(value, value, dividing);
          assertThat(value).containsExactly(3);
        });
  }

  @Test
  void anUnknownAlgorithmIsRefusedWithTheKnownOnes() {
    refused(ErrorClass.ARG, "ring-allreduce", () -> new Selection("binomial-broadcast, rnig"));
  }
}
