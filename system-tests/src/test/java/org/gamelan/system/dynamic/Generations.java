package org.gamelan.system.dynamic;

import java.util.Arrays;
import java.util.List;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.Spawn;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;

/** Parents and their children. The first argument names the story, which a child continues. */
public final class Generations {
  private final Mpi mpi;
  private final Communicator world;
  private final String[] arguments;

  private Generations(Mpi mpi, String[] arguments) {
    this.mpi = mpi;
    this.world = mpi.world();
    this.arguments = arguments;
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments[0].equals("stillborn")) {
      throw new IllegalStateException("no start");
    } else if (arguments[0].equals("threads")) {
      Mpi.run(2, world -> new Generations(Mpi.of(world), new String[] {"describe"}).lead());
      return;
    }
    try (var mpi = Mpi.start()) {
      var story = new Generations(mpi, arguments);
      if (mpi.parent().isPresent()) {
        story.follow(mpi.parent().get());
      } else {
        story.lead();
      }
    }
  }

  private static Spawn child(int ranks, String... arguments) {
    return Spawn.of(ranks, Generations.class, arguments);
  }

  private void lead() throws Exception {
    String story = arguments[0];
    switch (story) {
      case "describe" ->
          gather(
              world.spawn(
                  child(1, story, "a b", ""),
                  child(9, story).with("soft", "2").with("wdir", "/").with("env", "WORD=it's")));
      case "hosts" ->
          gather(world.spawn(child(2, story), child(1, story).with("host", arguments[1])));
      case "refusals" -> refusals();
      case "grandchild" -> sum(world.spawn(child(1, story, "more")).merge(false), true);
      case "stuck" -> {
        world.spawn(child(1, story));
        world.receive(new int[1], 1 - world.rank(), 0);
      }
      case "die" -> {
        try {
          world.spawn(child(1, story)).receive(new int[1], 0, 0);
        } catch (MpiException e) {
          IO.println(e.errorClass());
        }
      }
      case "orphan", "free" -> {
        Intercommunicator children = world.spawn(child(2, story));
        children.barrier();
        if (story.equals("free")) {
          children.disconnect();
        }
        throw new IllegalStateException("bad parent");
      }
      case "repeat" -> repeat(Integer.parseInt(arguments[1]));
      case "leave", "outlive" -> {
        Intercommunicator children = world.spawn(child(2, story));
        long pid = children.allreduce(0L, Op.MAX);
        children.disconnect();
        if (story.equals("outlive")) {
          Runtime.getRuntime().halt(5);
        }
        awaitEnd(pid);
        IO.println("parent goes on with " + world.allreduce(1, Op.SUM));
      }
      default -> world.spawn(child(2, story)).receive(new int[1], 0, 0);
    }
  }

  private void follow(Intercommunicator parent) throws Exception {
    String story = arguments[0];
    switch (story) {
      case "describe", "hosts" -> {
        String host = System.getenv().getOrDefault("HOST", Mpi.processorName());
        parent.sendObject(
            story.equals("hosts")
                ? world.rank() + " on " + host + " in " + mpi.universeSize()
                : "%d/%d program %d %s %s %s"
                    .formatted(
                        world.rank(),
                        world.size(),
                        mpi.programIndex(),
                        List.of(arguments),
                        System.getProperty("user.dir").equals("/"),
                        System.getenv("WORD")),
            0,
            0);
        parent.disconnect();
        mpi.parent().ifPresent(_ -> IO.println("still a parent"));
      }
      case "die" -> Runtime.getRuntime().halt(9);
      case "orphan", "free" -> {
        parent.barrier();
        if (story.equals("free")) {
          parent.disconnect();
        }
        Thread.sleep(story.equals("orphan") ? 60_000 : 700);
        IO.println("child goes on");
      }
      case "grandchild" -> sum(parent.merge(true), arguments.length > 1);
      case "repeat" -> {
        parent.merge(true).disconnect();
        parent.disconnect();
      }
      case "leave", "outlive" -> {
        parent.allreduce(ProcessHandle.current().pid(), Op.MAX);
        parent.disconnect();
        if (story.equals("leave") && world.rank() == 1) {
          Runtime.getRuntime().halt(9);
        }
        Thread.sleep(story.equals("leave") ? 60_000 : 700);
        IO.println("child goes on with " + world.allreduce(1, Op.SUM));
      }
      default -> {
        if (story.equals("throw") && world.rank() == 1) {
          throw new IllegalStateException("bad child");
        }
        parent.receive(new int[1], 0, 3);
      }
    }
  }

  private void gather(Intercommunicator children) {
    for (int rank = 0; world.rank() == 0 && rank < children.remoteSize(); rank++) {
      IO.println(children.receiveObject(String.class, rank, 0));
    }
    children.disconnect();
  }

  private void sum(Communicator elders, boolean spawns) {
    Communicator all = spawns ? elders.spawn(child(1, "grandchild")).merge(false) : elders;
    IO.println(Arrays.toString(all.allgather(new int[] {all.rank()})));
  }

  private void refusals() {
    for (Spawn program :
        List.of(
            Spawn.of(2, "org.example.Missing"),
            Spawn.of(1, "Missing.java"),
            child(1, "describe").with("wdir", "/no/such"),
            child(20_000, "describe"),
            child(2, "stillborn"),
            child(2, "describe").with("env", "GAMELAN_CORES=none"),
            Spawn.of(2, "true"))) {
      try {
        world.spawn(program);
      } catch (MpiException e) {
        IO.println(e.errorClass() + " " + e.explanation().lines().findFirst().orElseThrow());
      }
      if (arguments.length > 1 && program.toString().contains("Missing.java")) {
        return;
      }
    }
  }

  private static void awaitEnd(long pid) throws InterruptedException {
    while (ProcessHandle.of(pid).isPresent()) {
      Thread.sleep(10);
    }
  }

  /** Prints by how much this process and its launcher have grown since the first rounds. */
  private void repeat(int rounds) throws Exception {
    List<Footprint> before = List.of();
    for (int round = -2; round < rounds; round++) {
      before = round == 0 ? Footprint.settled() : before;
      Intercommunicator children = world.spawn(child(2, "repeat"));
      children.merge(false).disconnect();
      children.disconnect();
    }
    List<Footprint> after = Footprint.settled();
    for (int i = 0; i < after.size(); i++) {
      IO.println(after.get(i).growthSince(before.get(i)));
    }
    IO.println("outsiders " + world.endpoint().engine().outsiders().count());
  }
}
