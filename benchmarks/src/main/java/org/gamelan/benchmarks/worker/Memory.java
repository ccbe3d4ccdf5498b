package org.gamelan.benchmarks.worker;

/**
 * Where a job's buffers are. C has {@code MPI_Alloc_mem} for the first, {@code malloc} for the
 * rest.
 */
public enum Memory {
  LIBRARY("library memory"),
  NATIVE("own native memory"),
  ARRAY("double[]"),
  ROWS("double[][]"),
  RECORDS("records"),
  OBJECTS("Serializable objects");

  private final String label;

  Memory(String label) {
    this.label = label;
  }

  /** Its name in a table. */
  public String label() {
    return label;
  }
}
