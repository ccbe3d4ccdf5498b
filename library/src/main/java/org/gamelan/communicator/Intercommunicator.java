package org.gamelan.communicator;

import java.util.Objects;
import java.util.Optional;
import org.gamelan.creation.Bridges;
import org.gamelan.creation.FromGroups;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.jspecify.annotations.Nullable;

/**
 * A communicator between two disjoint groups (MPI 5.0, section 7.6). {@link #rank}, {@link #size}
 * and {@link #group} describe the local group; sources, destinations and roots are ranks of the
 * remote one.
 */
public final class Intercommunicator extends Communicator {
  Intercommunicator(Communicator parent, Blueprint blueprint) {
    super(parent, blueprint);
  }

  /**
   * Joins two groups; all ranks of both call it ({@code MPI_Intercomm_create}). The last three
   * arguments count only at the leaders.
   *
   * @param local this rank's group
   * @param leader the rank in {@code local} that speaks for it
   * @param peer a communicator that has both leaders
   * @param remoteLeader the other group's leader, by its rank in {@code peer}
   * @param tag tells apart calls between the same leaders; no ordinary receive can match it
   */
  public static Intercommunicator create(
      Communicator local, int leader, @Nullable Communicator peer, int remoteLeader, int tag) {
    var between = peer == null ? null : peer.members();
    return new Intercommunicator(
        local,
        local
            .members()
            .call(
                "Intercommunicator.create",
                all -> Bridges.connect(all, leader, between, remoteLeader, tag)));
  }

  /**
   * Joins a session's communicator to a remote group.
   *
   * @hidden
   */
  public static Intercommunicator toGroup(
      Communicator local, int leader, Group remote, int remoteLeader, String tag) {
    return new Intercommunicator(
        local,
        local
            .members()
            .call(
                "createIntercommunicator",
                all -> FromGroups.bridge(all, leader, remote, remoteLeader, tag)));
  }

  /** The communicator itself, if it is between two groups ({@code MPI_Comm_test_inter}). */
  public static Optional<Intercommunicator> of(Communicator communicator) {
    return communicator instanceof Intercommunicator both ? Optional.of(both) : Optional.empty();
  }

  /** The other group ({@code MPI_Comm_remote_group}). */
  public Group remoteGroup() {
    return Objects.requireNonNull(members().remote());
  }

  /** The number of ranks in the other group ({@code MPI_Comm_remote_size}). */
  public int remoteSize() {
    return remoteGroup().size();
  }

  /**
   * Both groups as one; the group that says {@code high} comes second ({@code
   * MPI_Intercomm_merge}).
   */
  public Communicator merge(boolean high) {
    return Offspring.of(this, members().call("merge", all -> Bridges.merge(all, high)));
  }

  @Override
  public Intercommunicator duplicate() {
    return duplicate(Info.NONE);
  }

  @Override
  public Intercommunicator duplicate(Info hints) {
    return (Intercommunicator) super.duplicate(hints);
  }

  @Override
  public Intercommunicator split(int color) {
    return split(color, 0);
  }

  /** Joins the ranks of each color in one group to those in the other, which must have some. */
  @Override
  public Intercommunicator split(int color, int key) {
    return (Intercommunicator) super.split(color, key);
  }
}
