package org.gamelan.collective.algorithm;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.schedule.Schedule;

/**
 * Every rank sends straight to the root. Cost at the root: p * (latency + n / bandwidth), for
 * blocks of n bytes. Takes uneven blocks and intercommunicators.
 */
public final class LinearGather {
  private LinearGather() {}

  public static void plan(Schedule s) {
    Call call = s.call();
    if (!call.isRoot()) {
      s.sendToPartner(call.root(), s.input());
      return;
    }
    for (int rank = 0; rank < call.partners(); rank++) {
      if (rank != call.root()) {
        s.receiveFromPartner(rank, s.output(rank));
      }
    }
    if (!call.isBetweenGroups()) {
      s.keep(s.input(), s.output(s.rank()));
    }
  }
}
