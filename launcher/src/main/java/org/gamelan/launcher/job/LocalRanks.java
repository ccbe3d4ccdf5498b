package org.gamelan.launcher.job;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.gamelan.launcher.Children;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.jvm.RankCommand;
import org.gamelan.launcher.jvm.RankCommands;
import org.gamelan.launcher.place.Binding;
import org.gamelan.launcher.pmi.PmiServer;
import org.gamelan.os.Os;
import org.gamelan.profile.Recording;
import org.gamelan.startup.pmi.LaunchEnvironment;
import org.jspecify.annotations.Nullable;

/** The processes of a job on this host, with their folder and their socket. */
final class LocalRanks implements AutoCloseable {
  /** How long a process has to run its shutdown hooks. */
  private static final long GRACE_NANOS = 500_000_000;

  /** Adopting orphans costs start-up time, so a job of JVMs does it once it is under way. */
  private static final long ADOPTION_DELAY_NANOS = 400_000_000;

  private final HostPlan plan;
  private final Overseer overseer;
  private final List<Integer> programOfRank;
  private final Scratch scratch;
  private final Janitor janitor;
  private final Map<Integer, RankCommand> commands = new HashMap<>();
  private final Map<Integer, Debugging.Door> doors = new HashMap<>();
  private final List<Process> processes = new ArrayList<>();
  private final Optional<HostRecords> records;
  private Binding binding = Binding.NONE;
  private @Nullable PmiServer server;

  LocalRanks(HostPlan plan, Overseer overseer) throws IOException {
    this.plan = plan;
    this.overseer = overseer;
    programOfRank = Program.ofEachRank(plan.programs());
    scratch = new Scratch(plan.name(), plan.forwarded());
    janitor = new Janitor(scratch.folder());
    records =
        plan.isRecorded()
            ? Optional.of(
                new HostRecords(scratch.folder().resolve("records"), plan.ranks(), plan.size()))
            : Optional.empty();
  }

  /** Works out each rank's command and processors, or refuses the job. */
  void prepare(Installation installation) throws IOException {
    if (plan.ranks().isEmpty()) {
      return;
    }
    scratch.create();
    if (records.isPresent()) {
      records.get().create();
    }
    binding = plan.placement().binding(plan.ranks(), overseer::note);
    var resolver =
        new RankCommands(installation, plan.dialect(), plan.ranks().size() + plan.neighbours());
    for (int rank : plan.ranks()) {
      int index = programOfRank.get(rank);
      if (!commands.containsKey(index)) {
        commands.put(index, resolve(resolver, index));
      }
      if (plan.debugging().ranks().contains(rank)) {
        doors.put(rank, plan.debugging().doorOf(rank));
      }
    }
    server = new PmiServer(overseer.pmi(), plan.ranks(), scratch.socket(), scratch::removeSocket);
  }

  private RankCommand resolve(RankCommands resolver, int index) throws IOException {
    Program program = plan.programs().get(index);
    if (!Files.isDirectory(program.directory())) {
      throw LaunchException.usage(
          "the working directory %s is not a folder. Make it, or name another with --wdir."
              .formatted(program.directory()));
    }
    var variables = new HashMap<>(plan.forwarded());
    variables.putAll(program.environment());
    return resolver.resolve(
        program.jvmOptions(),
        program.words(),
        program.directory(),
        variables,
        scratch.classes(index));
  }

  private RankCommand commandOf(int rank) {
    return Objects.requireNonNull(commands.get(programOfRank.get(rank)));
  }

  void start() {
    if (commands.values().stream().allMatch(RankCommand::isJava)) {
      Thread.ofPlatform()
          .daemon()
          .start(
              () -> {
                LockSupport.parkNanos(ADOPTION_DELAY_NANOS);
                Orphans.adopt();
              });
    } else {
      Orphans.adopt();
    }
    for (int local = 0; local < plan.ranks().size() && !overseer.hasFailed(); local++) {
      int rank = plan.ranks().get(local);
      try {
        start(rank, local);
      } catch (IOException e) {
        overseer.fail(Failure.unstartable(rank, e));
      }
    }
  }

  private void start(int rank, int local) throws IOException {
    Program program = plan.programs().get(programOfRank.get(rank));
    var words = new ArrayList<>(commandOf(rank).words());
    Collections.replaceAll(words, Program.RANK, Integer.toString(rank));
    Optional<InputStream> input = rank == 0 ? overseer.input() : Optional.empty();
    var builder =
        new ProcessBuilder()
            .directory(program.directory().toFile())
            .redirectInput(rank == 0 && input.isEmpty() ? Redirect.INHERIT : Redirect.PIPE)
            .redirectErrorStream(plan.onePipe());
    describe(rank, local, program, builder.environment());
    Debugging.Door door = doors.get(rank);
    if (door != null) {
      door.open(commandOf(rank).isJava(), words, builder.environment());
      overseer.note(door.note(Os.CURRENT.hostName()));
    }
    Process process = Children.start(builder.command(binding.apply(local, words)));
    processes.add(process);
    janitor.watch(process);
    if (input.isPresent()) {
      feed(input.get(), process.getOutputStream());
    } else {
      process.getOutputStream().close();
    }
    overseer.output().carry(rank, process.getInputStream(), process.getErrorStream());
    Thread.ofPlatform().daemon().name("rank" + rank).start(() -> watch(rank, process));
  }

