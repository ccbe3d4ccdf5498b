package org.gamelan.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.gamelan.benchmarks.worker.Board;
import org.gamelan.benchmarks.worker.Lines;

/** The running ranks of one contender. They sleep between orders. */
final class Team implements AutoCloseable {

  final Contender contender;
  private final Path folder = Files.createTempDirectory("gamelan-benchmark");
  private final Path socket = folder.resolve("socket");
  private final Path board = folder.resolve("board");
  private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final ScheduledThreadPoolExecutor watchdog = new ScheduledThreadPoolExecutor(1);
  private final List<Lines> ranks = new ArrayList<>();
  private final Activity activity = new Activity();
  private final Launch launch;
  private String doing = "start";
  private long operations;
  private boolean isWarming;

  /** Starts the job. {@link #assemble} must follow. */
  Team(Contender contender, List<String> command) throws IOException {
    this.contender = contender;
    List.of(folder, socket, board).forEach(path -> path.toFile().deleteOnExit());
    watchdog.setRemoveOnCancelPolicy(true);
    server.bind(UnixDomainSocketAddress.of(socket));
    Files.write(board, new byte[Board.BYTES]);
    var words = new ArrayList<>(command);
    words.addAll(List.of(socket.toString(), board.toString()));
    launch = new Launch(contender, words);
    launch.onExit(this::stopListening);
  }

  /** Waits until that many ranks have called in. */
  void assemble(int count) throws IOException, InterruptedException {
    var hellos =
        guarded(
            () -> {
              while (ranks.size() < count) {
                ranks.add(new Lines(server.accept()));
              }
              return answers();
            });
    hellos.forEach(hello -> activity.watch(hello[0]));
  }

  void prepare(Row row) throws IOException, InterruptedException {
    doing = "run \"" + row.name() + "\"";
    operations = ask("prepare " + row.job() + " " + row.bytes() + " " + row.memory()).getFirst()[0];
  }

  /** Times some steps, from the first rank's start to the last rank's end, after untimed ones. */
  Sample run(long leadIn, long steps) throws IOException, InterruptedException {
    List<long[]> answers = ask("run " + leadIn + " " + steps);
    long start = answers.stream().mapToLong(answer -> answer[0]).min().orElseThrow();
    long end = answers.stream().mapToLong(answer -> answer[1]).max().orElseThrow();
    long[] probed = answers.getFirst();
    return new Sample((double) (end - start) / steps / operations, probed[2], probed[3]);
  }

  /** How many steps take about that long, going by a sample; at least one. */
  long stepsFor(double nanos, Sample sample) {
    return Math.max(1, (long) (nanos / Math.max(1, stepNanos(sample))));
  }

  double stepNanos(Sample sample) {
    return sample.nanos() * (double) operations;
  }

  /** Whether the last order made a JVM's compiler work, or touched new memory. */
  boolean isWarming() {
    return isWarming;
  }

  void verify() throws IOException, InterruptedException {
    ask("verify");
  }

  void release() throws IOException, InterruptedException {
    ask("release");
  }

  /** Lets the ranks finalize. */
  void dismiss() throws IOException, InterruptedException {
    hangUp();
    launch.finish();
  }

  private List<long[]> ask(String order) throws IOException, InterruptedException {
    List<long[]> answers =
        guarded(
            () -> {
              for (Lines rank : ranks) {
                rank.write(order);
              }
              return answers();
            });
    isWarming = activity.awaitRest();
    return answers;
  }

  private List<long[]> answers() throws IOException {
    var answers = new ArrayList<long[]>();
    for (Lines rank : ranks) {
      String line = rank.read();
      if (line == null) {
        throw new IOException("a rank has ended");
      }
      answers.add(Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray());
    }
    return answers;
  }

  private interface Exchange {
    List<long[]> run() throws IOException;
  }

  private List<long[]> guarded(Exchange exchange) throws IOException, InterruptedException {
    var limit = watchdog.schedule(launch::kill, Launch.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    try {
      return exchange.run();
    } catch (IOException e) {
      boolean late = limit.getDelay(TimeUnit.NANOSECONDS) <= 0;
      throw launch.failure((late ? "took too long to " : "failed to ") + doing);
    } finally {
      limit.cancel(false);
    }
  }

  private void stopListening() {
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void hangUp() throws IOException {
    for (Lines rank : ranks) {
      rank.close();
    }
  }

  @Override
  public void close() throws IOException {
    watchdog.shutdownNow();
    launch.close();
    hangUp();
    server.close();
  }
}
