package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.junit.jupiter.api.Test;

/** The filter belongs to a whole JVM, so the test needs one of its own. */
class SerialFilterTest {
  record Allowed(int value) {}

  record Banned(int value) {}

  record Holder(String name, Banned banned) {}

  static final class Program {
    public static void main(String[] arguments) {
      try (var mpi = Mpi.start()) {
        var banned = new Banned(1);
        for (Object value :
            List.of(
                new Allowed(1),
                List.of(new Allowed(1)),
                BigInteger.TEN,
                banned,
                new Holder("", banned),
                List.of(banned))) {
          mpi.self().sendObject(value, 0, 0);
          try {
            System.out.println(mpi.self().receiveObject(Object.class, 0, 0));
          } catch (MpiException e) {
            System.out.println(e.getMessage());
          }
        }
      }
    }

    private Program() {}
  }

  @Test
  void objectsAndRecordsObeyTheFilter() {
    String filter = "-Djdk.serialFilter=!java.math.*;!" + Banned.class.getName();
    List<String> lines =
        Command.mpiexec("-n", 1, "java", filter, Program.class.getName()).run().succeeded().lines();
    assertThat(lines).hasSize(6).startsWith("Allowed[value=1]", "[Allowed[value=1]]");
    assertThat(lines.subList(2, 6)).allMatch(line -> line.contains("serial filter rejected"));
    assertThat(lines.get(2)).contains("BigInteger");
    assertThat(lines.subList(3, 6)).allMatch(line -> line.contains("Banned"));
  }
}
