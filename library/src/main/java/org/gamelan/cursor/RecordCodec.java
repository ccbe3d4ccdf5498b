package org.gamelan.cursor;

/** Turns the records of one class into their packed components, and back. */
interface RecordCodec {
  /** Writes {@code records[index + i * step]} at {@code position + i * spacing}. */
  void write(
      Object[] records, int index, int step, int count, byte[] to, int position, int spacing);

  /** Replaces {@code records[index + i * step]} by what is at {@code position + i * spacing}. */
  void read(
      Object[] records, int index, int step, int count, byte[] from, int position, int spacing);
}
