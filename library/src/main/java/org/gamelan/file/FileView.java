package org.gamelan.file;

import org.gamelan.datatype.Datatype;

/**
 * The part of a file that a rank sees: copies of the filetype, one extent apart, from the
 * displacement on. Offsets count etypes, and skip the holes.
 *
 * @param displacement in bytes from the start of the file, or {@link #CURRENT}
 * @param etype the unit of offsets
 * @param filetype made of etypes, at displacements that are not negative and never decrease
 * @param representation {@link #NATIVE}, {@link #INTERNAL}, {@link #EXTERNAL32} or a registered
 *     name
 */
public record FileView(
    long displacement, Datatype etype, Datatype filetype, String representation) {
  /** The bytes as they are in memory. */
  public static final String NATIVE = "native";

  /** Readable by this library on any machine. It is the same as {@link #EXTERNAL32}. */
  public static final String INTERNAL = "internal";

  /** The standard's portable representation: big-endian, with no padding. */
  public static final String EXTERNAL32 = "external32";

  /**
   * As the displacement in a sequential file: where the shared pointer is ({@code
   * MPI_DISPLACEMENT_CURRENT}).
   */
  public static final long CURRENT = Long.MIN_VALUE;

  /** The view of a file that has just been opened: all of it, as bytes. */
  public static final FileView BYTES = of(0, Datatype.BYTE, Datatype.BYTE);

  /** A view in the native representation. */
  public static FileView of(long displacement, Datatype etype, Datatype filetype) {
    return new FileView(displacement, etype, filetype, NATIVE);
  }

  /** The same view in another representation. */
  public FileView in(String other) {
    return new FileView(displacement, etype, filetype, other);
  }
}
