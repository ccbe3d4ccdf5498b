package org.gamelan.transport;

/** A process is a {@code long}: 31 bits of its job's id, and its rank in that job. */
public final class Processes {
  private Processes() {}

  /** The processes of a job, by rank. */
  public static long[] ofJob(long jobId, int size) {
    long[] processes = new long[size];
    for (int rank = 0; rank < size; rank++) {
      processes[rank] = (long) jobOfId(jobId) << Integer.SIZE | rank;
    }
    return processes;
  }

  /** The {@link #job} of every process of the job with that id. */
  public static int jobOfId(long jobId) {
    return (int) (jobId >>> (Integer.SIZE + 1));
  }

  public static int rank(long process) {
    return (int) process;
  }

  /** The bits of its job's id. */
  public static int job(long process) {
    return (int) (process >> Integer.SIZE);
  }

  public static boolean inSameJob(long one, long other) {
    return job(one) == job(other);
  }
}
