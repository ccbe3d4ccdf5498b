package org.gamelan.communicator;

import java.util.Optional;
import org.gamelan.creation.CreationErrors;
import org.gamelan.creation.HardwareSplits;
import org.gamelan.creation.Splits;
import org.gamelan.creation.Subgroups;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;

/**
 * The calls that make a communicator from another (MPI 5.0, section 7.4.2). All its ranks make them
 * together, except for {@link #createGroup}. The new one has the old one's error handler, and is an
 * {@link Intercommunicator} if the old one is. A rank that is not a member gets an empty result.
 */
public sealed interface CreationCalls extends MemberCalls permits Communicator {
  /** {@link #duplicate(Info)} with no hints ({@code MPI_Comm_dup}). */
  default Communicator duplicate() {
    return duplicate(Info.NONE);
  }

  /**
   * The same ranks and topology with a new space for messages, and the attributes that their keys
   * copy. Name and hints are not copied ({@code MPI_Comm_dup_with_info}).
   */
  default Communicator duplicate(Info hints) {
    return Offspring.duplicate((Communicator) this, hints);
  }

  /** One communicator for each color, with ranks in their old order ({@code MPI_Comm_split}). */
  default Communicator split(int color) {
    return split(color, 0);
  }

  /**
   * One communicator for each color, which is 0 or more. Ranks are ordered by key, and then by old
   * rank ({@code MPI_Comm_split}).
   */
  default Communicator split(int color, int key) {
    return child(members().call("split", all -> Splits.splitAll(all, color, key)));
  }

  /** One communicator of the ranks that say true, in their old order ({@code MPI_Comm_split}). */
  default Optional<Communicator> splitIf(boolean member) {
    return splitIf(member, 0, 0);
  }

  /** A split that ranks may stay out of ({@code MPI_Comm_split} with {@code MPI_UNDEFINED}). */
  default Optional<Communicator> splitIf(boolean member, int color, int key) {
    return members()
        .call("split", all -> Splits.split(all, Splits.color(member, color), key))
        .map(this::child);
  }

  /** The ranks on this host ({@code MPI_Comm_split_type} with {@code MPI_COMM_TYPE_SHARED}). */
  default Communicator splitShared() {
    return splitType(SplitType.SHARED, 0, Info.NONE)
        .orElseThrow(() -> members().endpoint().report("splitType", CreationErrors.aloneOnHost()));
  }

  /** A split by the hardware that ranks share ({@code MPI_Comm_split_type}). */
  default Optional<Communicator> splitType(SplitType type, int key, Info hints) {
    return members()
        .call(
            "splitType",
            all ->
                switch (type) {
                  case SHARED -> HardwareSplits.byHost(all, key);
                  case HARDWARE_GUIDED -> HardwareSplits.guided(all, key, hints);
                  case HARDWARE_UNGUIDED -> HardwareSplits.unguided(all, key, hints);
                  case NONE -> Splits.split(all, Splits.OUTSIDE, key);
                })
        .map(this::child);
  }

  /**
   * A communicator over a subgroup. Ranks may give different, disjoint groups ({@code
   * MPI_Comm_create}).
   */
  default Optional<Communicator> create(Group group) {
    return members().call("create", all -> Splits.create(all, group)).map(this::child);
  }

  /**
   * Like {@link #create}, but only the group's members call it. Threads that do so at the same time
   * give different tags ({@code MPI_Comm_create_group}).
   */
  default Optional<Communicator> createGroup(Group group, int tag) {
    return members().call("createGroup", all -> Subgroups.create(all, group, tag)).map(this::child);
  }

  private Communicator child(Blueprint blueprint) {
    return Offspring.of((Communicator) this, blueprint);
  }
}
