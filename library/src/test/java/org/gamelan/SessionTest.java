package org.gamelan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.gamelan.communicator.BufferedSends;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.SplitType;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;

class SessionTest {
  private static int sumOfRanks(Communicator communicator) {
    return communicator.allreduce(communicator.rank(), Op.SUM);
  }

  @Test
  void sessionsWorkWithoutMpiAtOnceAndAgainAfterAllHaveEnded() {
    for (int round = 0; round < 2; round++) {
      try (var first = Session.start();
          var second = Session.start()) {
        Communicator one = first.createCommunicator(Session.WORLD, "same");
        Communicator other = second.createCommunicator(Session.WORLD, "same");
        one.send(new int[] {1}, 0, 0);
        assertThat(other.tryProbe(0, 0)).isEmpty();
        assertThat(one.receive(new int[1], 0, 0).count()).isEqualTo(1);
        assertThat(one.attributes().get(PredefinedAttributes.TAG_UPPER_BOUND))
            .contains(Mpi.MAX_TAG);
        assertFails(ErrorClass.COMM, () -> Mpi.of(one), "no Mpi");
      }
    }
  }

  @Test
  void aSessionOutlivesTheWorldWhichCanThenStartAgain() {
    try (var session = Session.start()) {
      Communicator own = session.createCommunicator(Session.SELF, "own");
      for (int round = 0; round < 2; round++) {
        Communicator world;
        try (var mpi = Mpi.start()) {
          world = mpi.world();
          assertThat(Mpi.hasStarted()).isTrue();
          assertThat(Mpi.of(own)).isSameAs(mpi);
          assertThat(world.allreduce(3, Op.SUM)).isEqualTo(3);
        }
        assertFails(ErrorClass.COMM, world::barrier, "closed with");
        assertThat(own.allreduce(4, Op.SUM)).isEqualTo(4);
      }
    }
  }

  @Test
  void theTwoProcessSetsExistAndHaveTheirSizes() {
    Job.runOnAll(
        3,
        world -> {
          try (var session = Session.start()) {
            assertThat(session.processSets()).containsExactly("mpi://WORLD", "mpi://SELF");
            assertThat(session.processSets())
                .map(set -> session.describe(set).get("mpi_size").orElseThrow())
                .containsExactly("3", "1");
            assertThat(session.group("mpi://world").rank()).hasValue(world.rank());
            assertThat(session.group(Session.SELF).translate(new int[] {0}, world.group()))
                .containsExactly(world.rank());
            assertThat(session.hints().get("thread_level")).contains("MPI_THREAD_MULTIPLE");
            assertFails(ErrorClass.ARG, () -> session.group("mpi://ocean"), "mpi://WORLD");
            for (String set : session.processSets()) {
              Communicator part =
                  world
                      .splitType(SplitType.HARDWARE_GUIDED, 0, Info.of("mpi_pset_name", set))
                      .orElseThrow();
              assertThat(part.group()).isEqualTo(session.group(set));
            }
          }
        });
  }

  @Test
  void onlyTheMembersOfAGroupTakePart() {
    Job.runOnAll(
        7,
        world -> {
          if (world.rank() == 3) {
            return;
          }
          for (int round = 0; round < 3; round++) {
            try (var session = Session.start()) {
              Group some = session.group(Session.WORLD).include(6, 0, 5, 1, 4);
              Optional<Communicator> made = session.createCommunicator(some, "some");
              assertThat(made.isPresent()).isEqualTo(world.rank() != 2);
              made.ifPresent(
                  part ->
                      assertThat(part.allgather(new int[] {world.rank()}))
                          .containsExactly(6, 0, 5, 1, 4));
              assertThat(session.createCommunicator(Group.EMPTY, "none")).isEmpty();
            }
          }
        });
  }

