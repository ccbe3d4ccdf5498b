package org.gamelan.file.view;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import org.gamelan.datatype.Construction;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.Distribution;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;

/**
 * Builds a type again as it lies in a file, over elements of the file's sizes that need no
 * alignment. So displacements that count extents scale, and those in bytes stay.
 */
final class FileTypes {
  private static final int MOST_DEPTH = 500;

  private final ToLongFunction<Datatype> extents;

  /** Types share their parts. */
  private final IdentityHashMap<Layout, Datatype> built = new IdentityHashMap<>();

  private int depth;

  FileTypes(ToLongFunction<Datatype> extents) {
    this.extents = extents;
  }

  Datatype of(Datatype type) {
    Datatype known = built.get(type.layout());
    if (known == null) {
      if (++depth > MOST_DEPTH) {
        throw ViewErrors.tooDeep(MOST_DEPTH);
      }
      known = build(type);
      depth--;
      built.put(type.layout(), known);
    }
    return known;
  }

  private Datatype build(Datatype type) {
    return switch (type.construction()) {
      case Construction.Named _ -> predefined(type.layout());
      case Construction.Duplicate c -> of(c.element());
      case Construction.Contiguous c -> of(c.element()).contiguous(c.count());
      case Construction.Vector c -> of(c.element()).vector(c.count(), c.blockLength(), c.stride());
      case Construction.Hvector c ->
          of(c.element()).hvector(c.count(), c.blockLength(), c.stride());
      case Construction.Indexed c ->
          of(c.element()).indexed(longs(c.blockLengths()), longs(c.displacements()));
      case Construction.Hindexed c ->
          of(c.element()).hindexed(longs(c.blockLengths()), longs(c.displacements()));
      case Construction.IndexedBlock c ->
          of(c.element()).indexedBlock(c.blockLength(), longs(c.displacements()));
      case Construction.HindexedBlock c ->
          of(c.element()).hindexedBlock(c.blockLength(), longs(c.displacements()));
      case Construction.Struct c ->
          Datatype.struct(
              longs(c.blockLengths()),
              longs(c.displacements()),
              c.types().stream().map(this::of).toArray(Datatype[]::new));
      case Construction.Subarray c ->
          of(c.element())
              .subarray(longs(c.sizes()), longs(c.subsizes()), longs(c.starts()), c.order());
      case Construction.Darray c ->
          of(c.element())
              .darray(
                  c.processes(),
                  c.rank(),
                  longs(c.sizes()),
                  c.distributions().toArray(Distribution[]::new),
                  c.grid().stream().mapToInt(Integer::intValue).toArray(),
                  c.order());
      case Construction.Resized c -> of(c.element()).resized(c.lowerBound(), c.extent());
    };
  }

  /** One element, or the two of a pair side by side. */
  private Datatype predefined(Layout layout) {
    Basic first = layout.basicAt(0);
    Datatype value = element(first);
    if (layout.size() == first.size()) {
      return value;
    }
    Datatype[] both = {value, element(layout.basicAt(first.size()))};
    return Datatype.struct(new long[] {1, 1}, new long[] {0, value.size()}, both);
  }

  private Datatype element(Basic basic) {
    return Datatype.BYTE.contiguous(extents.applyAsLong(Datatype.of(basic)));
  }

  private static long[] longs(List<Long> values) {
    return values.stream().mapToLong(Long::longValue).toArray();
  }
}
