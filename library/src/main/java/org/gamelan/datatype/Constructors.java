package org.gamelan.datatype;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.Layout;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of the standard's constructors, and compiles them into layouts. */
final class Constructors {
  private Constructors() {}

  static Datatype contiguous(Datatype element, long count) {
    checkCount("the count", count);
    return derive(
        "contiguous",
        element,
        () -> element.layout().repeat(count),
        () -> new Construction.Contiguous(count, element.handle()));
  }

  static Datatype vector(Datatype element, long count, long length, long stride, boolean inBytes) {
    checkCount("the count", count);
    checkCount("the block length", length);
    long unit = inBytes || count <= 1 ? 1 : element.extent();
    return derive(
        inBytes ? "hvector" : "vector",
        element,
        () -> element.layout().repeat(length).repeat(count, Math.multiplyExact(stride, unit)),
        () ->
            inBytes
                ? new Construction.Hvector(count, length, stride, element.handle())
                : new Construction.Vector(count, length, stride, element.handle()));
  }

  static Datatype indexed(
      Datatype element, long[] blockLengths, long[] displacements, boolean inBytes) {
    long[] lengths = blockLengths.clone();
    long[] places = displacements.clone();
    checkLengths("block lengths", lengths.length, "displacements", places.length);
    return derive(
        inBytes ? "hindexed" : "indexed",
        element,
        () -> blocks(i -> lengths[i], scaled(places, inBytes ? 1 : element.extent()), _ -> element),
        () ->
            inBytes
                ? new Construction.Hindexed(list(lengths), list(places), element.handle())
                : new Construction.Indexed(list(lengths), list(places), element.handle()));
  }

  static Datatype indexedBlock(
      Datatype element, long length, long[] displacements, boolean inBytes) {
    long[] places = displacements.clone();
    checkCount("the block length", length);
    return derive(
        inBytes ? "hindexedBlock" : "indexedBlock",
        element,
        () -> blocks(_ -> length, scaled(places, inBytes ? 1 : element.extent()), _ -> element),
        () ->
            inBytes
                ? new Construction.HindexedBlock(length, list(places), element.handle())
                : new Construction.IndexedBlock(length, list(places), element.handle()));
  }

  static Datatype struct(long[] blockLengths, long[] displacements, Datatype[] members) {
    long[] lengths = blockLengths.clone();
    long[] places = displacements.clone();
    Datatype[] types = members.clone();
    checkLengths("block lengths", lengths.length, "displacements", places.length);
    checkLengths("block lengths", lengths.length, "types", types.length);
    return new Datatype(
        "struct",
        compile("struct", () -> blocks(i -> lengths[i], places, i -> types[i])),
        commonPredefined(lengths, types),
        () ->
            new Construction.Struct(
                list(lengths), list(places), Arrays.stream(types).map(Datatype::handle).toList()));
  }

  static Datatype subarray(
      Datatype element, long[] sizes, long[] subsizes, long[] starts, ArrayOrder order) {
    List<Long> all = list(sizes);
    List<Long> part = list(subsizes);
    List<Long> from = list(starts);
    return derive(
        "subarray",
        element,
        () -> ArrayParts.subarray(element.layout(), sizes, subsizes, starts, order),
        () -> new Construction.Subarray(all, part, from, order, element.handle()));
  }

  static Datatype darray(
      Datatype element,
      int processes,
      int rank,
      long[] sizes,
      Distribution[] distributions,
      int[] grid,
      ArrayOrder order) {
    List<Long> all = list(sizes);
    List<Distribution> dealt = List.of(distributions);
    List<Integer> over = Arrays.stream(grid).boxed().toList();
    return derive(
        "darray",
        element,
        () ->
            ArrayParts.darray(element.layout(), processes, rank, sizes, distributions, grid, order),
        () -> new Construction.Darray(processes, rank, all, dealt, over, order, element.handle()));
  }

  static Datatype resized(Datatype element, long lowerBound, long extent) {
    return derive(
        "resized",
        element,
        () -> element.layout().resized(lowerBound, extent),
        () -> new Construction.Resized(lowerBound, extent, element.handle()));
  }

  static Datatype duplicate(Datatype element) {
    return derive(
        "duplicate", element, element::layout, () -> new Construction.Duplicate(element.handle()));
  }

  private static Datatype derive(
      String kind, Datatype element, Supplier<Layout> layout, Supplier<Construction> construction) {
    element.checkLive();
    Datatype predefined = element.predefinedType().orElse(null);
    String label = predefined == null ? kind : kind + " of " + predefined;
    return new Datatype(label, compile(kind, layout), predefined, construction);
  }

  private static Layout compile(String kind, Supplier<Layout> layout) {
    try {
      return layout.get();
    } catch (ArithmeticException e) {
      throw DatatypeErrors.overflow(kind);
    }
  }

  private static Layout blocks(
      IntToLongFunction lengths, long[] displacements, IntFunction<@Nullable Datatype> types) {
    var sharing =
        new IntFunction<Layout>() {
          private Layout element = Layout.EMPTY;
          private Layout block = Layout.EMPTY;
          private long length;

          @Override
          public Layout apply(int i) {
            Datatype type = types.apply(i);
            if (type == null) {
              throw DatatypeErrors.missing();
            }
            type.checkLive();
            if (type.layout() != element || lengths.applyAsLong(i) != length) {
              element = type.layout();
              length = lengths.applyAsLong(i);
              if (length < 0) {
                throw DatatypeErrors.negative("the length of block " + i, length);
              }
              block = element.repeat(length);
            }
            return block;
          }
        };
    return Layout.blocks(displacements, sharing);
  }

  private static @Nullable Datatype commonPredefined(long[] lengths, Datatype[] types) {
    Datatype common = null;
    for (int i = 0; i < types.length; i++) {
      if (lengths[i] > 0 && types[i].size() > 0) {
        Datatype own = types[i].predefinedType().orElse(null);
        if (own == null || (common != null && own != common)) {
          return null;
        }
        common = own;
      }
    }
    return common;
  }

  static long[] scaled(long[] values, long unit) {
    var scaled = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      scaled[i] = Math.multiplyExact(values[i], unit);
    }
    return scaled;
  }

  private static List<Long> list(long[] values) {
    return Arrays.stream(values).boxed().toList();
  }

  static void checkCount(String what, long value) {
    if (value < 0) {
      throw DatatypeErrors.negative(what, value);
    }
  }

  static void checkLengths(String first, int firstLength, String other, int otherLength) {
    if (firstLength != otherLength) {
      throw DatatypeErrors.lengthsDiffer(first, firstLength, other, otherLength);
    }
  }
}
