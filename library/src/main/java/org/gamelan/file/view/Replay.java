package org.gamelan.file.view;

import java.util.List;
import java.util.function.UnaryOperator;
import org.gamelan.datatype.Construction;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.Distribution;

/** Repeats the call that made a datatype, with other types in place of its parts. */
public final class Replay {
  private Replay() {}

  /**
   * The type, made anew.
   *
   * @param parts gives the type to use for each one that it was made of
   * @param named gives the result for a type that no constructor made
   */
  public static Datatype of(
      Datatype type, UnaryOperator<Datatype> parts, UnaryOperator<Datatype> named) {
    return switch (type.construction()) {
      case Construction.Named _ -> named.apply(type);
      case Construction.Duplicate c -> parts.apply(c.element());
      case Construction.Contiguous c -> parts.apply(c.element()).contiguous(c.count());
      case Construction.Vector c ->
          parts.apply(c.element()).vector(c.count(), c.blockLength(), c.stride());
      case Construction.Hvector c ->
          parts.apply(c.element()).hvector(c.count(), c.blockLength(), c.stride());
      case Construction.Indexed c ->
          parts.apply(c.element()).indexed(longs(c.blockLengths()), longs(c.displacements()));
      case Construction.Hindexed c ->
          parts.apply(c.element()).hindexed(longs(c.blockLengths()), longs(c.displacements()));
      case Construction.IndexedBlock c ->
          parts.apply(c.element()).indexedBlock(c.blockLength(), longs(c.displacements()));
      case Construction.HindexedBlock c ->
          parts.apply(c.element()).hindexedBlock(c.blockLength(), longs(c.displacements()));
      case Construction.Struct c ->
          Datatype.struct(
              longs(c.blockLengths()),
              longs(c.displacements()),
              c.types().stream().map(parts).toArray(Datatype[]::new));
      case Construction.Subarray c ->
          parts
              .apply(c.element())
              .subarray(longs(c.sizes()), longs(c.subsizes()), longs(c.starts()), c.order());
      case Construction.Darray c ->
          parts
              .apply(c.element())
              .darray(
                  c.processes(),
                  c.rank(),
                  longs(c.sizes()),
                  c.distributions().toArray(Distribution[]::new),
                  c.grid().stream().mapToInt(Integer::intValue).toArray(),
                  c.order());
      case Construction.Resized c -> parts.apply(c.element()).resized(c.lowerBound(), c.extent());
    };
  }

  private static long[] longs(List<Long> values) {
    return values.stream().mapToLong(Long::longValue).toArray();
  }
}
