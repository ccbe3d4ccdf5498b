package org.gamelan.datatype.layout;

/**
 * A byte of memory that a type map names twice.
 *
 * @param first the packed position that names it first
 * @param second the packed position that names it again
 * @param offset where it lies in memory
 */
public record Overlap(long first, long second, long offset) {
  Overlap moved(long positions, long bytes) {
    return new Overlap(first + positions, second + positions, offset + bytes);
  }
}
