package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gamelan's own commands inside an allocation. */
@ExtendWith(Cluster.Shared.class)
class SlurmTest {
  @Test
  void theManualsBatchScriptRuns(Cluster cluster) throws IOException {
    String page = Files.readString(Command.ROOT.resolve("docs/clusters.md"));
    int start = page.indexOf("#!/bin/bash");
    Path folder = cluster.folder();
    Files.writeString(
        folder.resolve("hello.sh"), page.substring(start, page.indexOf("```", start)));
    cluster.slurm("sbatch", "hello.sh").run().succeeded();
    cluster.head().shell("while squeue -h | grep -q .; do sleep 0.2; done");
    assertThat(Files.readAllLines(folder.resolve("hello.out")))
        .containsExactlyElementsOf(
            IntStream.range(0, 8).mapToObj(rank -> "Hello from rank " + rank + " of 8").toList());
  }

  @Test
  void theCommandsTakeNodesAndSlotsFromTheAllocation(Cluster cluster) {
    String script =
        """
        mpiexec sh -c 'echo $OMPI_COMM_WORLD_RANK $(hostname) $SLURMD_NODENAME'
        mpjrun -cp "$0" MpjSum 'two words'
        gamelan doctor | grep -o 'Slurm.*'
        mpiexec --host node1 true
        """;
    Result result =
        cluster
            .slurm("salloc", "--quiet", "--nodelist=node[2-3]", "--ntasks=3")
            .with("sh", "-c", script, cluster.programs().mpjClasses())
            .run()
            .failed(2, "node1 is not among the nodes of Slurm job");
    assertThat(result.out().replaceAll("job \\d+", "job N").lines())
        .containsExactlyInAnyOrder(
            "0 node2 node2",
            "1 node2 node2",
            "2 node3 node3",
            "3 two words",
            "Slurm job N: 3 slots on 2 nodes (node2, node3)");
  }

  @Test
  void tasksWithoutPmiAreToldThatTheyRunAlone(Cluster cluster) {
    cluster
        .slurm("srun", "--quiet", "--ntasks=2")
        .with(cluster.programs().java(LastRank.class, "exit"))
        .run()
        .failed(0, "srun started 2 tasks without PMI");
  }
}
