package org.gamelan.launcher.job;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.place.Placement;

/**
 * One host's part of a job. It is all that an agent is told.
 *
 * @param name differs from that of every other job and host
 * @param programs all of the job's
 * @param ranks those that run on the host, in order
 * @param neighbours how many ranks of other jobs run there already
 * @param forwarded variables for the ranks, on top of the host's own
 * @param onePipe whether a rank's standard output and error go to the same place
 * @param isRecorded whether the ranks keep records for a profile
 */
record HostPlan(
    String name,
    List<Program> programs,
    Dialect dialect,
    List<Integer> ranks,
    int neighbours,
    Placement placement,
    Map<String, String> forwarded,
    Debugging debugging,
    boolean onePipe,
    boolean isRecorded)
    implements Serializable {
  /** The number of ranks on all hosts. */
  int size() {
    int size = 0;
    for (Program program : programs) {
      size += program.ranks();
    }
    return size;
  }
}
