package org.gamelan.benchmarks.worker;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * One collective call on doubles. The root goes round the ranks, and scans change direction, so
 * that no rank can run ahead of the others.
 */
final class Collectives extends Job {
  static final Map<String, Function<Setup, Job>> JOBS = table();

  /** How the row's size is shared among the ranks. */
  private enum Cut {
    WHOLE,
    EVEN,
    /** Even ranks have a quarter less, and odd ranks a quarter more. */
    UNEVEN
  }

  private interface Step {
    void run(Collectives job, long iteration);
  }

  private interface Result {
    long bits(Collectives job, long iteration, int word);
  }

  private final Step step;
  private final Result result;
  private final int ranks;
  private final GroupCalls world;
  private final CommonCollectives common;
  private final GroupCalls reversed;
  private final long[] counts;
  private final int[] starts;
  private final int whole;
  private final int own;
  private final Object sendWhole;
  private final Object sendOwn;
  private final Object sendParts;
  private final Object receiveWhole;
  private final Object receiveOwn;
  private final Object receiveParts;
  private final Object receiveOwnFromEach;

  private static Map<String, Function<Setup, Job>> table() {
    var jobs = new HashMap<String, Function<Setup, Job>>();
    putForms(jobs, "barrier", Cut.WHOLE, (job, _) -> job.common.barrier(), (_, _, _) -> 0);
    putForms(jobs, "broadcast", Cut.WHOLE, Collectives::broadcast, Collectives::fromRoot);
    jobs.put("gather", job(Cut.EVEN, Collectives::gather, atRoot(Collectives::gathered)));
    jobs.put("gatherv", job(Cut.UNEVEN, Collectives::gatherv, atRoot(Collectives::gathered)));
    jobs.put("scatter", job(Cut.EVEN, Collectives::scatter, Collectives::scattered));
    jobs.put("scatterv", job(Cut.UNEVEN, Collectives::scatterv, Collectives::scattered));
    putForms(jobs, "allgather", Cut.EVEN, Collectives::allgather, Collectives::gathered);
    jobs.put("allgatherv", job(Cut.UNEVEN, Collectives::allgatherv, Collectives::gathered));
    putForms(jobs, "alltoall", Cut.EVEN, Collectives::alltoall, Collectives::exchanged);
    jobs.put("alltoallv", job(Cut.UNEVEN, Collectives::alltoallv, Collectives::exchanged));
    jobs.put("reduce", job(Cut.WHOLE, Collectives::reduce, atRoot(Collectives::summed)));
    putForms(jobs, "allreduce", Cut.WHOLE, Collectives::allreduce, Collectives::summed);
    jobs.put("reduce-scatter", job(Cut.UNEVEN, Collectives::reduceScatter, Collectives::part));
    jobs.put("reduce-scatter-block", job(Cut.EVEN, Collectives::reduceBlocks, Collectives::part));
    jobs.put("scan", job(Cut.WHOLE, Collectives::scan, prefix(1)));
    jobs.put("exscan", job(Cut.WHOLE, Collectives::exscan, prefix(0)));
    jobs.put("split", job(Cut.WHOLE, (job, _) -> job.split(), (_, _, _) -> 0));
    return Map.copyOf(jobs);
  }

  private static Function<Setup, Job> job(Cut cut, Step step, Result result) {
    return setup -> new Collectives(setup, setup.calls().world(), cut, step, result);
  }

  private static void putForms(
      Map<String, Function<Setup, Job>> jobs, String name, Cut cut, Step step, Result result) {
    jobs.put(name, job(cut, step, result));
    jobs.put(
        "nonblocking-" + name,
        setup ->
            new Collectives(setup, new NonblockingCollectives(setup.world()), cut, step, result));
    jobs.put(
        "persistent-" + name,
        setup ->
            new Collectives(setup, new PersistentCollectives(setup.world()), cut, step, result));
  }

  private Collectives(Setup setup, CommonCollectives common, Cut cut, Step step, Result result) {
    int size = setup.calls().size();
    int words = setup.bytes() / Buffer.WORD;
    int block = cut == Cut.WHOLE ? 0 : Math.max(1, words / size);
    int skew = cut == Cut.UNEVEN ? block / 4 : 0;
    var lengths = new long[size];
    Arrays.setAll(lengths, r -> r % 2 == 1 ? block + skew : block - skew);
    int total = cut == Cut.WHOLE ? words : (int) Arrays.stream(lengths).sum();
    super(setup, total, Math.max(total, size * (block + skew)), 1);
    this.common = common;
    this.step = step;
    this.result = result;
    ranks = size;
    world = calls.world();
    reversed = calls.split(0, -rank);
    counts = lengths;
    starts = new int[size];
    Arrays.setAll(starts, r -> (int) Arrays.stream(lengths, 0, r).sum());
    whole = total;
    own = (int) lengths[rank];
    sendWhole = calls.doubles(outgoing, whole);
    sendOwn = calls.doubles(outgoing, own);
    sendParts = calls.parts(outgoing, counts);
    receiveWhole = calls.doubles(incoming, whole);
    receiveOwn = calls.doubles(incoming, own);
    receiveParts = calls.parts(incoming, counts);
    var same = new long[size];
    Arrays.fill(same, own);
    receiveOwnFromEach = calls.parts(incoming, same);
  }

