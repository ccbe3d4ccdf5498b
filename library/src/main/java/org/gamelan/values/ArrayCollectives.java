package org.gamelan.values;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.gamelan.codec.Decoder;
import org.gamelan.codec.Parcel;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.members.Members;
import org.jspecify.annotations.Nullable;

/**
 * Joins the ranks' arrays into one, or cuts one into parts. Primitive arrays move as plain data
 * after their lengths; arrays of objects, rows too, move as parcels.
 */
public final class ArrayCollectives {
  private ArrayCollectives() {}

  public static <A> Optional<A> gather(Members members, A part, int root) {
    Class<?> element = elementOf(part);
    if (part instanceof Object[] objects) {
      return Parcels.gather(members, all(objects), root).map(parcels -> join(parcels, element));
    }
    int[] counts = new int[members.peers()];
    members.blocking().gather(new int[] {Array.getLength(part)}, counts, root);
    A whole = newArray(element, counts);
    members.blocking().gather(part, Blocks.of(whole, counts), root);
    return members.isRoot(root) ? Optional.of(whole) : Optional.empty();
  }

  public static <A> A allgather(Members members, A part) {
    Class<?> element = elementOf(part);
    if (part instanceof Object[] objects) {
      return join(Parcels.allgather(members, all(objects)), element);
    }
    int[] counts = new int[members.peers()];
    members.blocking().allgather(new int[] {Array.getLength(part)}, counts);
    A whole = newArray(element, counts);
    members.blocking().allgather(part, Blocks.of(whole, counts));
    return whole;
  }

  /** The root first tells the array's class, by an empty one, and its length. */
  public static <A> A scatter(Members members, @Nullable A whole, int root) {
    members.checkOneGroup();
    Packer describe =
        (to, _) -> to.add(new Object[] {newArray(elementOf(whole)), Array.getLength(whole)}, 0, 2);
    Decoder description = Parcels.broadcast(members, describe, root).open(Object.class);
    var told = new Object[description.count()];
    description.readInto(told, 0);
    if (told.length != 2 || !(told[1] instanceof Integer length)) {
      throw ValueErrors.notScattering(root);
    }
    Class<?> element = elementOf(told[0]);
    int[] starts = new int[members.peers() + 1];
    int[] counts = new int[members.peers()];
    Arrays.setAll(counts, rank -> length / counts.length + (rank < length % counts.length ? 1 : 0));
    Arrays.setAll(starts, rank -> rank == 0 ? 0 : starts[rank - 1] + counts[rank - 1]);
    if (!element.isPrimitive()) {
      Packer slices =
          (to, rank) ->
              to.add((Object[]) Objects.requireNonNull(whole), starts[rank], counts[rank]);
      return join(Parcels.scatter(members, slices, root).stream().toList(), element);
    }
    A part = newArray(element, counts[members.rank()]);
    members.blocking().scatter(Blocks.of(whole, counts), part, root);
    return part;
  }

  public static <A> A[] alltoall(Members members, A[] parts) {
    @SuppressWarnings("unchecked")
    Class<A> type = (Class<A>) elementOf(parts);
    A[] received = newArray(type, members.peers());
    if (!type.isArray() || !type.getComponentType().isPrimitive()) {
      return ObjectCollectives.alltoall(members, Arrays.asList(parts), type).toArray(received);
    }
    ValueErrors.checkOneEach(parts.length, received.length);
    int[] counts = new int[received.length];
    int[] own =
        Arrays.stream(parts).mapToInt(part -> part == null ? 0 : Array.getLength(part)).toArray();
    members.blocking().alltoall(own, counts);
    Arrays.setAll(received, rank -> newArray(type.getComponentType(), counts[rank]));
    members.blocking().alltoall(blocks(parts), blocks(received));
    return received;
  }

  private static Blocks blocks(Object[] arrays) {
    return Blocks.of(Arrays.stream(arrays).map(Data::of).toArray(Data[]::new));
  }

  private static Packer all(Object[] objects) {
    return (to, _) -> to.add(objects, 0, objects.length);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <A> A join(List<Parcel> parcels, Class<?> element) {
    List<Decoder> parts = parcels.stream().map(parcel -> parcel.open(element)).toList();
    A whole = newArray(element, parts.stream().mapToInt(Decoder::count).toArray());
    int offset = 0;
    for (Decoder part : parts) {
      part.readInto((Object[]) whole, offset);
      offset += part.count();
    }
    return whole;
  }

  private static Class<?> elementOf(@Nullable Object array) {
    if (array == null || !array.getClass().isArray()) {
      throw ValueErrors.notAnArray(array);
    }
    return array.getClass().getComponentType();
  }

  /** An array with room for parts of these lengths. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <A> A newArray(Class<?> element, int... counts) {
    long total = Arrays.stream(counts).asLongStream().sum();
    if (total > ValueErrors.LONGEST_ARRAY) {
      throw ValueErrors.tooLong(total);
    }
    return (A) Array.newInstance(element, (int) total);
  }
}
