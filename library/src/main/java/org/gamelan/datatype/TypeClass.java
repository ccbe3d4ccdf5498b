package org.gamelan.datatype;

/** The kinds of number that {@link Datatype#matchSize} looks up ({@code MPI_TYPECLASS_*}). */
public enum TypeClass {
  INTEGER,
  REAL,
  COMPLEX
}
