package org.gamelan.communicator;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.dynamic.Order;
import org.gamelan.info.Info;

/**
 * One program to {@linkplain Communicator#spawn(int, List) spawn}, with its ranks and hints.
 * Immutable.
 *
 * {@snippet :
 * Spawn.of(4, "Worker.java", "input.txt").with("host", "node7")
 * }
 */
public final class Spawn {
  private final Order order;

  private Spawn(Order order) {
    this.order = order;
  }

  /**
   * That many ranks of a program.
   *
   * @param program as after {@code mpiexec}: a source file, a class, a jar, {@code java} or any
   *     executable
   */
  public static Spawn of(int ranks, String program, String... arguments) {
    var words = new ArrayList<>(List.of(program));
    words.addAll(List.of(arguments));
    return new Spawn(new Order(ranks, words, Info.NONE));
  }

  /** That many ranks of a class with a {@code main} method. */
  public static Spawn of(int ranks, Class<?> main, String... arguments) {
    return of(ranks, Order.programOf(main), arguments);
  }

  /**
   * The same with one more hint: {@code host}, {@code hostfile}, {@code wdir}, {@code path}, {@code
   * env}, {@code soft}, {@code appnum} or {@code timeout}. Others have no effect.
   */
  public Spawn with(String key, String value) {
    return with(Info.of(key, value));
  }

  /** The same with more hints. */
  public Spawn with(Info hints) {
    Info all = order.hints().duplicate();
    hints.toMap().forEach(all::set);
    return new Spawn(new Order(order.ranks(), order.words(), all));
  }

  /** How many ranks will start. The hint {@code soft} may make that fewer than were asked for. */
  public int ranks() {
    return order.ranksToStart();
  }

  Order order() {
    return order;
  }

  @Override
  public String toString() {
    return order.ranks() + " ranks of " + String.join(" ", order.words());
  }
}
