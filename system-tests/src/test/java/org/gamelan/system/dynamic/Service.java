package org.gamelan.system.dynamic;

import java.util.Arrays;
import java.util.List;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** A server, its clients, and a parent with its children, in Open MPI's API. */
final class Service {
  private Service() {}

  public static void main(String[] arguments) throws MPIException {
    MPI.Init(arguments);
    switch (arguments[0]) {
      case "serve" -> serve();
      case "spawn" -> spawn();
      case "child" -> {
        Intercomm.getParent()
            .merge(true)
            .allReduce(
                new int[] {(Integer) MPI.COMM_WORLD.getAttr(MPI.APPNUM)}, 1, MPI.INT, MPI.SUM);
        Intercomm.getParent().disconnect();
        System.out.println("null " + Intercomm.getParent().isNull());
      }
      default -> ask(arguments[0]);
    }
    MPI.Finalize();
  }

  private static void serve() throws MPIException {
    String port = MPI.COMM_WORLD.getRank() == 0 ? Intracomm.openPort() : null;
    if (port != null) {
      Intracomm.publishName("doubler", port);
    }
    while (true) {
      Intercomm clients = MPI.COMM_WORLD.accept(port, 0);
      clients.barrier();
      clients.disconnect();
      System.out.println("served");
    }
  }

  private static void ask(String ending) throws MPIException {
    var patient = new Info();
    patient.set("timeout", "20");
    Intercomm server = MPI.COMM_WORLD.connect(Intracomm.lookupName("doubler", patient), 0);
    if (ending.equals("late")) {
      server.barrier();
      server.disconnect();
    }
    Runtime.getRuntime().halt(9);
  }

  private static void spawn() throws MPIException {
    String name = Service.class.getName();
    var soft = new Info();
    soft.set("soft", "1");
    soft.set("appnum", "40");
    int[] codes = new int[3];
    Intercomm children =
        MPI.COMM_WORLD.spawnMultiple(
            new String[] {"java", name},
            new String[][] {{name, "child"}, {"child", null}},
            new int[] {2, 1},
            new Info[] {soft, MPI.INFO_NULL},
            1,
            codes);
    int[] sum = {0};
    children.merge(false).allReduce(sum, 1, MPI.INT, MPI.SUM);
    children.disconnect();
    System.out.println(sum[0] + " " + outcomes(codes) + " " + Intercomm.getParent().isNull());
    MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    try {
      MPI.COMM_WORLD.spawn("no such command", null, 3, MPI.INFO_NULL, 0, codes);
    } catch (MPIException e) {
      System.out.println(outcomes(e.getErrorClass()) + " " + outcomes(codes));
    }
  }

  private static List<String> outcomes(int... codes) {
    return Arrays.stream(codes)
        .mapToObj(code -> code == MPI.SUCCESS ? "ok" : code == MPI.ERR_SPAWN ? "spawn" : "?")
        .toList();
  }
}
