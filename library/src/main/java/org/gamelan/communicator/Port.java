package org.gamelan.communicator;

import java.net.Socket;
import java.util.Objects;
import java.util.function.Consumer;
import org.gamelan.dynamic.Names;
import org.gamelan.dynamic.Ports;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
import org.jspecify.annotations.Nullable;

/**
 * A named place where two groups meet without a communicator in common, whether of one job or of
 * two (MPI 5.0, section 11.9). One rank opens it, and passes its name on by any means or
 * {@linkplain #publish publishes} it. The name holds a secret: whoever has it can connect.
 *
 * <p>The hint {@code timeout} limits a wait to that many seconds.
 */
public final class Port {
  private Port() {}

  /** {@link #open(Communicator, Info)} with no hints. */
  public static String open(Communicator any) {
    return open(any, Info.NONE);
  }

  /**
   * Opens a port at this rank, and returns its name ({@code MPI_Open_port}). Other machines can
   * reach it if the job spans several, or with the hint {@code gamelan_port_reach=network}.
   */
  public static String open(Communicator any, Info hints) {
    return any.members().call("Port.open", all -> Ports.of(all.endpoint().local()).open(hints));
  }

  /** Closes a port that this rank opened ({@code MPI_Close_port}). Finalizing does so too. */
  public static void close(Communicator any, String name) {
    run(any, "Port.close", local -> Ports.of(local).close(name));
  }

  /** {@link #accept(Communicator, String, Info, int)} with no hints. */
  public static Intercommunicator accept(Communicator local, @Nullable String name, int leader) {
    return accept(local, name, Info.NONE, leader);
  }

  /**
   * Waits for a group to connect; all ranks of {@code local} call it ({@code MPI_Comm_accept}).
   *
   * @param name counts only at the leader, which must have opened it
   */
  public static Intercommunicator accept(
      Communicator local, @Nullable String name, Info hints, int leader) {
    return new Intercommunicator(
        local, local.members().call("Port.accept", all -> Ports.accept(all, name, hints, leader)));
  }

  /** {@link #connect(Communicator, String, Info, int)} with no hints. */
  public static Intercommunicator connect(Communicator local, @Nullable String name, int leader) {
    return connect(local, name, Info.NONE, leader);
  }

  /**
   * Waits until the port's group accepts; all ranks of {@code local} call it ({@code
   * MPI_Comm_connect}).
   *
   * @param name counts only at the leader
   * @throws MpiException of class {@code PORT} if the port is closed, or closes during the wait
   */
  public static Intercommunicator connect(
      Communicator local, @Nullable String name, Info hints, int leader) {
    return new Intercommunicator(
        local,
        local.members().call("Port.connect", all -> Ports.connect(all, name, hints, leader)));
  }

  /**
   * Joins this rank to the one at the other end of a socket, which makes the same call ({@code
   * MPI_Comm_join}). The socket must hold no unread data, and is free for other uses afterwards.
   *
   * @param self a communicator of this rank alone
   */
  public static Intercommunicator join(Communicator self, Socket socket) {
    Objects.requireNonNull(socket, "socket");
    return new Intercommunicator(
        self, self.members().call("Port.join", all -> Ports.join(all, socket)));
  }

  /**
   * Makes a port known to this user's jobs, until this rank finalizes ({@code MPI_Publish_name}).
   */
  public static void publish(Communicator any, String service, String name) {
    run(any, "Port.publish", local -> Names.of(local).publish(service, name));
  }

  /** Takes back what a rank of this job has published ({@code MPI_Unpublish_name}). */
  public static void unpublish(Communicator any, String service, String name) {
    run(any, "Port.unpublish", local -> Names.of(local).unpublish(service, name));
  }

  /** {@link #lookUp(Communicator, String, Info)} with no hints, so it does not wait. */
  public static String lookUp(Communicator any, String service) {
    return lookUp(any, service, Info.NONE);
  }

  /**
   * The port of a service: this job's own, or else the latest ({@code MPI_Lookup_name}).
   *
   * @throws MpiException of class {@code NAME} if there is none, now or within the {@code timeout}
   */
  public static String lookUp(Communicator any, String service, Info hints) {
    return any.members()
        .call("Port.lookUp", all -> Names.of(all.endpoint().local()).lookUp(service, hints));
  }

  private static void run(Communicator any, String call, Consumer<LocalRank> action) {
    any.members()
        .call(
            call,
            all -> {
              action.accept(all.endpoint().local());
              return all;
            });
  }
}
