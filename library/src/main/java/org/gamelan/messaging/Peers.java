package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.transport.Link;
import org.gamelan.transport.Processes;
import org.gamelan.transport.Routes;
import org.jspecify.annotations.Nullable;

/** The peers that a rank has had to do with. The table grows on first contact. */
final class Peers {
  /** Peers with frames that wait for room. */
  final List<Peer> backlogged = new ArrayList<>();

  final Outsiders outsiders;

  private final Routes routes;
  private final Map<Long, Peer> byProcess = new HashMap<>();
  private Peer[] senders = new Peer[0];

  Peers(Engine engine, Routes routes) {
    this.routes = routes;
    outsiders = new Outsiders(engine, this);
  }

  Peer get(long process) {
    Peer peer = byProcess.get(process);
    if (peer == null) {
      peer = new Peer(routes.link(process), this, !Processes.inSameJob(process, routes.self()));
      byProcess.put(process, peer);
    }
    return peer;
  }

  /** Null if this rank has had nothing to do with it. */
  @Nullable Peer find(long process) {
    return byProcess.get(process);
  }

  void forget(long process) {
    Peer peer = byProcess.remove(process);
    if (peer != null) {
      list(peer, false);
    }
    routes.forget(process);
  }

  Collection<Peer> all() {
    return byProcess.values();
  }

  /** The peers that have sent to this rank and still can, and so are worth polling. */
  Peer[] senders() {
    routes.poll();
    for (Link link = routes.accept(); link != null; link = routes.accept()) {
      takeChange(link);
    }
    return senders;
  }

  private void takeChange(Link link) {
    Peer peer = link.isSilent() ? find(link.process()) : get(link.process());
    if (peer != null) {
      list(peer, !peer.link.isSilent());
    }
    if (link.isSilent() && !Processes.inSameJob(link.process(), routes.self())) {
      outsiders.fellSilent(link.process());
    }
  }

  private void list(Peer peer, boolean isSender) {
    var listed = new ArrayList<>(Arrays.asList(senders));
    listed.remove(peer);
    if (isSender) {
      listed.add(peer);
    }
    senders = listed.toArray(new Peer[0]);
  }

  void markBacklogged(Peer peer) {
    if (!peer.listedAsBacklogged) {
      peer.listedAsBacklogged = true;
      backlogged.add(peer);
    }
  }
}
