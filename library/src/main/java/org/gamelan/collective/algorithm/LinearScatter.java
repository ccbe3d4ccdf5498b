package org.gamelan.collective.algorithm;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.schedule.Schedule;

/**
 * The root sends straight to every rank. Cost at the root: p * (latency + n / bandwidth), for
 * blocks of n bytes. Takes uneven blocks and intercommunicators.
 */
public final class LinearScatter {
  private LinearScatter() {}

  public static void plan(Schedule s) {
    Call call = s.call();
    if (!call.isRoot()) {
      s.receiveFromPartner(call.root(), s.output());
      return;
    }
    for (int rank = 0; rank < call.partners(); rank++) {
      if (rank != call.root()) {
        s.sendToPartner(rank, s.input(rank));
      }
    }
    if (!call.isBetweenGroups()) {
      s.keep(s.input(s.rank()), s.output());
    }
  }
}
