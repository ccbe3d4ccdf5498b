package org.gamelan.cluster;

import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.Port;
import org.gamelan.communicator.Spawn;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;

/** Spawns two programs onto the host that it is given, or serves or calls a name. */
final class Offshoot {
  private Offshoot() {}

  public static void main(String[] arguments) {
    try (var mpi = Mpi.start()) {
      Communicator world = mpi.world();
      String self = mpi.programIndex() + " [" + arguments[0] + "] on " + Mpi.processorName();
      Intercommunicator other = mpi.parent().orElseGet(() -> meet(world, arguments));
      boolean leads = mpi.parent().isEmpty() && !arguments[0].equals("call");
      try (var all = other.merge(!leads)) {
        all.gatherObjects(self, String.class, 0).ifPresent(IO::println);
      }
      other.disconnect();
    }
  }

  private static Intercommunicator meet(Communicator world, String[] arguments) {
    if (arguments[0].equals("serve")) {
      String port = Port.open(world, Info.of("gamelan_port_reach", "network"));
      Port.publish(world, "offshoot", port);
      return Port.accept(world, port, 0);
    } else if (arguments[0].equals("call")) {
      return Port.connect(world, Port.lookUp(world, "offshoot", Info.of("timeout", "20")), 0);
    }
    try {
      world.spawn(1, "org.example.Missing");
    } catch (MpiException e) {
      IO.println(e.errorClass());
    }
    return world.spawn(
        Spawn.of(1, Offshoot.class, "it's").with("host", arguments[1]),
        Spawn.of(1, Offshoot.class, "a b").with("host", arguments[1]));
  }
}
