package org.gamelan.benchmarks.growth;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Work for two ranks that is in proportion to an amount.
 *
 * @param usual the smaller of the two amounts that it runs at
 */
public record Load(String name, int usual, Consumer<Trial> work) {
  /** Every row of the suite. */
  public static List<Load> all() {
    return Stream.of(
            MessageLoads.ALL,
            TurnLoads.ALL,
            CommunicatorLoads.ALL,
            DatatypeLoads.ALL,
            WindowLoads.ALL)
        .flatMap(List::stream)
        .toList();
  }
}
