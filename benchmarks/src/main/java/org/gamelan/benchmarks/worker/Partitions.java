package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;
import org.gamelan.communicator.Persistent;
import org.gamelan.partition.PartitionedReceive;
import org.gamelan.partition.PartitionedSend;

/** A ping-pong of partitioned messages. Each partition is written, and then marked as ready. */
final class Partitions extends Job {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "partitions-1", setup -> new Partitions(setup, 1),
          "partitions-16", setup -> new Partitions(setup, 16),
          "partitions-1024", setup -> new Partitions(setup, 1024));

  private final PartitionedSend send;
  private final PartitionedReceive receive;
  private final int partitions;
  private final int partitionWords;

  private Partitions(Setup setup, int partitions) {
    int words = setup.bytes() / Buffer.WORD;
    super(setup, words, words, DENSE);
    this.partitions = partitions;
    partitionWords = words / partitions;
    Persistent persistent = setup.world().persistent();
    send = persistent.sendPartitioned(calls.doubles(outgoing, words), partitions, 1 - rank, 0);
    receive =
        persistent.receivePartitioned(calls.doubles(incoming, words), partitions, 1 - rank, 0);
  }

  @Override
  int operations() {
    return 2;
  }

  @Override
  void step(long iteration) {
    receive.start();
    if (rank == 1) {
      receive.await();
    }
    send.start();
    for (int partition = 0; partition < partitions; partition++) {
      markLines(partition * partitionWords, partitionWords, iteration);
      send.ready(partition);
    }
    send.await();
    if (rank == 0) {
      receive.await();
    }
  }

  @Override
  long expected(long iteration, int word) {
    return sent(1 - rank, iteration, word);
  }

  @Override
  public void close() {
    send.close();
    receive.close();
    super.close();
  }
}
