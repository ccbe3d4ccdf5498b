package org.gamelan.values;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.gamelan.codec.Parcel;
import org.gamelan.members.Members;
import org.jspecify.annotations.Nullable;

/** The collectives that move one object from or to each rank. */
public final class ObjectCollectives {
  private ObjectCollectives() {}

  /** The root keeps its own object, not a copy. */
  @SuppressWarnings("NullAway") // Null only if null was given.
  public static <T> T broadcast(Members members, @Nullable T value, Class<T> type, int root) {
    Parcel parcel = Parcels.broadcast(members, (to, _) -> to.add(value), root);
    return members.isRoot(root) || !members.contributes(root) ? value : parcel.single(type);
  }

  public static <T> Optional<List<T>> gather(
      Members members, @Nullable T value, Class<T> type, int root) {
    return Parcels.gather(members, (to, _) -> to.add(value), root).map(all -> decode(all, type));
  }

  public static <T> List<T> allgather(Members members, @Nullable T value, Class<T> type) {
    return decode(Parcels.allgather(members, (to, _) -> to.add(value)), type);
  }

  @SuppressWarnings("NullAway") // Null only if null, or nothing, was sent.
  public static <T> T scatter(
      Members members, @Nullable List<? extends T> values, Class<T> type, int root) {
    Optional<Parcel> parcel = Parcels.scatter(members, oneEach(members, values), root);
    return parcel.isPresent() ? parcel.get().single(type) : null;
  }

  public static <T> List<T> alltoall(Members members, List<? extends T> values, Class<T> type) {
    return decode(Parcels.alltoall(members, oneEach(members, values)), type);
  }

  private static Packer oneEach(Members members, @Nullable List<?> values) {
    List<?> each = values == null ? Collections.emptyList() : values;
    return (to, destination) -> {
      ValueErrors.checkOneEach(each.size(), members.peers());
      return to.add(each.get(destination));
    };
  }

  private static <T> List<T> decode(List<Parcel> parcels, Class<T> type) {
    return parcels.stream().map(parcel -> parcel.single(type)).toList();
  }
}
