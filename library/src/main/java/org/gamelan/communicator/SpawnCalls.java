package org.gamelan.communicator;

import java.util.List;
import java.util.function.Supplier;
import org.gamelan.dynamic.Disconnection;
import org.gamelan.dynamic.Order;
import org.gamelan.dynamic.Spawning;
import org.gamelan.error.MpiException;

/**
 * The calls that start and leave other jobs (MPI 5.0, sections 11.8 and 11.10). All ranks of the
 * communicator make them together. The new ranks have a world of their own, and find this group
 * with {@code Mpi.parent()}.
 */
public sealed interface SpawnCalls extends MemberCalls permits Communicator {
  /** Starts that many ranks of a class with a {@code main} method. Rank 0's arguments count. */
  default Intercommunicator spawn(int ranks, Class<?> main, String... arguments) {
    return spawn(Spawn.of(ranks, main, arguments));
  }

  /**
   * Starts that many ranks of a source file, a class, a jar or a command ({@code MPI_Comm_spawn}).
   * Rank 0's arguments count.
   */
  default Intercommunicator spawn(int ranks, String program, String... arguments) {
    return spawn(Spawn.of(ranks, program, arguments));
  }

  /** {@link #spawn(int, List)} with rank 0 as the root. */
  default Intercommunicator spawn(Spawn... programs) {
    return spawn(0, List.of(programs));
  }

  /**
   * Starts one job of several programs, and returns once all its ranks have started MPI ({@code
   * MPI_Comm_spawn_multiple}).
   *
   * @param programs count only at the root
   * @throws MpiException of class {@code SPAWN}, at every rank, if the job cannot be started
   */
  default Intercommunicator spawn(int root, List<Spawn> programs) {
    return spawnLazily(root, () -> programs);
  }

  /**
   * Asks for the programs only at the root, and throws at every rank what that throws.
   *
   * @hidden
   */
  default Intercommunicator spawnLazily(int root, Supplier<List<Spawn>> programs) {
    Supplier<List<Order>> orders = () -> programs.get().stream().map(Spawn::order).toList();
    return new Intercommunicator(
        (Communicator) this, members().call("spawn", all -> Spawning.spawn(all, root, orders)));
  }

  /**
   * Waits for all ranks and for their transfers, and frees the communicator ({@code
   * MPI_Comm_disconnect}). Jobs that share no other communicator, window or file are then
   * independent: the end or the failure of one does not affect the other.
   */
  default void disconnect() {
    var communicator = (Communicator) this;
    members()
        .call(
            "disconnect",
            all -> {
              communicator.checkMayBeFreed();
              Disconnection.disconnect(all, communicator::free);
              return all;
            });
  }
}
