package org.gamelan.cluster;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import org.gamelan.Session;
import org.gamelan.reduction.Op;

/**
 * Runs the examples one after another in one job, and then a sum in Open MPI's API, with a session
 * before and after. It saves starting JVMs for each, and has every launcher's ranks start MPI more
 * than once.
 */
final class ExampleTour {
  /** All that run on eight ranks. */
  static final List<String> NAMES =
      List.of(
          "Hello",
          "HeaderStruct",
          "TwoLayouts",
          "MatrixWindow",
          "SampleSort",
          "WorkCounter",
          "ConjugateGradient",
          "Heat",
          "ImagePipeline");

  private ExampleTour() {}

  public static void main(String[] arguments) throws ReflectiveOperationException, MPIException {
    sumInSession("first");
    for (String name : NAMES) {
      run(Class.forName(name));
    }
    MPI.Init(arguments);
    int[] sum = {MPI.COMM_WORLD.getRank()};
    MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
    IO.println(
        "rank "
            + MPI.COMM_WORLD.getRank()
            + " on "
            + MPI.getProcessorName()
            + " has the sum "
            + sum[0]);
    MPI.Finalize();
    sumInSession("last");
  }

  private static void sumInSession(String tag) {
    try (var session = Session.start()) {
      var all = session.createCommunicator(Session.WORLD, tag);
      all.reduce(all.rank(), Op.SUM, 0)
          .ifPresent(sum -> IO.println("the " + tag + " session has the sum " + sum));
    }
  }

  private static void run(Class<?> example) throws ReflectiveOperationException {
    Constructor<?> constructor = example.getDeclaredConstructor();
    constructor.setAccessible(true);
    for (Method method : example.getDeclaredMethods()) {
      if (method.getName().equals("main")) {
        method.setAccessible(true);
        Object[] arguments =
            method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]};
        method.invoke(constructor.newInstance(), arguments);
      }
    }
  }
}