  @Override
  void step(long iteration) {
    step.run(this, iteration);
  }

  @Override
  long expected(long iteration, int word) {
    return result.bits(this, iteration, word);
  }

  @Override
  public void close() {
    common.forget();
    reversed.free();
    super.close();
  }

  private int root(long i) {
    return (int) i % ranks;
  }

  /** The root, which has written new data. */
  private int producingRoot(long i) {
    int root = root(i);
    if (rank == root) {
      markLines(0, whole, i);
    }
    return root;
  }

  private Object freshWhole(long i) {
    markLines(0, whole, i);
    return sendWhole;
  }

  private Object freshOwn(long i) {
    markLines(0, own, i);
    return sendOwn;
  }

  private void broadcast(long i) {
    int root = producingRoot(i);
    common.broadcast(rank == root ? sendWhole : receiveWhole, root);
  }

  private void gather(long i) {
    world.gather(freshOwn(i), receiveWhole, root(i));
  }

  private void gatherv(long i) {
    world.gatherv(freshOwn(i), receiveParts, root(i));
  }

  private void scatter(long i) {
    world.scatter(sendWhole, receiveOwn, producingRoot(i));
  }

  private void scatterv(long i) {
    world.scatterv(sendParts, receiveOwn, producingRoot(i));
  }

  private void allgather(long i) {
    common.allgather(freshOwn(i), receiveWhole);
  }

  private void allgatherv(long i) {
    world.allgatherv(freshOwn(i), receiveParts);
  }

  private void alltoall(long i) {
    common.alltoall(freshWhole(i), receiveWhole);
  }

  private void alltoallv(long i) {
    markLines(0, whole, i);
    world.alltoallv(sendParts, receiveOwnFromEach);
  }

  private void reduce(long i) {
    world.reduce(freshWhole(i), receiveWhole, root(i));
  }

  private void allreduce(long i) {
    common.allreduce(freshWhole(i), receiveWhole);
  }

  private void reduceScatter(long i) {
    world.reduceScatter(freshWhole(i), receiveOwn, counts);
  }

  private void reduceBlocks(long i) {
    world.reduceScatterBlock(freshWhole(i), receiveOwn);
  }

  private void scan(long i) {
    (i % 2 == 1 ? reversed : world).scan(freshWhole(i), receiveWhole);
  }

  private void exscan(long i) {
    (i % 2 == 1 ? reversed : world).exclusiveScan(freshWhole(i), receiveWhole);
  }

  /** Into a larger and a smaller half, each in reverse order. */
  private void split() {
    boolean upper = rank > ranks / 2;
    GroupCalls half = calls.split(upper ? 1 : 0, -rank);
    if (half.rank() != (upper ? ranks - 1 : ranks / 2) - rank) {
      throw new IllegalStateException("rank " + rank + " was split into place " + half.rank());
    }
    half.free();
  }

  private static Result atRoot(Result result) {
    return (job, i, word) -> job.rank == job.root(i) ? result.bits(job, i, word) : 0;
  }

  /** The sum over the earlier ranks, and over this one if {@code self} is 1. */
  private static Result prefix(int self) {
    return (job, i, word) ->
        i % 2 == 1
            ? job.sum(job.rank + 1 - self, job.ranks, i, word)
            : job.sum(0, job.rank + self, i, word);
  }

  private long fromRoot(long i, int word) {
    return rank == root(i) ? 0 : sent(root(i), i, word);
  }

  private long gathered(long i, int word) {
    int sender = ranks - 1;
    while (starts[sender] > word) {
      sender--;
    }
    return word < whole ? sent(sender, i, word - starts[sender]) : 0;
  }

  private long scattered(long i, int word) {
    return word < own ? sent(root(i), i, starts[rank] + word) : 0;
  }

  private long exchanged(long i, int word) {
    return word / own < ranks ? sent(word / own, i, starts[rank] + word % own) : 0;
  }

  private long summed(long i, int word) {
    return sum(0, ranks, i, word);
  }

  private long part(long i, int word) {
    return word < own ? summed(i, starts[rank] + word) : 0;
  }
}
