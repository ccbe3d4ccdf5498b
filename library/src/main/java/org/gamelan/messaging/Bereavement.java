package org.gamelan.messaging;

import java.util.HashSet;
import java.util.stream.LongStream;
import org.gamelan.error.MpiException;
import org.gamelan.transport.Processes;
import org.gamelan.transport.StandInDoorbells;
import org.jspecify.annotations.Nullable;

/**
 * Takes in deaths and revocations, and ends the operations that they rule out. Whoever revokes
 * tells all members; if it dies, each rank that it has reached takes over. Runs under the engine's
 * lock.
 */
final class Bereavement {
  private final Faults faults;
  private final long self;
  private final int jobSize;
  private final Peers peers;
  private final Sender sender;
  private final Receiver receiver;
  private final StandInDoorbells doorbells = new StandInDoorbells();

  Bereavement(
      Faults faults, long self, int jobSize, Peers peers, Sender sender, Receiver receiver) {
    this.faults = faults;
    this.self = self;
    this.jobSize = jobSize;
    this.peers = peers;
    this.sender = sender;
    this.receiver = receiver;
  }

  void died(long process) {
    if (process == self || faults.isDead(process)) {
      return;
    }
    faults.dead.add(process);
    faults.any = true;
    Peer peer = peers.get(process);
    peer.bury(doorbells.dead());
    sweep();
    receiver.forget(arrival -> arrival.peer == peer && !arrival.senderDone);
    faults.heralds.forEach(
        (family, herald) -> {
          if (herald == process) {
            proclaim(family, everyoneKnown());
          }
        });
  }

  void revoke(Family family) {
    if (!Long.valueOf(self).equals(faults.heralds.get(family.id))) {
      proclaim(family.id, family.members);
      faults.any = true;
      sweep();
    }
  }

  void onRevoke(Peer herald, long family) {
    if (faults.heralds.putIfAbsent(family, herald.process()) == null) {
      faults.any = true;
      sweep();
    }
  }

  /** Before this rank leaves: a herald that is still about may yet die, and none take over. */
  void handOn() {
    if (faults.any) {
      for (Family family : faults.revokedFamilies()) {
        Long herald = faults.heralds.get(family.id);
        if (herald != null && !peers.get(herald).doorbell().isClosed()) {
          revoke(family);
        }
      }
    }
  }

  private void proclaim(long family, long[] processes) {
    faults.heralds.put(family, self);
    for (long process : processes) {
      Peer peer = peers.get(process);
      if (process != self && !peer.doorbell().isClosed()) {
        peer.control(Frame.REVOKE, family);
      }
    }
  }

  /** This rank may not have the communicator yet. To those outside it, the id means nothing. */
  private long[] everyoneKnown() {
    long first = self - Processes.rank(self);
    return LongStream.concat(
            LongStream.range(first, first + jobSize), peers.all().stream().mapToLong(Peer::process))
        .distinct()
        .toArray();
  }

  private void sweep() {
    sender.failAll(this::obstacle);
    receiver.failAll(this::obstacle);
    var revoked = new HashSet<Long>();
    faults.revokedFamilies().forEach(family -> revoked.addAll(family.revocable));
    receiver.forget(arrival -> revoked.contains(arrival.context));
  }

  @Nullable MpiException obstacle(Send send) {
    return faults.obstacleTo(send.space, send.destination);
  }

  private @Nullable MpiException obstacle(Receive receive, int source) {
    MpiException obstacle = faults.obstacleTo(receive.space, source);
    MpiException holdUp = source < 0 && receive.attended ? receive.wildcardHoldUp() : null;
    return obstacle != null || holdUp == null ? obstacle : FaultErrors.withdrawn(holdUp);
  }

  /** Starts a receive, once there have been faults. What a dead rank sent whole is still taken. */
  void start(Receive receive, Completions completions) {
    Arrival claimed = receive.claimed;
    MpiException obstacle =
        faults.obstacleTo(
            receive.space,
            claimed == null || claimed.senderDone ? Ranks.ANY_SOURCE : claimed.source);
    if (obstacle == null && !receiver.start(receive)) {
      obstacle = obstacle(receive, receive.wantedSource);
      if (obstacle != null) {
        receiver.withdraw(receive);
      }
    }
    if (obstacle != null) {
      completions.fail(receive, obstacle);
    }
  }

  /** Throws if a probe that has found nothing is in vain. */
  void checkProbe(Receive probe) {
    MpiException reason = obstacle(probe.attended(true), probe.wantedSource);
    if (reason != null) {
      throw reason;
    }
  }
}
