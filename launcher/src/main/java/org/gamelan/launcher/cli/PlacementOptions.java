package org.gamelan.launcher.cli;

import org.gamelan.launcher.place.Placement;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where ranks run. They hold for the whole job. */
final class PlacementOptions {
  final Placement placement = new Placement();

  @Option(
      names = {"--report-bindings", "-report-bindings"},
      description = "Prints the processors of each rank.")
  void report(boolean given) {
    placement.report();
  }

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
      description =
          "Deals ranks round the nodes or their parts, or puts N on each. PE=K binds each to K cores.")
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
    placement.limitTo(list);
  }

  @Option(
      names = {"--remote-shell", "-launcher-exec", "-bootstrap-exec"},
      paramLabel = "COMMAND",
      description = "How to reach other hosts. Default: srun in a Slurm allocation, or else ssh.")
  @Nullable String remoteShell;
}
