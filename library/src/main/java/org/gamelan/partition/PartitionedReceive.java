package org.gamelan.partition;

import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Operation;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A persistent receive whose partitions can be used as they arrive. It may have other partitions
 * than its send, but not another length.
 */
public final class PartitionedReceive extends PersistentRequest {
  private static final String CALL = "receivePartitioned";

  private final Pairing from;
  private final Inflow inflow;

  private PartitionedReceive(Pairing from, Inflow inflow) {
    super(from.endpoint, CALL, inflow::restart, Status.FROM_NOBODY);
    this.from = from;
    this.inflow = inflow;
  }

  /**
   * An inactive request.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static PartitionedReceive of(
      Endpoint at, @Nullable Object buffer, int partitions, int source, int tag) {
    try {
      var from = new Pairing(at, false, buffer, partitions, source, tag);
      return new PartitionedReceive(from, new Inflow(from));
    } catch (MpiException e) {
      throw at.report(CALL, e);
    }
  }

  /**
   * Makes progress, and tells whether a partition may be read; true if the request is not active.
   * Several threads may ask at once ({@code MPI_Parrived}).
   */
  public boolean hasArrived(int partition) {
    try {
      from.checkPartition(partition);
      if (!isActive() || from.isWithNobody() || inflow.hasArrived(partition)) {
        return true;
      }
      from.endpoint.engine().progress();
      return inflow.hasArrived(partition);
    } catch (MpiException e) {
      throw from.endpoint.report("hasArrived", e);
    }
  }

  /** Refused: the standard does not allow it. */
  @Override
  public void cancel() {
    throw from.endpoint.report("cancel", PartitionErrors.cancel());
  }

  @Override
  public void free() {
    super.free();
    inflow.abandon();
  }

  @Override
  @SuppressWarnings("exports")
  protected Status statusOf(Operation done) {
    return inflow.status();
  }
}
