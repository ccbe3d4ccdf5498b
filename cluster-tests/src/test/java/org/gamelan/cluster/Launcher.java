package org.gamelan.cluster;

import java.io.IOException;
import java.nio.file.Path;
import org.gamelan.system.Command;

/** The ways to start a job on the cluster, each with two ranks on a node. */
enum Launcher {
  MPIEXEC_OVER_SSH,
  SRUN_PMI2,
  SRUN_PMIX,
  HYDRA,
  HYDRA_PORT,
  HYDRA_OVER_FABRIC,
  MPIRUN;

  /** A job of so many ranks on the first nodes. The program's words are still to be added. */
  Command job(Cluster cluster, int ranks) throws IOException, InterruptedException {
    Node head = cluster.head();
    return switch (this) {
      case MPIEXEC_OVER_SSH -> head.command("mpiexec", "--host", Cluster.HOSTS, "-n", ranks);
      case SRUN_PMI2 -> srun(cluster, ranks).with("--mpi=pmi2");
      case SRUN_PMIX -> srun(cluster, ranks).with("--mpi=pmix");
      case HYDRA -> head.command(mpiexecOf(CondaMpi.MPICH), "-hosts", Cluster.HOSTS, "-n", ranks);
      case HYDRA_PORT -> HYDRA.job(cluster, ranks).with("-pmi-port");
      case HYDRA_OVER_FABRIC -> overFabric(HYDRA.job(cluster, ranks));
      case MPIRUN ->
          head.command(
                  mpiexecOf(CondaMpi.OPENMPI),
                  "--allow-run-as-root",
                  "--host",
                  Cluster.HOSTS,
                  "-n",
                  ranks)
              .with("--bind-to", "none");
    };
  }

  /** UCX, over the bridge, with its own default of taking SIGSEGV, which conda-forge turns off. */
  static Command overFabric(Command job) throws IOException, InterruptedException {
    return job.env("GAMELAN_TRANSPORT", "fabric")
        .env("GAMELAN_FABRIC_LIBRARY", CondaMpi.MPICH.prefix().resolve("lib"))
        .env("UCX_TLS", "tcp,self")
        .env("UCX_HANDLE_ERRORS", "bt");
  }

  private static Command srun(Cluster cluster, int ranks) {
    return cluster.slurm(
        "srun",
        "--quiet",
        "--ntasks",
        ranks,
        "--nodelist",
        "node[1-" + Math.ceilDiv(ranks, 2) + "]");
  }

  private static Path mpiexecOf(CondaMpi mpi) throws IOException, InterruptedException {
    return mpi.prefix().resolve("bin/mpiexec");
  }
}
