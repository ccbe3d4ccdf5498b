package org.gamelan.launcher.job;

import java.util.Map;
import org.gamelan.diagnosis.Table;
import org.gamelan.launcher.pmi.PmiJob;

/** Asks the ranks of a running job what they are doing. */
final class Survey {
  private static final long PATIENCE_MILLIS = 2000;

  private Survey() {}

  /** Each line comes after a newline. */
  static String table(PmiJob job) {
    Map<Integer, byte[]> standings = job.askStandings(PATIENCE_MILLIS);
    var table = new Table();
    for (int rank = 0; rank < job.size(); rank++) {
      byte[] standing = standings.get(rank);
      if (standing != null) {
        table.add(standing);
      } else if (job.isRunning(rank)) {
        table.addSilent(rank);
      } else if (job.hasStarted(rank)) {
        table.addFinalized(rank);
      } else {
        table.addUnstarted(rank);
      }
    }
    return table.text();
  }
}