  /** A rank need not read its input, so a failure to write it is no failure of the job. */
  private static void feed(InputStream from, OutputStream to) {
    Thread.ofPlatform()
        .daemon()
        .name("stdin")
        .start(
            () -> {
              var chunk = new byte[32 * 1024];
              try (to) {
                for (int count; (count = from.read(chunk)) >= 0; to.flush()) {
                  to.write(chunk, 0, count);
                }
              } catch (IOException e) {
                // The rest stays unread.
              }
            });
  }

  private void describe(int rank, int local, Program program, Map<String, String> environment) {
    environment.putAll(plan.forwarded());
    environment.put("PWD", program.directory().toString());
    environment.putAll(scratch.environment());
    environment.putAll(binding.environment());
    environment.putAll(program.environment());
    environment.remove(Recording.VARIABLE);
    if (records.isPresent()) {
      environment.put(Recording.VARIABLE, records.get().order(rank));
    }
    environment.put(LaunchEnvironment.SOCKET, scratch.socket().toString());
    environment.put(LaunchEnvironment.LAUNCHER_PID, Long.toString(ProcessHandle.current().pid()));
    environment.put(LaunchEnvironment.RANK, Integer.toString(rank));
    environment.put(LaunchEnvironment.SIZE, Integer.toString(programOfRank.size()));
    environment.put("OMPI_COMM_WORLD_RANK", Integer.toString(rank));
    environment.put("OMPI_COMM_WORLD_SIZE", Integer.toString(programOfRank.size()));
    environment.put("OMPI_COMM_WORLD_LOCAL_RANK", Integer.toString(local));
    environment.put("OMPI_COMM_WORLD_LOCAL_SIZE", Integer.toString(plan.ranks().size()));
    var firstRanks = new StringJoiner(" ");
    for (int index = 0; index < plan.programs().size(); index++) {
      firstRanks.add(Integer.toString(programOfRank.indexOf(index)));
    }
    environment.put("OMPI_NUM_APP_CTX", Integer.toString(plan.programs().size()));
    environment.put("OMPI_FIRST_RANKS", firstRanks.toString());
  }

  private void watch(int rank, Process process) {
    try {
      int status = process.waitFor();
      janitor.forget(process);
      overseer.exited(rank, status);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Where the ranks record themselves, if the job has a profile. */
  Optional<HostRecords> records() {
    return records;
  }

  /** What to add to the report on a rank that has failed; empty if it is not one of these. */
  Optional<String> advice(int rank) {
    return plan.ranks().contains(rank) ? commandOf(rank).advice().get() : Optional.empty();
  }

  /**
   * Ends every rank and all that they started: politely first, and then by force.
   *
   * @param spared children of this process that are no ranks
   */
  void endAll(List<ProcessHandle> spared) throws InterruptedException {
    end(() -> family(spared));
  }

  /** Like {@link #endAll}, beside other jobs: it leaves out the orphans, which may be theirs. */
  void endOwn() throws InterruptedException {
    end(
        () ->
            processes.stream()
                .filter(Process::isAlive)
                .flatMap(rank -> Stream.concat(Stream.of(rank.toHandle()), rank.descendants()))
                .toList());
  }

  private void end(Supplier<List<ProcessHandle>> living) throws InterruptedException {
    List<ProcessHandle> family = living.get();
    family.forEach(ProcessHandle::destroy);
    awaitRanks();
    family.forEach(ProcessHandle::destroyForcibly);
    living.get().forEach(ProcessHandle::destroyForcibly);
    awaitRanks();
  }

  private List<ProcessHandle> family(List<ProcessHandle> spared) {
    var family = new ArrayList<>(ProcessHandle.current().descendants().toList());
    family.removeIf(janitor::is);
    for (ProcessHandle process : spared) {
      family.remove(process);
      family.removeAll(process.descendants().toList());
    }
    return family;
  }

  private void awaitRanks() throws InterruptedException {
    long deadline = System.nanoTime() + GRACE_NANOS;
    for (Process process : processes) {
      process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
  }

  /** Closes the ranks' connections, which makes any Java rank that still lives halt. */
  void disconnect() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  @Override
  public void close() throws IOException {
    try (janitor;
        scratch) {
      disconnect();
    }
  }
}
