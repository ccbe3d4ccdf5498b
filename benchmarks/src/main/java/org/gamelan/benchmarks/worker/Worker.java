package org.gamelan.benchmarks.worker;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gamelan.Mpi;
import org.jspecify.annotations.Nullable;

/**
 * One rank of a contender. It sends the driver its process id, then sleeps until an order comes,
 * and answers each with a line of integers. It ends when the driver closes the connection.
 *
 * <ul>
 *   <li>{@code prepare JOB BYTES MEMORY}: how many operations a step counts as
 *   <li>{@code run LEAD_IN STEPS}: the clock at the start and at the end of the steps, and the
 *       probe before and after them
 *   <li>{@code verify}, {@code release}: 0
 * </ul>
 */
public final class Worker {
  private final Calls calls;
  private final Board board;
  private final Litterer litterer = new Litterer();
  private @Nullable Job job;

  private Worker(Calls calls, Board board) {
    this.calls = calls;
    this.board = board;
  }

  /**
   * Takes the API's name, the driver's socket and the board. Without the two it starts and ends. In
   * place of the name, {@code threads N} runs that many ranks in this JVM.
   */
  public static void main(String[] arguments) throws IOException {
    List<String> words = List.of(arguments);
    if (arguments[0].equals("threads")) {
      Mpi.run(
          Integer.parseInt(arguments[1]),
          world -> work(new ModernCalls(Mpi.of(world)), words.subList(2, words.size())));
    } else {
      work(start(arguments[0]), words.subList(1, words.size()));
    }
  }

  static void work(Calls calls, List<String> socketAndBoard) throws IOException {
    try (calls) {
      if (socketAndBoard.size() == 2) {
        var board = new Board(Path.of(socketAndBoard.get(1)), calls.rank(), calls.size());
        new Worker(calls, board).serve(UnixDomainSocketAddress.of(socketAndBoard.get(0)));
      }
    }
  }

  private static Calls start(String api) {
    return switch (api) {
      case "modern" -> new ModernCalls(Mpi.start());
      case "openmpi" -> new OpenMpiCalls();
      default -> throw new IllegalArgumentException("no API is named " + api);
    };
  }

  private void serve(UnixDomainSocketAddress address) throws IOException {
    try (var driver = new Lines(SocketChannel.open(address))) {
      driver.write(Long.toString(ProcessHandle.current().pid()));
      for (String order = driver.read(); order != null; order = driver.read()) {
        driver.write(obey(order.split(" ", -1)));
      }
    }
  }

  private String obey(String[] order) {
    if (order[0].equals("prepare")) {
      job =
          create(order[1], new Setup(calls, Integer.parseInt(order[2]), Memory.valueOf(order[3])));
      return Integer.toString(job.operations());
    }
    Job prepared = Objects.requireNonNull(job);
    switch (order[0]) {
      case "run" -> {
        return run(prepared, Long.parseLong(order[1]), Long.parseLong(order[2]));
      }
      case "verify" -> prepared.verify(board::meet);
      case "release" -> prepared.close();
      default -> throw new IllegalArgumentException("unknown order " + order[0]);
    }
    return "0";
  }

  /**
   * A table is loaded only when the search reaches it. The first three must do without Gamelan's
   * classes, which MPJ Express does not have.
   */
  private static List<Supplier<Map<String, Function<Setup, Job>>>> tables() {
    return List.of(
        () -> PingPongs.JOBS,
        () -> Bursts.JOBS,
        () -> Collectives.JOBS,
        () -> Exchanges.JOBS,
        () -> ObjectPingPongs.JOBS,
        () -> TwoThreads.JOBS,
        () -> Overlaps.JOBS,
        () -> Medley.JOBS,
        () -> Creations.JOBS,
        () -> Partitions.JOBS,
        () -> Spawns.JOBS,
        () -> Windows.JOBS,
        () -> FileJobs.JOBS);
  }

  static Job create(String name, Setup setup) {
    for (var table : tables()) {
      var factory = table.get().get(name);
      if (factory != null) {
        return factory.apply(setup);
      }
    }
    throw new IllegalArgumentException("no job is named " + name);
  }

  private String run(Job prepared, long leadIn, long steps) {
    litterer.work();
    board.meet();
    prepared.repeat(0, leadIn);
    long before = board.probe();
    board.meet();
    long start = System.nanoTime();
    prepared.repeat(leadIn, steps);
    long end = System.nanoTime();
    litterer.rest();
    board.meet();
    long after = board.probe();
    return start + " " + end + " " + before + " " + after;
  }
}
