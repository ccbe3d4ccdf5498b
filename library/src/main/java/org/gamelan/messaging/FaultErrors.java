package org.gamelan.messaging;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.transport.Processes;

/** What calls throw once a rank has died, or a communicator has been revoked. */
public final class FaultErrors {
  private FaultErrors() {}

  public static MpiException died(Context context, long process) {
    return new MpiException(
        ErrorClass.PROC_FAILED,
        name(context, process)
            + " has died. Go on without it, or revoke the communicator and shrink it.");
  }

  static MpiException pending(Context context, long process) {
    return new MpiException(
        ErrorClass.PROC_FAILED_PENDING,
        name(context, process)
            + " has died, and the receive from any rank may have been waiting for it. Call"
            + " acknowledgeFailures to go on with the others.");
  }

  /** A blocking call that has been withdrawn has nothing pending. */
  static MpiException withdrawn(MpiException pending) {
    return new MpiException(ErrorClass.PROC_FAILED, pending.explanation());
  }

  static MpiException withdrawnBySender(long why) {
    return why == Frame.BY_REVOCATION
        ? revoked()
        : new MpiException(
            ErrorClass.PROC_FAILED,
            "the sender has heard that a rank has died. Revoke the communicator and shrink it.");
  }

  static MpiException revoked() {
    return new MpiException(
        ErrorClass.REVOKED, "the communicator has been revoked. Shrink it to get one that works.");
  }

  public static MpiException remoteGroupDied() {
    return new MpiException(
        ErrorClass.PROC_FAILED,
        "every rank of the remote group has died. Go on with the local group's communicator.");
  }

  static MpiException notTolerated() {
    return new MpiException(
        ErrorClass.UNSUPPORTED_OPERATION,
        "this job does not tolerate faults. Start it with mpiexec --fault-tolerant.");
  }

  private static String name(Context context, long process) {
    for (int rank = 0; rank < context.size(); rank++) {
      if (context.process(rank) == process) {
        boolean asInWorld = Processes.rank(process) == rank;
        return "rank " + rank + (asInWorld ? "" : " (world rank " + Processes.rank(process) + ")");
      }
    }
    return "world rank " + Processes.rank(process);
  }
}
