package org.gamelan.communicator;

import org.gamelan.creation.Ports;
import org.jspecify.annotations.Nullable;

/**
 * A named place where two groups of one job meet, without a communicator in common (MPI 5.0,
 * section 11.9). One rank opens it and passes its name on by any means.
 */
public final class Port {
  private Port() {}

  /** Opens a port at this rank, and returns its name ({@code MPI_Open_port}). */
  public static String open(Communicator any) {
    return any.members().call("Port.open", all -> Ports.open(all.endpoint().local()).toString());
  }

  /** Closes a port that this rank opened ({@code MPI_Close_port}). */
  public static void close(Communicator any, String name) {
    any.members()
        .call(
            "Port.close",
            all -> {
              Ports.close(all.endpoint().local(), name);
              return name;
            });
  }

  /**
   * Waits for a group to connect; all ranks of {@code local} call it ({@code MPI_Comm_accept}).
   *
   * @param name counts only at the leader, which must have opened it
   */
  public static Intercommunicator accept(Communicator local, @Nullable String name, int leader) {
    return new Intercommunicator(
        local, local.members().call("Port.accept", all -> Ports.accept(all, name, leader)));
  }

  /**
   * Waits until the port's group accepts; all ranks of {@code local} call it ({@code
   * MPI_Comm_connect}).
   *
   * @param name counts only at the leader
   */
  public static Intercommunicator connect(Communicator local, @Nullable String name, int leader) {
    return new Intercommunicator(
        local, local.members().call("Port.connect", all -> Ports.connect(all, name, leader)));
  }
}
