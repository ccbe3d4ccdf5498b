package org.gamelan.startup.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.gamelan.dynamic.DynamicErrors;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.dynamic.Spawner;

/**
 * Spawns through PMI-1's {@code mcmd=spawn}. Hydra and Slurm differ on several programs, on spaces
 * in arguments and on the environment, so they get one shell script that starts the right program.
 */
record ForeignSpawner(PmiClient client) implements Spawner {
  /** Neither launcher need tell of a process that ends before it starts MPI. */
  private static final double USUAL_SECONDS = 60;

  /** With its key, a piece stays under the 1,024 bytes that a line may have. */
  private static final int PIECE = 800;

  private static final String UNANSWERED =
      "the launcher has not answered a request to spawn in a minute. Under Slurm, leave processors"
          + " free in the allocation, or start the job with Gamelan's mpiexec.";

  private static final String UNPACK = "eval \"$(printf %s \"$@\" | base64 -d)\"";

  @Override
  public Brood start(SpawnRequest request) {
    PmiMessage reply = ask(message(request));
    if (!reply.succeeded()) {
      throw DynamicErrors.cannotSpawn(
          "the launcher refused to spawn: \"" + reply + "\". Its own output may say why.");
    }
    return new Brood() {};
  }

  /** Slurm may never answer, and its connection then serves for nothing else either. */
  private PmiMessage ask(String message) {
    var answered = new CompletableFuture<Void>();
    var _ =
        answered
            .orTimeout((long) USUAL_SECONDS, TimeUnit.SECONDS)
            .whenComplete(
                (_, late) -> {
                  if (late != null) {
                    System.err.println("Gamelan: " + UNANSWERED);
                    client.abort(1, UNANSWERED);
                  }
                });
    try {
      return client.relay(message);
    } finally {
      answered.complete(null);
    }
  }

  @Override
  public double usualSeconds() {
    return USUAL_SECONDS;
  }

  @Override
  public boolean mayUseOtherHosts() {
    return !System.getenv().getOrDefault("SLURM_JOB_NUM_NODES", "1").equals("1");
  }

  private static String message(SpawnRequest request) {
    var arguments = new ArrayList<>(List.of("-c", UNPACK, "sh"));
    String script =
        Base64.getEncoder().encodeToString(SpawnScript.of(request.parts()).getBytes(UTF_8));
    for (int start = 0; start < script.length(); start += PIECE) {
      arguments.add(script.substring(start, Math.min(script.length(), start + PIECE)));
    }
    var lines = new StringJoiner("\n").add("mcmd=spawn");
    lines.add("nprocs=" + request.parts().stream().mapToLong(SpawnRequest.Part::ranks).sum());
    lines.add("execname=/bin/sh").add("totspawns=1").add("spawnssofar=1");
    for (int i = 0; i < arguments.size(); i++) {
      lines.add("arg" + (i + 1) + "=" + arguments.get(i));
    }
    lines.add("argcnt=" + arguments.size()).add("preput_num=1");
    lines.add("preput_key_0=" + PARENT_KEY).add("preput_val_0=" + request.port());
    String hosts = hosts(request);
    lines.add("info_num=" + (hosts.isEmpty() ? 0 : 1));
    if (!hosts.isEmpty()) {
      lines.add("info_key_0=" + (isSlurm() ? "host" : "hosts")).add("info_val_0=" + hosts);
    }
    return lines.add("endcmd").toString();
  }

  private static boolean isSlurm() {
    return System.getenv("PMI_JOBID") != null && System.getenv("MPI_LOCALRANKID") == null;
  }

  /** The hosts of all programs as one list. Slurm takes no slots. */
  private static String hosts(SpawnRequest request) {
    var hosts = new ArrayList<String>();
    for (SpawnRequest.Part part : request.parts()) {
      if (!part.hostFile().isEmpty() || !part.hosts().matches("[\\w.:,\\[\\]-]*")) {
        throw DynamicErrors.cannotSpawn(
            "this launcher takes hosts only in the hint \"host\", with commas between them.");
      } else if (!part.hosts().isEmpty()) {
        boolean isOneName = part.hosts().matches("[^:,]*") && !isSlurm();
        hosts.add(isOneName ? part.hosts() + ":" + part.ranks() : part.hosts());
      }
    }
    return isSlurm()
        ? String.join(",", hosts.stream().distinct().toList()).replaceAll(":\\d+", "")
        : String.join(",", hosts);
  }
}
