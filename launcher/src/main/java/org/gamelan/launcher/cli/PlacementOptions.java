package org.gamelan.launcher.cli;

import java.util.Collections;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.gamelan.launcher.Platform;
import org.gamelan.launcher.place.Binding;
import org.gamelan.launcher.place.Placement;
import org.gamelan.launcher.place.Topology;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where ranks run. They hold for the whole job. */
final class PlacementOptions {
  private final Placement placement = new Placement();
  private @Nullable String processorList;

  @Option(
      names = {"--report-bindings", "-report-bindings"},
      description = "Prints the processors of each rank.")
  private boolean report;

  @Option(
      names = {"--bind-to", "-bind-to"},
      paramLabel = "PART",
      description =
          "Binds each rank to a hwthread, core, l2cache, l3cache, numa or socket. Default: none.")
  void bindTo(String value) {
    placement.bindTo(value);
  }

  @Option(
      names = {"--map-by", "-map-by"},
      paramLabel = "[ppr:N:]PART[:PE=K]",
      description = "Deals ranks round the parts, or puts N on each. PE=K binds each to K cores.")
  void mapBy(String value) {
    placement.mapBy(value);
  }

  @Option(
      names = {"--rank-by", "-rank-by"},
      paramLabel = "ORDER",
      description =
          "Numbers ranks part after part (fill, core), or round the parts (span, socket).")
  void rankBy(String value) {
    placement.rankBy(value);
  }

  @Option(
      names = {"-N", "-npernode", "--npernode", "-ppn", "-perhost"},
      paramLabel = "N",
      description = "The same as --map-by ppr:N:node.")
  void perNode(String count) {
    placement.mapBy("ppr:" + count + ":node");
  }

  @Option(
      names = {"-pernode", "--pernode"},
      hidden = true)
  void onePerNode(boolean given) {
    perNode("1");
  }

  @Option(
      names = {"-npersocket", "--npersocket"},
      hidden = true)
  void perSocket(String count) {
    placement.mapBy("ppr:" + count + ":socket");
  }

  @Option(
      names = {"--cpus-per-proc", "-cpus-per-proc", "--cpus-per-rank", "-cpus-per-rank"},
      hidden = true)
  void coresPerRank(String count) {
    placement.coresPerRank(count);
  }

  @Option(
      names = {"--use-hwthread-cpus", "-use-hwthread-cpus"},
      description = "Counts hardware threads as cores.")
  void countThreads(boolean given) {
    placement.countThreads();
  }

  @Option(
      names = {"--cpu-set", "-cpu-set", "--cpu-list"},
      paramLabel = "LIST",
      description = "Keeps the job to these processors, such as 0-3,8.")
  void limit(String list) {
    processorList = list;
  }

  private Topology host() {
    return processorList == null ? Topology.current() : Topology.current().limitedTo(processorList);
  }

  /** How many ranks the options put on the host, if they say. */
  OptionalInt ranks() {
    return placement.hasPattern() ? OptionalInt.of(placement.ranks(host())) : OptionalInt.empty();
  }

  Binding binding(int ranks, Consumer<String> notes) {
    Binding binding = Binding.NONE;
    if (placement.binds() || processorList != null) {
      if (Platform.LINUX) {
        Topology host = host();
        binding =
            new Binding(
                placement.binds()
                    ? placement.processors(host, ranks)
                    : Collections.nCopies(ranks, host.processors()));
      } else {
        notes.accept("ranks are not bound to processors: only Linux allows that.");
      }
    }
    for (int rank = 0; report && rank < ranks; rank++) {
      notes.accept(binding.describe(rank));
    }
    return binding;
  }
}
