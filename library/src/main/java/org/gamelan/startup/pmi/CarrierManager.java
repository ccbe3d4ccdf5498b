package org.gamelan.startup.pmi;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.gamelan.startup.JobManager;
import org.gamelan.transport.fabric.AbiLibrary;
import org.gamelan.transport.fabric.Fabric;
import org.gamelan.transport.fabric.FabricErrors;

/**
 * A job whose launcher speaks to the fabric's library alone, in whatever protocol the two share. It
 * can be finished only once, and that waits for all ranks.
 */
final class CarrierManager implements JobManager {
  private final Fabric fabric = new Fabric(AbiLibrary.load());
  private final String jobName;

  /** Collective. */
  CarrierManager() {
    if (fabric.size() == 1 && ranksStarted() > 1) {
      throw FabricErrors.wrongLauncher(fabric.description(), ranksStarted());
    }
    jobName = fabric.exchange(rank() == 0 ? UUID.randomUUID().toString() : "").getFirst();
  }

  /** What the launcher says. A library that cannot find it takes each process for a whole job. */
  private static int ranksStarted() {
    return Stream.of(LaunchEnvironment.SIZE, "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS")
        .map(System::getenv)
        .filter(Objects::nonNull)
        .findFirst()
        .filter(count -> count.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .orElse(1);
  }

  @Override
  public Optional<Fabric> fabric() {
    return Optional.of(fabric);
  }

  @Override
  public int rank() {
    return fabric.rank();
  }

  @Override
  public int size() {
    return fabric.size();
  }

  @Override
  public String jobName() {
    return jobName;
  }

  @Override
  public int programIndex() {
    return Math.max(0, fabric.programIndex());
  }

  @Override
  public int universeSize() {
    return Math.max(size(), fabric.universeSize());
  }

  @Override
  public List<String> exchange(String card) {
    return fabric.exchange(card);
  }

  @Override
  public void barrier() {
    fabric.barrier();
  }

  @Override
  public void finish() {
    fabric.finish();
  }

  @Override
  public void abort(int status, String reason) {
    fabric.abort(status);
    throw Halt.now(status);
  }
}
