package org.gamelan.members;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.gamelan.collective.Collectives;
import org.gamelan.collective.Team;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Kind;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.group.Group;
import org.gamelan.group.Similarity;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/** One rank's view of a communicator's groups, and its private ways to reach them. */
public final class Members {
  /** The spaces for messages that no user's receive can match. */
  public enum Channel {
    SUBGROUP,
    BRIDGE,
    REDUCTION
  }

  // Children's ids are salted with numbers from 0 up, so these are negative.
  private static final long LOCAL_SALT = -1;
  private static final long WITHIN_SALT = -2;
  private static final long MINT_SALT = -3;
  private static final long CHANNEL_SALT = -4;

  private final Endpoint endpoint;
  private final Group group;
  private final @Nullable Group remote;
  private final Team team;
  private @Nullable Team within;
  private long children;

  public Members(Endpoint endpoint, Blueprint blueprint) {
    this.endpoint = endpoint;
    group = blueprint.group();
    remote = blueprint.remote();
    team =
        remote == null
            ? new Team(endpoint, endpoint.context(), null)
            : new Team(endpoint, localContext(LOCAL_SALT), endpoint.context());
  }

  private Context localContext(long salt) {
    long id =
        Context.deriveId(Context.deriveId(endpoint.context().id(), salt), group.processes()[0]);
    return endpoint.context().over(id, rank(), group.processes(), Context.Reach.PAIRS);
  }

  /** Runs a user's call: an error in any of its steps names it, and goes to the handler once. */
  public <T> T call(String name, Function<Members, T> steps) {
    try (var _ = endpoint.begin(CallKind.COLLECTIVE, name, Ranks.UNDEFINED, Ranks.UNDEFINED, 0)) {
      endpoint.checkNotFreed();
      return steps.apply(this);
    } catch (MpiException e) {
      throw e.isPlaced()
          ? MemberErrors.partOf(name, e).in(endpoint.engine().worldRank(), name)
          : endpoint.report(name, e);
    }
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Team team() {
    return team;
  }

  /** The local group. */
  public Group group() {
    return group;
  }

  /** Null unless this is an intercommunicator. */
  public @Nullable Group remote() {
    return remote;
  }

  public int rank() {
    return endpoint.context().rank();
  }

  /** How many ranks this one trades data with: the remote group, if there is one. */
  public int peers() {
    return endpoint.context().size();
  }

  /** Between two groups, the less alike pair decides. */
  public Similarity compare(Members other) {
    other.endpoint.checkNotFreed();
    if (other == this) {
      return Similarity.IDENTICAL;
    }
    Similarity remotes =
        Objects.requireNonNullElse(remote, Group.EMPTY)
            .compare(Objects.requireNonNullElse(other.remote, Group.EMPTY));
    return Collections.max(List.of(Similarity.CONGRUENT, group.compare(other.group), remotes));
  }

  public void checkOneGroup() {
    if (remote != null) {
      throw MemberErrors.twoGroups();
    }
  }

  public void checkRoot(int root) {
    if (contributes(root) && (root < 0 || root >= peers())) {
      throw CollectiveErrors.badRoot(root, peers(), remote != null);
    }
  }

  public boolean isRoot(int root) {
    return root == (remote == null ? rank() : Ranks.ROOT);
  }

  /** Whether this rank has a block in a gather or a scatter: not in the root's group, of two. */
  public boolean contributes(int root) {
    return remote == null || (root != Ranks.ROOT && root != Ranks.PROC_NULL);
  }

  /** The communicator's collectives. */
  public Steps blocking() {
    return new Steps(team.blocking());
  }

  /** The collectives of the local group alone. */
  public Steps withinGroup() {
    if (remote == null) {
      return blocking();
    }
    if (within == null) {
      within = new Team(endpoint, localContext(WITHIN_SALT), null);
    }
    return new Steps(within.blocking());
  }

  /** Whether all ranks give one value. Collective. */
  public boolean allSame(long value) {
    long[] bits = new long[2];
    compare(team.blocking(), value, bits);
    return agree(value, bits);
  }

  /** Starts {@link #allSame}. The request's value is made from the answer. */
  public <T> ValueRequest<T> startAllSame(long value, Function<Boolean, T> then) {
    long[] bits = new long[2];
    Request started = compare(team.nonblocking(UnaryOperator.identity()), value, bits);
    return ValueRequest.after(started, () -> then.apply(agree(value, bits)));
  }

  private static <R> R compare(Collectives<R> form, long value, long[] bits) {
    return form.perform(Kind.ALLREDUCE, new long[] {value, ~value}, bits, null, Op.BOR, 0);
  }

  private static boolean agree(long value, long[] bits) {
    return bits[0] == value && bits[1] == ~value;
  }

  /** Point-to-point messages between the same ranks, in a space of their own. */
  @SuppressWarnings("EnumOrdinal") // All ranks run the same library.
  public Endpoint channel(Channel channel) {
    Context context = endpoint.context().derive(CHANNEL_SALT - channel.ordinal());
    return new Endpoint(endpoint.local(), context, error -> endpoint.report("", error));
  }

  /** The id for a child that all ranks make together, and so count alike. It takes no message. */
  public long nextId() {
    return Context.deriveId(endpoint.context().id(), children++);
  }

  /** An id that this rank makes up alone, and has to tell the others. */
  public long mintId() {
    long minter =
        Context.deriveId(Context.deriveId(endpoint.context().id(), MINT_SALT), group.self());
    return Context.deriveId(minter, endpoint.local().nextSerial());
  }

  /** The same ranks under the {@link #nextId}. */
  public Blueprint nextDuplicate() {
    return new Blueprint(nextId(), group, rank(), remote);
  }

  /** Refuses new calls. Operations under way go on. */
  public void close() {
    endpoint.free();
    team.close();
    if (within != null) {
      within.close();
    }
  }
}
