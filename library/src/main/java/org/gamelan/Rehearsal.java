package org.gamelan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.profile.Recording;
import org.gamelan.reduction.Op;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;
import org.gamelan.window.Window;

/**
 * Does what most programs do first. The build runs it to learn which classes to cache for ranks.
 */
final class Rehearsal {
  @SuppressWarnings("ArrayRecordComponent") // As in programs.
  private record Note(String text, int number, double[] values) {}

  private Rehearsal() {}

  /** The arguments name the rehearsals of dialects, which run afterwards. */
  public static void main(String[] arguments) throws ReflectiveOperationException, IOException {
    rehearse();
    for (String name : arguments) {
      var main = Class.forName(name).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    }
  }

  private static void rehearse() throws IOException {
    try (var mpi = Mpi.start()) {
      var world = mpi.world();
      var message = new double[16];
      if (mpi.parent().isPresent()) {
        mpi.parent().get().broadcast(message, 0);
        mpi.parent().get().disconnect();
        return;
      }
      if (world.rank() == 0) {
        world.send(message, 1, 0);
      } else {
        world.receive(message, 0, 0);
      }
      try (var ring =
          Cartesian.create(world.split(0).duplicate(), Grid.balanced(world.size(), 1).periodic())) {
        ring.neighbors().alltoall(new double[2], new double[2]);
        var pair = Blocks.of(Data.slice(message, 0, 1), Data.slice(message, 1, 1));
        ring.neighbors().alltoallv(pair, Blocks.of(new double[2], new long[] {1, 1}));
        ring.gatherObjects(ring.broadcast(new Note("", 0, message), Note.class, 0), Note.class, 0);
        message[0] = ring.allreduce(ring.allgather(message)[0], Op.SUM);
      }
      try (var pending = world.requests()) {
        pending.receive(new int[1], 1 - world.rank(), 1);
        pending.send(new int[1], 1 - world.rank(), 1);
      }
      try (var served = Window.over(world, message);
          var mapped = Window.allocate(world, 1, Datatype.LONG);
          var _ = served.fenced();
          var _ = mapped.lockAll()) {
        served.matrix(4).column(0, world.rank()).get(new double[4]);
        mapped.fetchAndAdd(1, 0, 0);
      }
      rehearseLongAndScattered(world);
      // Enough calls to move from messages to shared memory.
      for (int i = 0; i < 8; i++) {
        world.barrier();
        world.broadcast(message, 0);
        world.allgather(new double[8], message);
        world.allreduce(Mpi.IN_PLACE, message, Op.SUM);
      }
      System.out.printf("rank %d has %.1f%n", world.rank(), message[0]);
      rehearseProfile(world);
      rehearseSpawn(world, message);
    }
  }

  private static void rehearseLongAndScattered(Communicator world) {
    int other = 1 - world.rank();
    var column = Datatype.DOUBLE.vector(64, 1, 2).commit();
    for (int length = 1 << 10; length <= 1 << 18; length <<= 2) {
      var numbers = new double[length];
      var results = new double[length];
      world.sendReceive(numbers, other, 0, results, other, 0);
      world.sendReceive(
          Data.of(numbers, 1, column), other, 0, Data.of(results, 1, column), other, 0);
      // Once on messages, and again on shared memory.
      try (var fresh = world.duplicate()) {
        for (int i = 0; i < 2; i++) {
          fresh.allreduce(numbers, results, Op.SUM);
          fresh.broadcast(new int[length], 0);
          fresh.reduce(new long[length], new long[length], Op.MAX, 0);
        }
      }
    }
  }

  /** This also rehearses TCP, over loopback, for jobs on several hosts. */
  private static void rehearseSpawn(Communicator world, double[] message) {
    try {
      var child = world.spawn(1, Rehearsal.class);
      child.broadcast(message, world.rank() == 0 ? Mpi.ROOT : Mpi.PROC_NULL);
      child.disconnect();
    } catch (MpiException noLoopback) {
      // The rest is still worth a cache.
    }
  }

  private static void rehearseProfile(Communicator world) throws IOException {
    Path file = Files.createTempDirectory("gamelan").resolve("record");
    var recording = Recording.start(Recording.order(System.nanoTime(), 0, file), world);
    world.duplicate().barrier();
    Objects.requireNonNull(recording).stop();
    // Windows cannot delete a file that is mapped.
    if (file.toFile().delete()) {
      Files.delete(Objects.requireNonNull(file.getParent()));
    }
  }
}