  @Test
  void threadsOfARankRunSessionsOfTheirOwn() {
    Job.runOnAll(
        3,
        _ -> {
          try (var pool = Executors.newVirtualThreadPerTaskExecutor()) {
            var sums = new ArrayList<CompletableFuture<Integer>>();
            for (int i = 0; i < 12; i++) {
              String tag = "thread " + i;
              sums.add(
                  CompletableFuture.supplyAsync(
                      () -> {
                        try (var session = Session.start()) {
                          return sumOfRanks(session.createCommunicator(Session.WORLD, tag));
                        }
                      },
                      pool));
            }
            assertThat(sums).map(CompletableFuture::join).containsOnly(3);
          }
        });
  }

  @Test
  void twoGroupsMakeAnIntercommunicator() {
    Job.runOnAll(
        5,
        world -> {
          try (var session = Session.start()) {
            Group all = session.group(Session.WORLD);
            Group odd = all.include(3, 1);
            Group even = all.difference(odd);
            boolean isOdd = world.rank() % 2 == 1;
            Group remote = isOdd ? even : odd;
            boolean leads = world.rank() == 1 || world.rank() == 2;
            Intercommunicator both =
                session.createIntercommunicator(
                    isOdd ? odd : even, 1, leads ? remote : Group.EMPTY, 1, "bridge");
            assertThat(both.remoteGroup().union(remote)).isEqualTo(remote);
            assertThat(both.allreduce(world.rank(), Op.SUM)).isEqualTo(isOdd ? 6 : 4);
            assertThat(both.merge(isOdd).group()).isEqualTo(even.union(odd));
          }
        });
  }

  @Test
  void aMistakeAtTheLeaderReachesItsWholeGroup() {
    Job.THREADS.run(
        3,
        _ -> {
          try (var session = Session.start()) {
            Group all = session.group(Session.WORLD);
            assertFails(
                ErrorClass.RANK,
                () -> session.createIntercommunicator(all, 1, Group.EMPTY, 0, "x"),
                "remote leader");
            assertFails(
                ErrorClass.GROUP,
                () -> session.createIntercommunicator(Group.EMPTY, 0, all, 0, "x"),
                "not in the local group");
            assertFails(
                ErrorClass.ARG,
                () -> session.createCommunicator(all, "x".repeat(1025)),
                "at most 1024");
          }
        });
  }

  @Test
  void membersThatDisagreeOnTheGroupAreTold() {
    assertFails(
        ErrorClass.GROUP,
        () ->
            Job.THREADS.run(
                3,
                world -> {
                  try (var session = Session.start()) {
                    Group all = session.group(Session.WORLD);
                    session.createCommunicator(world.rank() == 1 ? all.exclude(2) : all, "mixed");
                  }
                }),
        "rank 1",
        "different groups with the tag \"mixed\"");
  }

  @Test
  void groupsOfDifferentSessionsDoNotMix() {
    Job.THREADS.run(
        2,
        world -> {
          try (var first = Session.start();
              var second = Session.start()) {
            Communicator child = first.createCommunicator(Session.WORLD, "first").split(0);
            Group other = second.group(Session.WORLD);
            assertFails(ErrorClass.GROUP, () -> child.group().union(other), "two sessions");
            assertFails(ErrorClass.GROUP, () -> other.intersection(world.group()), "Mpi.start()");
            assertFails(ErrorClass.GROUP, () -> child.create(other), "two sessions");
            assertFails(
                ErrorClass.GROUP, () -> first.createCommunicator(other, "x"), "two sessions");
            assertThat(first.createCommunicator(Group.EMPTY.union(child.group()), "x")).isPresent();
          }
        });
  }

