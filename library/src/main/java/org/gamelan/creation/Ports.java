package org.gamelan.creation;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.endpoint.Sends;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Ranks;
import org.gamelan.request.SendMode;
import org.jspecify.annotations.Nullable;

/**
 * A rank's open ports, through which two groups meet without a communicator in common. The caller's
 * leader sends its introduction to the port, and is answered in a context that its id names.
 */
public final class Ports {
  private final Set<PortName> open = ConcurrentHashMap.newKeySet();

  private Ports() {}

  private static Set<PortName> openAt(LocalRank rank) {
    return rank.shared(Ports.class, Ports::new).open;
  }

  public static PortName open(LocalRank rank) {
    var name = new PortName(rank.jobId(), rank.engine().self(), new SecureRandom().nextLong());
    openAt(rank).add(name);
    return name;
  }

  public static void close(LocalRank rank, @Nullable String name) {
    if (!openAt(rank).remove(PortName.parse(name))) {
      throw CreationErrors.portNotOpenHere(PortName.parse(name));
    }
  }

  public static Blueprint accept(Members local, @Nullable String name, int leader) {
    return Bridges.join(
        local,
        leader,
        own -> {
          PortName port = PortName.parse(name);
          if (!openAt(local.endpoint().local()).contains(port)) {
            throw CreationErrors.portNotOpenHere(port);
          }
          long[] caller = receive(line(local, port.secret(), port.process()));
          // A caller lists its leader last.
          send(line(local, caller[0], caller[caller.length - 1]), own);
          return Arrays.copyOf(caller, caller.length - 1);
        });
  }

  public static Blueprint connect(Members local, @Nullable String name, int leader) {
    return Bridges.join(
        local,
        leader,
        own -> {
          PortName port = PortName.parse(name);
          if (port.job() != local.endpoint().local().jobId()) {
            throw CreationErrors.portOfAnotherJob(port);
          }
          Bridges.checkDisjoint(local.group(), LongStream.of(port.process()));
          long[] knock = Arrays.copyOf(own, own.length + 1);
          knock[own.length] = local.group().self();
          send(line(local, port.secret(), port.process()), knock);
          return receive(line(local, own[0], port.process()));
        });
  }

  /** A context in which one process is the only address. */
  private static Endpoint line(Members local, long id, long process) {
    Endpoint owner = local.endpoint();
    var context = new Context(owner.engine(), id, 0, new long[] {process});
    return new Endpoint(owner.local(), context, error -> owner.report("", error));
  }

  private static void send(Endpoint line, long[] introduction) {
    Sends.send(line, introduction, 0, null, 0, 0, SendMode.STANDARD);
  }

  private static long[] receive(Endpoint line) {
    return ObjectMessages.receive(line, long[].class, Ranks.ANY_SOURCE, 0);
  }
}
