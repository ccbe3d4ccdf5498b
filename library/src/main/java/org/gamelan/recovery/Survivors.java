package org.gamelan.recovery;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.FaultErrors;
import org.gamelan.messaging.Faults;
import org.gamelan.request.Request;
import org.gamelan.request.ValueRequest;

/** The calls of one communicator that work whoever has died, and also once it is revoked. */
public final class Survivors {
  private static final long AGREEMENT_SALT = 0x73757276_69766f72L;

  private final Members members;
  private final Endpoint endpoint;
  private final Faults faults;

  /** All members. Of two groups, the one with the lower first process comes first. */
  private final Context all;

  private final boolean localComesFirst;
  private int agreements;

  public Survivors(Members members) {
    this.members = members;
    this.endpoint = members.endpoint();
    this.faults = endpoint.engine().faults();
    long[] local = members.group().processes();
    long[] remote = Objects.requireNonNullElse(members.remote(), Group.EMPTY).processes();
    localComesFirst = remote.length == 0 || local[0] < remote[0];
    long[] processes =
        Stream.of(localComesFirst ? local : remote, localComesFirst ? remote : local)
            .flatMapToLong(LongStream::of)
            .toArray();
    int rank = members.rank() + (localComesFirst ? 0 : remote.length);
    Context own = endpoint.context();
    all =
        own.over(
            Context.deriveId(own.id(), AGREEMENT_SALT), rank, processes, Context.Reach.SURVIVORS);
  }

  /** The members known to be dead, in the order in which that became known. */
  public Group failed() {
    return Group.of(
        faults.deadOf(all).stream().mapToLong(process -> process).toArray(),
        endpoint.engine().self());
  }

  /** Starts to agree on the AND of the flags: of the remote group's, if there is one. */
  public ValueRequest<Integer> agree(String call, int flag) {
    int ownHalf = localComesFirst ? 0 : Integer.SIZE;
    int wantedHalf = members.remote() == null ? 0 : Integer.SIZE - ownHalf;
    return start(
        call,
        ~(Integer.toUnsignedLong(~flag) << ownHalf),
        verdict -> {
          int surprise = verdict.firstSurprise();
          if (surprise >= 0) {
            throw FaultErrors.died(endpoint.context(), all.process(surprise));
          }
          return (int) (verdict.flags() >> wantedHalf);
        });
  }

  /** Starts to agree on who is left, and makes something of those. */
  public <T> ValueRequest<T> shrink(String call, Function<Blueprint, T> maker) {
    long id = Context.deriveId(all.id(), agreements);
    return start(call, 0, verdict -> maker.apply(without(verdict.dead(), id)));
  }

  private Blueprint without(BitSet dead, long id) {
    int size = members.group().size();
    Group local = living(localComesFirst ? 0 : all.size() - size, size, dead);
    if (members.remote() == null) {
      return Blueprint.of(id, local);
    }
    Group remote = living(localComesFirst ? size : 0, all.size() - size, dead);
    if (remote.size() == 0) {
      throw FaultErrors.remoteGroupDied();
    }
    return new Blueprint(id, local, local.rankOf(local.self()), remote);
  }

  private Group living(int first, int count, BitSet dead) {
    return Group.of(
        IntStream.range(first, first + count)
            .filter(member -> !dead.get(member))
            .mapToLong(all::process)
            .toArray(),
        endpoint.engine().self());
  }

  private <T> ValueRequest<T> start(String call, long flags, Function<Ballot, T> then) {
    int acknowledged = faults.acknowledge(all, 0);
    List<Long> dead = faults.deadOf(all);
    var ballot = new Ballot(flags, places(dead), places(dead.subList(0, acknowledged)));
    var agreement = new Agreement(all, agreements++ & Integer.MAX_VALUE, ballot);
    endpoint.engine().start(agreement);
    return ValueRequest.after(
        Request.of(endpoint, call, agreement),
        () -> then.apply(Objects.requireNonNull(agreement.verdict())));
  }

  private BitSet places(List<Long> processes) {
    var places = new BitSet();
    for (int member = 0; member < all.size(); member++) {
      places.set(member, processes.contains(all.process(member)));
    }
    return places;
  }
}
