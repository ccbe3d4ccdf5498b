package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.transport.Link;
import org.gamelan.transport.Routes;

/** The peers that a rank has had to do with. The table grows on first contact. */
final class Peers {
  /** Peers with frames that wait for room. */
  final List<Peer> backlogged = new ArrayList<>();

  private final Routes routes;
  private final Map<Long, Peer> byProcess = new HashMap<>();
  private Peer[] senders = new Peer[0];

  Peers(Routes routes) {
    this.routes = routes;
  }

  Peer get(long process) {
    Peer peer = byProcess.get(process);
    if (peer == null) {
      peer = new Peer(routes.link(process), this);
      byProcess.put(process, peer);
    }
    return peer;
  }

  Collection<Peer> all() {
    return byProcess.values();
  }

  /** The peers that have ever sent to this rank, and so are worth polling. */
  Peer[] senders() {
    routes.poll();
    for (Link link = routes.accept(); link != null; link = routes.accept()) {
      senders = Arrays.copyOf(senders, senders.length + 1);
      senders[senders.length - 1] = get(link.process());
    }
    return senders;
  }

  void markBacklogged(Peer peer) {
    if (!peer.listedAsBacklogged) {
      peer.listedAsBacklogged = true;
      backlogged.add(peer);
    }
  }
}
