package checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import mpi.Intracomm;
import mpi.MPI;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import xdev.XDevException;

/** A job of three ranks that runs each public static method of the checks, and prints its name. */
final class Runner {
  static final Intracomm WORLD = MPI.COMM_WORLD;

  public static void main(String[] args) throws Exception {
    assertThat(args[3]).isEqualTo("mine");
    String[] falseRank = {"0", "0", "native", "mine"};
    assertThat(CompletableFuture.supplyAsync(() -> MPI.Init(falseRank)).get())
        .containsExactly("mine");
    int rank = WORLD.Rank();
    assertThat("" + rank).isEqualTo(args[0]);
    Map<String, Method> checks = new TreeMap<>();
    for (Class<?> subject :
        Arrays.asList(
            OfMessages.class, OfObjects.class, OfCollectives.class, OfCommunicators.class)) {
      for (Method method : subject.getMethods()) {
        if (method.getDeclaringClass() == subject) {
          checks.put(method.getName(), method);
        }
      }
    }
    for (Method check : checks.values()) {
      check.invoke(null, rank);
      WORLD.Barrier();
      if (rank == 0) {
        System.out.println(check.getName());
      }
    }
    MPI.Finalize();
    assertThat(ints(WORLD.Rank(), WORLD.Size())).containsExactly(rank, 3);
    fails("MPI.Finalize was called at checks.Runner.main", WORLD::Barrier);
    assertThat(MPI.Init(new String[] {"a", "b", "c"})).hasSize(3);
    OfMessages.allSendBeforeAnyReceives(rank);
    MPI.Finalize();
    System.exit(0);
  }

  static void fails(String text, ThrowingCallable call) {
    assertThatThrownBy(call).isInstanceOf(XDevException.class).hasMessageContaining(text);
  }

  static int[] ints(int... values) {
    return values;
  }

  static int after(int rank) {
    return rank == 2 ? 0 : rank + 1;
  }

  static int before(int rank) {
    return after(after(rank));
  }
}
