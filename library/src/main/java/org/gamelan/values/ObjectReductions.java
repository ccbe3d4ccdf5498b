package org.gamelan.values;

import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.gamelan.codec.Parcel;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.error.MpiException;
import org.gamelan.members.Members;
import org.gamelan.messaging.Ranks;
import org.gamelan.request.SendMode;
import org.jspecify.annotations.Nullable;

/**
 * Combines the ranks' objects in rank order, up a binomial tree to rank 0, which then broadcasts
 * the result or the failure. Cost: 2 log p messages. Between two groups it gathers and folds.
 */
public final class ObjectReductions<T> {
  private final Members members;
  private final Class<T> type;
  private final BinaryOperator<T> operator;
  private final Endpoint channel;
  private T partial;
  private @Nullable MpiException failure;

  private ObjectReductions(Members members, T value, Class<T> type, BinaryOperator<T> operator) {
    this.members = members;
    this.partial = value;
    this.type = type;
    this.operator = operator;
    channel = members.channel(Members.Channel.REDUCTION);
  }

  public static <T> T allreduce(
      Members members, T value, Class<T> type, BinaryOperator<T> operator) {
    var reduction = new ObjectReductions<>(members, value, type, operator);
    if (members.remote() != null) {
      return reduction.fold(ObjectCollectives.allgather(members, value, type));
    }
    reduction.combineAtFirstRank();
    Parcel result = reduction.announce((to, _) -> to.add(reduction.result()), 0);
    return members.rank() == 0 ? reduction.partial : result.single(type);
  }

  public static <T> Optional<T> reduce(
      Members members, T value, Class<T> type, BinaryOperator<T> operator, int root) {
    var reduction = new ObjectReductions<>(members, value, type, operator);
    if (members.remote() != null) {
      return ObjectCollectives.gather(members, value, type, root).map(reduction::fold);
    }
    members.checkRoot(root);
    reduction.combineAtFirstRank();
    reduction.moveTo(root);
    Packer outcome =
        (to, _) -> {
          reduction.result();
          return to.add(null);
        };
    reduction.announce(outcome, root).open(type);
    return members.isRoot(root) ? Optional.ofNullable(reduction.partial) : Optional.empty();
  }

  /** The objects of the ranks up to this one, combined along a chain. Cost: p messages. */
  public static <T> T scan(Members members, T value, Class<T> type, BinaryOperator<T> operator) {
    var reduction = new ObjectReductions<>(members, value, type, operator);
    int rank = members.rank();
    if (rank > 0) {
      reduction.receivePartial(
          rank - 1, (own, lower) -> reduction.combine(lower, reduction.copyOf(own)));
    }
    if (rank + 1 < members.peers()) {
      reduction.sendPartial(rank + 1);
    }
    return reduction.result();
  }

  private T copyOf(T value) {
    return new Outgoing(members, (to, _) -> to.add(value), 1).first().single(type);
  }

  private void combineAtFirstRank() {
    int rank = members.rank();
    for (int step = 1; step < members.peers(); step *= 2) {
      if ((rank & step) != 0) {
        sendPartial(rank - step);
        return;
      }
      if (rank + step < members.peers()) {
        receivePartial(rank + step, this::combine);
      }
    }
  }

  private void moveTo(int root) {
    if (root != 0 && members.rank() == 0) {
      sendPartial(root);
    } else if (root != 0 && members.rank() == root) {
      receivePartial(0, (_, total) -> total);
    }
  }

  private void sendPartial(int destination) {
    var outgoing = new Outgoing(members, (to, _) -> to.add(result()), 1);
    Sends.send(channel, outgoing.first().data(), 0, null, destination, 0, SendMode.STANDARD);
    failure = outgoing.failure();
  }

  private void receivePartial(int source, BinaryOperator<T> merge) {
    Receives.Found found = Receives.claim(channel, "reduceObjects", source, Ranks.ANY_TAG);
    Parcel parcel = Parcel.blank((int) found.status().bytes());
    Receives.receive(channel, found, parcel.data());
    try {
      partial = merge.apply(result(), parcel.single(type));
    } catch (MpiException e) {
      failure = e;
    }
  }

  /** Broadcasts; then a rank that has failed throws its own error, which has the cause. */
  private Parcel announce(Packer packer, int root) {
    Parcel parcel = Parcels.broadcast(members, packer, root);
    result();
    return parcel;
  }

  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  private T result() {
    if (failure != null) {
      throw failure;
    }
    return partial;
  }

  private T fold(List<T> values) {
    T total = values.getFirst();
    for (T value : values.subList(1, values.size())) {
      total = combine(total, value);
    }
    return total;
  }

  private T combine(T left, T right) {
    try {
      return operator.apply(left, right);
    } catch (RuntimeException e) {
      throw ValueErrors.operatorFailed(e);
    }
  }
}
