package org.gamelan.members;

import java.util.stream.LongStream;
import org.gamelan.endpoint.Realm;
import org.gamelan.group.Group;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.jspecify.annotations.Nullable;

/**
 * What the ranks of a new communicator have settled on.
 *
 * @param id the context id, which no other communicator of these processes has had
 * @param rank this process's place in the group
 * @param remote the other group of an intercommunicator
 * @param master a context of the same group, with which this one is revoked
 */
public record Blueprint(
    long id, Group group, int rank, @Nullable Group remote, @Nullable Context master) {
  public Blueprint(long id, Group group, int rank, @Nullable Group remote) {
    this(id, group, rank, remote, null);
  }

  /** For a group that this process is known to be in. */
  public static Blueprint of(long id, Group group) {
    return new Blueprint(id, group, group.rankOf(group.self()), null);
  }

  /** Where point-to-point messages go: to the remote group, if there is one. */
  public Context context(Engine engine) {
    if (master != null) {
      return master.over(id, rank, group.processes(), Context.Reach.PAIRS);
    } else if (remote == null) {
      return new Context(engine, id, rank, group.processes());
    }
    long[] both =
        LongStream.concat(LongStream.of(group.processes()), LongStream.of(remote.processes()))
            .toArray();
    return new Context(engine, id, rank, remote.processes(), both);
  }

  /** The same, to be revoked with that context. */
  public Blueprint serving(Context other) {
    return new Blueprint(id, group, rank, remote, other);
  }

  /** The same with the groups marked as that session's, if there is one. */
  public Blueprint in(@Nullable Realm session) {
    return session == null
        ? this
        : new Blueprint(
            id, group.in(session), rank, remote == null ? null : remote.in(session), master);
  }
}
