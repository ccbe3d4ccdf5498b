package org.gamelan.partition;

import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A persistent send whose partitions become ready one by one. After each {@link #start}, mark every
 * partition once, from any threads, and wait for the request. Partitions shorter than 32 KiB travel
 * with their neighbours.
 */
public final class PartitionedSend extends PersistentRequest {
  private static final String CALL = "sendPartitioned";

  private final Pairing to;
  private final Outflow outflow;

  private PartitionedSend(Pairing to, Outflow outflow) {
    super(to.endpoint, CALL, outflow::restart, Status.EMPTY);
    this.to = to;
    this.outflow = outflow;
  }

  /**
   * An inactive request.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static PartitionedSend of(
      Endpoint from, @Nullable Object buffer, int partitions, int destination, int tag) {
    try {
      var to = new Pairing(from, true, buffer, partitions, destination, tag);
      return new PartitionedSend(to, new Outflow(to));
    } catch (MpiException e) {
      throw from.report(CALL, e);
    }
  }

  /** Says that a partition has been written, and may leave. It never waits ({@code MPI_Pready}). */
  public void ready(int partition) {
    try {
      check(partition);
      outflow.ready(partition);
    } catch (MpiException e) {
      throw to.endpoint.report("ready", e);
    }
  }

  /**
   * Marks the partitions from {@code first} to {@code last} inclusive ({@code MPI_Pready_range}).
   */
  public void readyRange(int first, int last) {
    try {
      if (last < first) {
        throw PartitionErrors.backwards(first, last);
      }
      for (int partition = first; partition <= last; partition++) {
        check(partition);
      }
      outflow.ready(first, last + 1);
    } catch (MpiException e) {
      throw to.endpoint.report("ready", e);
    }
  }

  /** Marks each of these partitions ({@code MPI_Pready_list}). */
  public void readyEach(int... partitions) {
    for (int partition : partitions) {
      ready(partition);
    }
  }

  private void check(int partition) {
    if (!isActive()) {
      throw PartitionErrors.notStarted();
    }
    to.checkPartition(partition);
    outflow.checkNotReady(partition);
  }

  /** Refused: the standard does not allow it. */
  @Override
  public void cancel() {
    throw to.endpoint.report("cancel", PartitionErrors.cancel());
  }
}
