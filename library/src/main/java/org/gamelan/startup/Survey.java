package org.gamelan.startup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import org.gamelan.os.Os;

/** Where the ranks of a launched job are, as one of them sees it. */
final class Survey {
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

  /** The processes that share memory with this one, which is among them, in ascending order. */
  final long[] neighbours;

  /** The cards of the neighbours' mailboxes. */
  final List<String> mailboxes = new ArrayList<>();

  /** For each rank, the first process of its host. Empty if there is only one host. */
  final long[] hosts;

  /** How many ranks share this one's cores. */
  final int ranksOnMachine;

  /** Collective: tells the others of this rank's compartment and mailbox, and hears of theirs. */
  Survey(JobManager manager, long[] processes, String compartment, String mailbox) {
    var here = new Place(Os.CURRENT.machine(), compartment, mailbox);
    List<String> places = manager.exchange(here.text());
    var near = new long[processes.length];
    var firsts = new long[processes.length];
    var firstOnHost = new HashMap<String, Long>();
    int onMachine = 0;
    for (int rank = 0; rank < processes.length; rank++) {
      Place place = Place.parse(places.get(rank));
      Long first =
          firstOnHost.putIfAbsent(place.machine.concat(place.compartment), processes[rank]);
      firsts[rank] = first == null ? processes[rank] : first;
      if (place.machine.equals(here.machine)) {
        onMachine++;
        if (place.compartment.equals(here.compartment)) {
          near[mailboxes.size()] = processes[rank];
          mailboxes.add(place.mailbox);
        }
      }
    }
    neighbours = Arrays.copyOf(near, mailboxes.size());
    hosts = firstOnHost.size() > 1 ? firsts : new long[0];
    ranksOnMachine = onMachine;
  }
}
