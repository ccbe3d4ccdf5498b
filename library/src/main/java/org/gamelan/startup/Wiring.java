package org.gamelan.startup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.gamelan.os.Os;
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
  /** Where a rank is: its machine, who there shares its memory, and its mailbox. */
  private record Place(String machine, String compartment, String mailbox) {
    private static final String BETWEEN = "|";

    static Place parse(String text) {
      String[] fields = text.split("\\|", 3);
      return new Place(fields[0], fields[1], fields[2]);
    }

    String text() {
      return String.join(BETWEEN, machine, compartment, mailbox);
    }
  }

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
    var here = new Place(Os.CURRENT.machine(), compartment, host.card());
    List<String> places = manager.exchange(here.text());

    var neighbours = new long[processes.length];
    var mailboxes = new ArrayList<String>();
    var hosts = new long[processes.length];
    var firstOnHost = new HashMap<String, Long>();
    int ranksOnMachine = 0;
    for (int rank = 0; rank < processes.length; rank++) {
      Place place = Place.parse(places.get(rank));
      Long first =
          firstOnHost.putIfAbsent(place.machine.concat(place.compartment), processes[rank]);
      hosts[rank] = first == null ? processes[rank] : first;
      if (place.machine.equals(here.machine)) {
        ranksOnMachine++;
        if (place.compartment.equals(here.compartment)) {
          neighbours[mailboxes.size()] = processes[rank];
          mailboxes.add(place.mailbox);
        }
      }
    }
    neighbours = Arrays.copyOf(neighbours, mailboxes.size());
    var routes =
        new Routes(
            host.connect(self, neighbours, mailboxes),
            firstOnHost.size() > 1 ? hosts : new long[0]);
    var wiring =
        new Wiring(
            routes, processes, ranksOnMachine, new LossWatch(aborter, manager.toleratesFaults()));
    try {
      if (neighbours.length < processes.length && fabric.isPresent() && !forcesTcp()) {
        routes.add(fabric.get().open(processes, routes.doorbell(), wiring.losses));
      } else if (neighbours.length < processes.length) {
        TcpNetwork network = wiring.addTcp();
        String card = network.listen(ranksOnMachine < processes.length);
        wiring.joinTcp(network, manager.exchange(card), neighbours);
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
