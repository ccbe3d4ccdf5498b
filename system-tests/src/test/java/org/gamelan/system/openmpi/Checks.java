package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** A job of three ranks that runs every public method of the check classes, and prints its name. */
final class Checks {
  static final Intracomm WORLD = MPI.COMM_WORLD;

  interface Call {
    void run() throws Exception;
  }

  private Checks() {}

  static List<Method> all() {
    return Stream.of(
            MessageChecks.class,
            CollectiveChecks.class,
            CommunicatorChecks.class,
            WindowChecks.class,
            FileChecks.class)
        .flatMap(checks -> Arrays.stream(checks.getDeclaredMethods()))
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  public static void main(String[] args) throws Exception {
    onAnotherThread(() -> MPI.Init(args));
    WORLD.setErrhandler(MPI.ERRORS_RETURN);
    IntBuffer survivor = MPI.newIntBuffer(1).put(0, 7);
    int rank = WORLD.getRank();
    for (Method check : all()) {
      check.invoke(null, rank);
      WORLD.barrier();
      if (rank == 0) {
        System.out.println(check.getName());
      }
    }
    fails(MPI.ERR_OTHER, "initialized already", () -> MPI.Init(args));
    MPI.Finalize();
    fails(MPI.ERR_OTHER, "finalized by MPI.Finalize at " + Checks.class.getName(), WORLD::getRank);
    assertThat(survivor.get(0)).isEqualTo(7);
    System.exit(0);
  }

  static void fails(int errorClass, String text, Call call) {
    assertThatExceptionOfType(MPIException.class)
        .isThrownBy(call::run)
        .withMessageContaining(text)
        .matches(error -> error.getErrorClass() == errorClass, "of class " + errorClass);
  }

  static void onAnotherThread(Call call) throws Exception {
    var task =
        new FutureTask<Void>(
            () -> {
              call.run();
              return null;
            });
    new Thread(task).start();
    task.get();
  }

  static int[] ints(int... values) {
    return values;
  }

  static int next(int rank) {
    return (rank + 1) % 3;
  }

  static int previous(int rank) {
    return (rank + 2) % 3;
  }
}
