package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Contender.GAMELAN;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.gamelan.benchmarks.growth.Grower;
import org.gamelan.benchmarks.growth.Load;

/** Shows by what factor time and memory grow when there is ten times the work. */
final class Growth implements Study {
  private static final int RANKS = 2;
  private static final double MEBIBYTE = 1 << 20;

  /** Below this, the live heap changes as much with no load. */
  private static final long LEAST_BYTES = 16 << 10;

  /**
   * The heap is resident from the start, so what becomes resident later is native memory. A full
   * collection leaves nothing dead.
   */
  private static final List<String> JAVA =
      List.of(
          "-Xms768m",
          "-Xmx768m",
          "-XX:+AlwaysPreTouch",
          "-XX:+UseSerialGC",
          "-XX:MarkSweepDeadRatio=0",
          Grower.class.getName());

  private record Cost(long nanos, long heap, long resident) {}

  @Override
  public String name() {
    return "growth";
  }

  @Override
  public List<String> rows(Pattern filter) {
    return loads(filter).stream().map(Load::name).toList();
  }

  private static List<Load> loads(Pattern filter) {
    return Load.all().stream().filter(load -> filter.matcher(load.name()).find()).toList();
  }

  @Override
  public String run(Installer installer, Pattern filter, List<Contender> contenders, double effort)
      throws IOException, InterruptedException {
    Installer grower = installer.of(new Twins(_ -> JAVA, "", List.of()));
    var command = new ArrayList<>(grower.command(GAMELAN, RANKS, Suite.Medium.SHARED_MEMORY));
    command.addAll(rows(filter));
    List<String> results;
    try (var launch = new Launch(GAMELAN, command)) {
      launch.finish();
      results = launch.output().lines().filter(line -> line.startsWith("result ")).toList();
    }
    var text = new StringBuilder("### growth (" + RANKS + " ranks, milliseconds and MiB)\n\n");
    text.append("| Row | Amount | Time | At 10x | Factor | Heap | At 10x | Factor |");
    text.append(" Native | At 10x |\n|---|" + "--:|".repeat(9) + "\n");
    List<Load> loads = loads(filter);
    for (int i = 0; i < loads.size(); i++) {
      long[] f =
          Arrays.stream(results.get(i).split(" ")).skip(1).mapToLong(Long::parseLong).toArray();
      text.append(line(loads.get(i), new Cost(f[0], f[1], f[2]), new Cost(f[3], f[4], f[5])));
    }
    return text.toString();
  }

  private static String line(Load load, Cost usual, Cost larger) {
    var cells = new ArrayList<>(List.of(load.name(), Integer.toString(load.usual())));
    Collections.addAll(cells, Table.rounded(usual.nanos / 1e6), Table.rounded(larger.nanos / 1e6));
    cells.add(factor(usual.nanos, larger.nanos));
    Collections.addAll(cells, mebibytes(usual.heap), mebibytes(larger.heap));
    cells.add(
        Math.min(usual.heap, larger.heap) < LEAST_BYTES ? "-" : factor(usual.heap, larger.heap));
    Collections.addAll(cells, mebibytes(usual.resident), mebibytes(larger.resident));
    return Table.line(cells);
  }

  private static String factor(long usual, long larger) {
    return Table.rounded((double) larger / usual);
  }

  private static String mebibytes(long bytes) {
    return bytes < LEAST_BYTES ? "0" : Table.rounded(bytes / MEBIBYTE);
  }
}
