package org.gamelan.datatype;

import java.util.OptionalLong;
import org.gamelan.datatype.layout.DatatypeErrors;

/**
 * How {@link Datatype#darray} deals out one dimension of an array.
 *
 * @param blockLength empty for the default ({@code MPI_DISTRIBUTE_DFLT_DARG})
 */
public record Distribution(Kind kind, OptionalLong blockLength) {
  /** The standard's {@code MPI_DISTRIBUTE_*}. */
  public enum Kind {
    BLOCK,
    CYCLIC,
    NONE
  }

  /** Refuses a block length below 1. */
  public Distribution {
    if (blockLength.orElse(1) < 1) {
      throw DatatypeErrors.notPositive("the block length", blockLength.getAsLong());
    }
  }

  /** One block for each process, of the least length that covers the dimension. */
  public static Distribution block() {
    return new Distribution(Kind.BLOCK, OptionalLong.empty());
  }

  /** One block of this length for each process. */
  public static Distribution block(long length) {
    return new Distribution(Kind.BLOCK, OptionalLong.of(length));
  }

  /** Single elements, dealt out in turn. */
  public static Distribution cyclic() {
    return new Distribution(Kind.CYCLIC, OptionalLong.empty());
  }

  /** Blocks of this length, dealt out in turn. */
  public static Distribution cyclic(long length) {
    return new Distribution(Kind.CYCLIC, OptionalLong.of(length));
  }

  /** The whole dimension for every process. */
  public static Distribution none() {
    return new Distribution(Kind.NONE, OptionalLong.empty());
  }
}
