package org.gamelan.dynamic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.creation.Bridges;
import org.gamelan.creation.Parley;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.os.Os;
import org.gamelan.transport.Processes;
import org.jspecify.annotations.Nullable;

/** {@code MPI_Comm_spawn_multiple}: the root opens a port, has the job started, and accepts it. */
public final class Spawning implements Parley {
  private final Ports ports;
  private final String port;
  private Spawner.@Nullable Brood brood;
  private @Nullable Parley line;

  private Spawning(Ports ports, boolean forOtherMachines) {
    this.ports = ports;
    this.port = ports.open(forOtherMachines);
  }

  /** The orders are asked for only at the root. */
  public static Blueprint spawn(Members parents, int root, Supplier<List<Order>> orders) {
    LocalRank local = parents.endpoint().local();
    if (root < 0 || root >= parents.group().size()) {
      throw CollectiveErrors.badRoot(root, parents.group().size(), false);
    }
    return Bridges.join(parents, root, () -> start(local, orders.get()));
  }

  private static Parley start(LocalRank local, List<Order> orders) {
    var parts = new ArrayList<SpawnRequest.Part>();
    for (int index = 0; index < orders.size(); index++) {
      parts.add(orders.get(index).resolve(index));
    }
    parts.removeIf(part -> part.ranks() == 0);
    if (parts.isEmpty()) {
      throw DynamicErrors.cannotSpawn("no rank would start. Ask for 1 or more.");
    }
    Spawner spawner = local.provided(Spawner.class);
    var patience =
        new Patience(
            local.engine(),
            orders.getFirst().hints(),
            spawner.usualSeconds(),
            seconds ->
                DynamicErrors.timedOut(
                    ErrorClass.SPAWN, "the new processes did not start MPI", seconds));
    var spawning =
        new Spawning(Ports.of(local), parts.stream().anyMatch(part -> mayBeFar(part, spawner)));
    try {
      spawning.await(spawner.start(new SpawnRequest(parts, spawning.port)), patience);
      return spawning;
    } catch (RuntimeException e) {
      spawning.close();
      throw e;
    }
  }

  private static boolean mayBeFar(SpawnRequest.Part part, Spawner spawner) {
    if (part.hosts().isEmpty()) {
      return !part.hostFile().isEmpty() || spawner.mayUseOtherHosts();
    }
    var near = List.of("localhost", "127.0.0.1", Os.CURRENT.hostName().toLowerCase(Locale.ROOT));
    return !Stream.of(part.hosts().toLowerCase(Locale.ROOT).split(",", -1))
        .allMatch(host -> near.contains(host.strip().replaceFirst(":\\d+$", "")));
  }

  private void await(Spawner.Brood started, Patience patience) {
    brood = started;

    line = ports.next(port, patience, started::check);
  }

  @Override
  public byte[] trade(byte[] own) {
    try {
      return Objects.requireNonNull(line).trade(own);
    } catch (MpiException e) {
      throw e.errorClass() == ErrorClass.PORT ? DynamicErrors.cannotSpawn(e.explanation()) : e;
    }
  }

  @Override
  public void meet(long[] children) {
    Objects.requireNonNull(brood).arrived(Processes.job(children[0]));
    brood = null;
  }

  @Override
  public void close() {
    if (line != null) {
      line.close();
    }
    ports.closeIfOpen(port);
    if (brood != null) {
      brood.abandon();
    }
  }
}
