package org.gamelan.dynamic;

import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.gamelan.creation.Bridges;
import org.gamelan.creation.OtherJobs;
import org.gamelan.creation.Parley;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.settings.Setting;
import org.gamelan.transport.tcp.Conversation;
import org.gamelan.transport.tcp.Reception;
import org.jspecify.annotations.Nullable;

/**
 * A rank's open ports, through which two groups meet without a communicator in common. A port is a
 * socket with a secret of its own, and serves only to let the leaders introduce their groups.
 */
public final class Ports {
  private static final double FOREVER = Double.POSITIVE_INFINITY;

  private final LocalRank local;
  private final Map<String, Reception> open = new ConcurrentHashMap<>();

  private Ports(LocalRank local) {
    this.local = local;
    local.atEnd(_ -> open.keySet().forEach(this::closeIfOpen));
  }

  public static Ports of(LocalRank local) {
    return local.shared(Ports.class, () -> new Ports(local));
  }

  /** {@code MPI_Open_port}. */
  public String open(Info hints) {
    String key = "gamelan_port_reach";
    String reach = hints.get(key).orElse("auto");
    if (!Setting.PORT_REACH.choices().contains(reach)) {
      throw DynamicErrors.badHint(key, reach, "auto or network");
    }
    return open(reach.equals("network"));
  }

  String open(boolean forOtherMachines) {
    local.engine().checkUsable();
    var reception =
        new Reception(
            forOtherMachines
                || OtherJobs.of(local).spansMachines()
                || Setting.PORT_REACH.value().equals("network"));
    String name =
        new PortName(PortName.thisMachine(), local.engine().self(), reception.card()).text();
    open.put(name, reception);
    return name;
  }

  /** {@code MPI_Close_port}. */
  public void close(@Nullable String name) {
    if (!closeIfOpen(PortName.parse(name).text())) {
      throw DynamicErrors.portNotOpenHere();
    }
  }

  boolean closeIfOpen(String name) {
    Reception reception = open.remove(name);
    if (reception != null) {
      reception.close();
    }
    return reception != null;
  }

  /** {@code MPI_Comm_accept}. */
  public static Blueprint accept(Members local, @Nullable String name, Info hints, int leader) {
    return Bridges.join(
        local,
        leader,
        () ->
            of(local.endpoint().local())
                .next(
                    PortName.parse(name).text(),
                    patience(local, hints, "nobody connected"),
                    () -> {}));
  }

  /** Waits for a caller. Closing the port ends the wait too. */
  SocketParley next(String name, Patience patience, Runnable check) {
    Runnable stillWanted =
        () -> {
          check.run();
          patience.run();
          var _ = reception(name);
        };
    return new SocketParley(reception(name).next(stillWanted, patience::checkWithoutLimit));
  }

  private Reception reception(String name) {
    Reception reception = open.get(name);
    if (reception == null) {
      throw DynamicErrors.portNotOpenHere();
    }
    return reception;
  }

  /** {@code MPI_Comm_connect}. */
  public static Blueprint connect(Members local, @Nullable String name, Info hints, int leader) {
    return Bridges.join(local, leader, () -> call(local, PortName.parse(name), hints));
  }

  private static Parley call(Members local, PortName port, Info hints) {
    Bridges.checkDisjoint(local.group(), LongStream.of(port.process()));
    Patience patience = patience(local, hints, "the port's owner did not accept");
    try {
      Conversation line =
          Reception.call(port.card(), port.machine() == PortName.thisMachine(), patience);
      patience.lift();
      return new SocketParley(line);
    } catch (IllegalArgumentException e) {
      throw DynamicErrors.notAPort(port.text());
    } catch (IOException e) {
      throw DynamicErrors.noAnswer(e);
    }
  }

  private static Patience patience(Members local, Info hints, String what) {
    return new Patience(
        local.endpoint().engine(),
        hints,
        FOREVER,
        seconds -> DynamicErrors.timedOut(ErrorClass.PORT, what, seconds));
  }

  /** {@code MPI_Comm_join}. */
  public static Blueprint join(Members self, Socket socket) {
    if (self.group().size() != 1) {
      throw DynamicErrors.notAlone(self.group().size());
    }
    return Bridges.join(self, 0, () -> new JoinParley(socket));
  }
}
