package org.gamelan.launcher.job;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.dynamic.Spawner;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.place.Slots;
import org.gamelan.launcher.pmi.Relatives;
import org.jspecify.annotations.Nullable;

/**
 * One job's place in its {@link Family}. A spawned job is tied to its parent until they disconnect,
 * and so long a failure of either ends both. Before it has reached its parents, its failure only
 * makes the spawn fail.
 */
final class Kin implements Relatives {
  final JobPlan plan;
  final Job job;

  /** Why a spawned job never reached its parents. */
  final CompletableFuture<String> refusal = new CompletableFuture<>();

  private final Family family;
  private final int number;
  private final @Nullable Kin parent;
  private final boolean isSpawned;
  private final Map<Host, Integer> neighbours;
  private final Set<Thread> children = ConcurrentHashMap.newKeySet();

  /** The children that have yet to reach this job, by their port. */
  private final Map<String, Kin> expected = new ConcurrentHashMap<>();

  private boolean hasArrived;
  private boolean isStillborn;

  private volatile boolean isTied = true;

  /** The port is where a spawned job finds its parents, and null for any other job. */
  Kin(Family family, JobPlan plan, int number, @Nullable Kin parent, @Nullable String port) {
    this.family = family;
    this.plan = plan;
    this.number = number;
    this.parent = parent;
    isSpawned = port != null;
    neighbours = family.load();
    job = new Job(plan, family.installation, this, family.output.ofJob(number));
    if (port != null) {
      var _ = job.supervisor().job().put(Spawner.PARENT_KEY, port);
    }
  }

  void expect(String port, Kin child) {
    expected.put(port, child);
  }

  boolean isSpawned() {
    return isSpawned;
  }

  /** Whether every process below the launcher is this job's. */
  boolean isAlone() {
    return family.hasOneJob();
  }

  int neighboursOn(Host host) {
    return neighbours.getOrDefault(host, 0);
  }

  boolean isTiedTo(Kin other) {
    return (other == parent && isTied) || (other.parent == this && other.isTied);
  }

  /** Lets go of that job, if it is the parent or a child. */
  void untie(Kin other) {
    if (other == parent) {
      isTied = false;
    } else if (other.parent == this) {
      other.isTied = false;
    }
  }

  @Override
  public void started() {
    if (parent == null) {
      // A parent outside this launcher judges by the exit status.
      var _ = isViable(true);
    }
  }

  private synchronized boolean isViable(boolean arrives) {
    hasArrived |= arrives && !isStillborn;
    return !isStillborn;
  }

  @Override
  public void follow(String port, SpawnRequest.Stage stage, Consumer<Optional<String>> outcome) {
    Kin child = stage == SpawnRequest.Stage.AWAITED ? expected.get(port) : expected.remove(port);
    if (child != null && stage == SpawnRequest.Stage.ABANDONED) {
      child.job.supervisor().fail(Failure.interrupted());
    } else if (child != null && !child.isViable(stage == SpawnRequest.Stage.ARRIVED)) {
      var _ = child.refusal.thenApply(Optional::of).thenAccept(outcome);
      return;
    }
    outcome.accept(Optional.empty());
  }

  @Override
  public boolean hasLivingParent() {
    synchronized (this) {
      if (!hasArrived) {
        return false;
      }
    }
    return parent != null && isTied && family.isRunning(parent);
  }

  @Override
  public boolean hasOtherHosts() {
    for (Slots.Share share : plan.layout().universe().shares()) {
      if (!share.host().isLocal()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void spawn(SpawnRequest request, Consumer<Optional<String>> outcome) {
    Thread thread =
        Thread.ofPlatform()
            .daemon()
            .name("spawned-job")
            .unstarted(
                () -> {
                  family.spawn(this, request, outcome);
                  children.remove(Thread.currentThread());
                });
    children.add(thread);
    thread.start();
  }

  @Override
  public void disconnected(int otherJob) {
    family.untie(this, otherJob);
  }

  /** The ranks' processes have been started, at that {@link System#nanoTime}. */
  void launched(long began) {
    if (parent == null) {
      family.watchFrom(began);
    }
  }

  /** The ranks have exited, or are about to be ended. */
  void ended(Optional<Failure> failure) {
    synchronized (this) {
      isStillborn = isSpawned && !hasArrived;
    }
    family.ended(this, failure.filter(_ -> isViable(false)));
  }

  /** Passes on the report of a failure, once the ranks and their output are gone. */
  void conclude(Optional<String> report) {
    if (isViable(false)) {
      report.ifPresent(text -> family.report(placed(text)));
    } else {
      refusal.complete(
          programs()
              + " could not be spawned: "
              + report.orElse("its processes ended without starting MPI."));
    }
  }

  void awaitChildren() throws InterruptedException {
    for (Thread child : children) {
      child.join();
    }
  }

  /** A sentence about this job's ranks. */
  String placed(String text) {
    return isSpawned ? "in " + title() + ", " + text : text;
  }

  /** Lines about this job's ranks. */
  String headed(String text) {
    return isSpawned ? "In " + title() + ":\n" + text : text;
  }

  private String title() {
    return (parent == null ? "the spawned job" : "spawned job " + number) + " (" + programs() + ")";
  }

  private String programs() {
    return plan.programs().stream().map(Program::title).collect(Collectors.joining(" : "));
  }
}
