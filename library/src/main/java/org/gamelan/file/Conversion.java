package org.gamelan.file;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.Datatype;

/**
 * How a representation of the user's own stores each basic type ({@code MPI_Register_datarep}). Its
 * methods may run on any thread, and several at once. What they throw fails the call with {@code
 * MPI_ERR_CONVERSION}.
 */
public interface Conversion {
  /** The most bytes that one element may take in a file. */
  int MAX_EXTENT = 4096;

  /** The bytes that one element takes in the file, from 1. The type is never a pair. */
  int extent(Datatype basicType);

  /** Converts adjacent elements of one type, as many as {@code memory} holds, for the file. */
  void write(Datatype basicType, MemorySegment memory, MemorySegment file);

  /** Converts adjacent elements of one type, as many as {@code file} holds, for memory. */
  void read(Datatype basicType, MemorySegment file, MemorySegment memory);
}
