package org.gamelan.startup;

import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Routes;
import org.gamelan.transport.fabric.Fabric;
import org.gamelan.transport.shm.ProcessHost;
import org.gamelan.transport.shm.ThreadHost;
import org.gamelan.transport.tcp.TcpNetwork;

/**
 * How one rank reaches the rest of its job.
 *
 * @param processes the job's, by rank
 * @param ranksOnMachine how many of them share this rank's cores
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares two, or changes the array.
record Wiring(Routes routes, long[] processes, int ranksOnMachine, LossWatch losses) {
  static boolean forcesTcp() {
    return Setting.TRANSPORT.value().equals("tcp");
  }

  /** Finds the job's other processes through its manager. Collective. */
  static Wiring launched(JobManager manager, long[] processes, ObjIntConsumer<String> aborter) {
    Optional<Fabric> fabric = manager.fabric();
    if (fabric.isPresent()) {
      fabric.get().join();
    }
    long self = processes[manager.rank()];
    var host = new ProcessHost(processes.length);
    boolean apart = forcesTcp() || Fabric.isWantedEverywhere();
    String compartment = apart ? Integer.toString(manager.rank()) : manager.compartment();
    var survey = new Survey(manager, processes, compartment, host.card());
    var routes = new Routes(host.connect(self, survey.neighbours, survey.mailboxes), survey.hosts);
    var wiring =
        new Wiring(
            routes,
            processes,
            survey.ranksOnMachine,
            new LossWatch(aborter, manager.toleratesFaults()));
    try {
      if (survey.neighbours.length < processes.length) {
        wiring.addNetwork(manager, fabric, survey.neighbours);
      }
      manager.barrier();
    } catch (RuntimeException e) {
      wiring.losses.stop();
      routes.close();
      throw e;
    }
    host.everyoneHasConnected();
    return wiring;
  }

  /** The wiring of ranks that are threads of that host. */
  static Wiring threads(ThreadHost host, int rank, long[] processes, LossWatch losses) {
    return new Wiring(new Routes(host.transport(rank)), processes, processes.length, losses);
  }

  /** Connects ranks that are threads, each with a host to itself, over loopback. */
  static void connectOverTcp(List<Wiring> ranks) {
    List<TcpNetwork> networks = ranks.stream().map(Wiring::addTcp).toList();
    List<String> cards = networks.stream().map(network -> network.listen(false)).toList();
    for (int rank = 0; rank < ranks.size(); rank++) {
      ranks.get(rank).joinTcp(networks.get(rank), cards, new long[0]);
    }
  }

  private void addNetwork(JobManager manager, Optional<Fabric> fabric, long[] neighbours) {
    if (fabric.isPresent() && !forcesTcp()) {
      routes.add(fabric.get().open(processes, routes.doorbell(), losses));
    } else {
      TcpNetwork network = addTcp();
      String card = network.listen(ranksOnMachine < processes.length);
      joinTcp(network, manager.exchange(card), neighbours);
    }
  }

  private TcpNetwork addTcp() {
    var network = new TcpNetwork(routes.self(), routes.doorbell(), losses);
    routes.add(network);
    return network;
  }

  private void joinTcp(TcpNetwork network, List<String> cards, long[] neighbours) {
    for (int rank = 0; rank < processes.length; rank++) {
      network.introduce(processes[rank], cards.get(rank));
    }
    var doorbells = new HashMap<Long, Doorbell>();
    for (long neighbour : neighbours) {
      doorbells.put(neighbour, routes.link(neighbour).doorbell());
    }
    network.watchOver(processes, doorbells);
  }
}
