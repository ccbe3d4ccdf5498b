package org.gamelan.creation;

import java.util.Optional;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;

/** Splits by the hardware that ranks share ({@code MPI_Comm_split_type}). */
public final class HardwareSplits {
  private static final String PROCESS_SET = "mpi_pset_name";
  private static final String RESOURCE_TYPE = "mpi_hw_resource_type";

  private HardwareSplits() {}

  /** One part for each host. */
  public static Optional<Blueprint> byHost(Members parent, int key) {
    return Splits.split(parent, Hardware.MACHINE.color(host(parent)), key);
  }

  /** For each level, whether this thread is confined to one part of it. */
  public static Info resources() {
    var info = Info.of();
    for (Hardware level : Hardware.values()) {
      info.set(level.resourceType(), Boolean.toString(level.color(0) != Splits.OUTSIDE));
    }
    return info;
  }

  /** One part for each resource of the type, or for each process set, that the hints name. */
  public static Optional<Blueprint> guided(Members parent, int key, Info hints) {
    Optional<ProcessSet> set = hints.get(PROCESS_SET).flatMap(ProcessSet::named);
    if (set.isPresent()) {
      return Splits.split(parent, set.get().color(parent.endpoint().local()), key);
    }
    Optional<Hardware> level = hints.get(RESOURCE_TYPE).flatMap(Hardware::named);
    return Splits.split(
        parent, level.map(found -> found.color(host(parent))).orElse(Splits.OUTSIDE), key);
  }

  /** Splits by the largest level that divides the ranks, and names it in the hints. */
  public static Optional<Blueprint> unguided(Members parent, int key, Info hints) {
    parent.checkOneGroup();
    for (Hardware level : Hardware.values()) {
      long color = level.color(host(parent));
      if (!parent.allSame(color)) {
        Optional<Blueprint> part = Splits.split(parent, color, key);
        if (part.isPresent() && !hints.equals(Info.NONE)) {
          hints.set(RESOURCE_TYPE, level.resourceType());
        }
        return part;
      }
    }
    return Optional.empty();
  }

  private static long host(Members parent) {
    return parent.endpoint().engine().routes().host();
  }
}