  @Test
  void closingFreesTheCommunicatorsButWhatWasSentArrives() {
    Job.runOnAll(
        2,
        world -> {
          var session = Session.start();
          Communicator copy = session.createCommunicator(Session.WORLD, "late").duplicate();
          if (world.rank() == 0) {
            copy.send(new int[100_000], 1, 0, SendMode.BUFFERED);
            session.close();
            world.barrier();
          } else {
            world.barrier();
            assertThat(copy.receive(new int[100_000], 0, 0).count()).isEqualTo(100_000);
          }
          session.close();
          assertFails(ErrorClass.COMM, copy::barrier, "its session");
          assertFails(ErrorClass.SESSION, session::processSets, "closed");
          assertFails(ErrorClass.SESSION, () -> session.allocate(8), "closed");
        });
  }

  @Test
  void aSendUsesTheNearestBufferThatIsAttached() {
    Job.runOnAll(
        1,
        world -> {
          try (var session = Session.start()) {
            Communicator own = session.createCommunicator(Session.SELF, "own").duplicate();
            Runnable send = () -> own.send(new byte[200_000], 0, 0, SendMode.BUFFERED);
            List<BufferedSends> buffers =
                List.of(
                    Mpi.of(world).bufferedSends(), session.bufferedSends(), own.bufferedSends());
            for (int i = 0; i < buffers.size(); i++) {
              BufferedSends buffer = buffers.get(i);
              buffer.attach(300_000 + i);
              send.run();
              assertFails(ErrorClass.BUFFER, send::run, "has " + (300_000 + i));
              Request flushed = buffer.startFlush();
              assertThat(flushed.test()).isEmpty();
              own.receive(new byte[200_000], 0, 0);
              flushed.await();
              buffer.flush();
            }
            assertThat(buffers)
                .map(BufferedSends::detach)
                .containsExactly(300_000L, 300_001L, 300_002L);
          }
        });
  }

  @Test
  void theSessionsHandlerHearsItsErrorsOnceAndIsInherited() {
    Job.THREADS.run(
        1,
        _ -> {
          try (var session = Session.start()) {
            var sources = new ArrayList<ErrorSource>();
            ErrorHandler handler = (source, _) -> sources.add(source);
            session.setErrorHandler(handler);
            assertThat(session.errorHandler()).isSameAs(handler);
            assertFails(ErrorClass.ARG, () -> session.createCommunicator("none", "x"));
            Group all = session.group(Session.WORLD);
            assertFails(
                ErrorClass.RANK, () -> session.createIntercommunicator(all, 5, all, 0, "x"));
            Communicator own = session.createCommunicator(Session.SELF, "own");
            assertFails(ErrorClass.RANK, () -> own.send(null, 1, 0));
            assertThat(sources).containsExactly(session, session, own);
            session.setErrorHandler(ErrorHandler.THROW);
          }
        });
    assertFails(
        ErrorClass.PROC_ABORTED,
        () ->
            Job.THREADS.run(
                2,
                _ -> {
                  var session = Session.start();
                  session.setErrorHandler(ErrorHandler.FATAL);
                  session.group("none");
                }),
        "no process set");
  }

  @Test
  void aThreadRankEndsEvenWithASessionOpen() {
    List<Communicator> left =
        Mpi.call(2, _ -> Session.start().createCommunicator(Session.WORLD, "left"));
    assertFails(ErrorClass.OTHER, left.getFirst()::barrier, "finalized");
    Job.THREADS.run(
        1,
        world -> {
          Mpi.of(world).close();
          assertFails(ErrorClass.SESSION, Session::start, "cannot join again");
        });
  }

  @Test
  void theHardwareQueryNamesWhatASplitTakes() {
    Info hardware = Mpi.hardware();
    assertThat(hardware.get("hwloc://Machine")).contains("true");
    Job.THREADS.run(
        2,
        world ->
            hardware
                .toMap()
                .forEach(
                    (kind, confined) ->
                        assertThat(
                                world
                                    .splitType(
                                        SplitType.HARDWARE_GUIDED,
                                        0,
                                        Info.of("mpi_hw_resource_type", kind))
                                    .isPresent())
                            .isEqualTo(Boolean.parseBoolean(confined))));
  }
}
