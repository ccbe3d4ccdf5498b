package org.gamelan.launcher.job;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import org.gamelan.launcher.output.JobOutput;
import org.gamelan.launcher.place.Binding;
import org.gamelan.startup.pmi.LaunchEnvironment;

/** The processes of a job on this host. */
final class LocalRanks {
  /** How long a process has to run its shutdown hooks. */
  private static final long GRACE_NANOS = 500_000_000;

  private final List<Integer> programOfRank;
  private final Binding binding;
  private final Scratch scratch;
  private final Janitor janitor;
  private final JobOutput output;
  private final Supervisor supervisor;
  private final List<Process> processes = new ArrayList<>();

  LocalRanks(
      List<Integer> programOfRank,
      Binding binding,
      Scratch scratch,
      Janitor janitor,
      JobOutput output,
      Supervisor supervisor) {
    this.programOfRank = programOfRank;
    this.binding = binding;
    this.scratch = scratch;
    this.janitor = janitor;
    this.output = output;
    this.supervisor = supervisor;
  }

  void start(int rank, Program program, List<String> command) throws IOException {
    var words = new ArrayList<>(command);
    Collections.replaceAll(words, Program.RANK, Integer.toString(rank));
    var builder =
        new ProcessBuilder(binding.apply(rank, words))
            .directory(program.directory().toFile())
            .redirectInput(rank == 0 ? Redirect.INHERIT : Redirect.PIPE)
            .redirectErrorStream(output.wantsOnePipe());
    describe(rank, program, builder.environment());
    Process process = builder.start();
    processes.add(process);
    janitor.watch(process);
    process.getOutputStream().close();
    output.carry(rank, process.getInputStream(), process.getErrorStream());
    Thread.ofPlatform().daemon().name("rank" + rank).start(() -> watch(rank, process));
  }

  private void describe(int rank, Program program, Map<String, String> environment) {
    environment.put("PWD", program.directory().toString());
    environment.putAll(scratch.environment());
    environment.putAll(binding.environment());
    environment.putAll(program.environment());
    environment.put(LaunchEnvironment.SOCKET, scratch.socket().toString());
    environment.put(LaunchEnvironment.LAUNCHER_PID, Long.toString(ProcessHandle.current().pid()));
    for (String name :
        List.of(LaunchEnvironment.RANK, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK")) {
      environment.put(name, Integer.toString(rank));
    }
    for (String name :
        List.of(LaunchEnvironment.SIZE, "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE")) {
      environment.put(name, Integer.toString(programOfRank.size()));
    }
    var firstRanks = new StringJoiner(" ");
    for (int index = 0; index <= programOfRank.getLast(); index++) {
      firstRanks.add(Integer.toString(programOfRank.indexOf(index)));
    }
    environment.put("OMPI_NUM_APP_CTX", Integer.toString(programOfRank.getLast() + 1));
    environment.put("OMPI_FIRST_RANKS", firstRanks.toString());
  }

  private void watch(int rank, Process process) {
    try {
      int status = process.waitFor();
      janitor.forget(process);
      supervisor.exited(rank, status);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends every rank and all that they started: politely first, and then by force. */
  void endAll() throws InterruptedException {
    List<ProcessHandle> family = family();
    family.forEach(ProcessHandle::destroy);
    awaitRanks();
    family.forEach(ProcessHandle::destroyForcibly);
    family().forEach(ProcessHandle::destroyForcibly);
    awaitRanks();
  }

  private List<ProcessHandle> family() {
    return ProcessHandle.current().descendants().filter(process -> !janitor.is(process)).toList();
  }

  private void awaitRanks() throws InterruptedException {
    long deadline = System.nanoTime() + GRACE_NANOS;
    for (Process process : processes) {
      process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
  }
}
