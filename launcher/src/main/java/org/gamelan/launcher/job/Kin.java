package org.gamelan.launcher.job;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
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
 * and so long a failure of either ends both. Before it has started MPI, its failure only makes the
 * spawn fail.
 */
final class Kin implements Relatives {
  final JobPlan plan;
  final Job job;

  private final Family family;
  private final int number;
  private final @Nullable Kin parent;
  private final boolean isSpawned;
  private final Map<Host, Integer> neighbours;
  private final Set<Thread> children = ConcurrentHashMap.newKeySet();

  /** Who waits to hear whether the job has started. */
  private final AtomicReference<@Nullable Consumer<Optional<String>>> spawner =
      new AtomicReference<>();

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

  /** Gives who is to hear the outcome of {@link #spawn}. */
  void awaitedBy(Consumer<Optional<String>> outcome) {
    spawner.set(outcome);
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
    var _ = tell(Optional.empty());
  }

  /** Returns false if nobody waits for the outcome. */
  boolean tell(Optional<String> refusal) {
    Consumer<Optional<String>> outcome = spawner.getAndSet(null);
    if (outcome != null) {
      outcome.accept(refusal.map(why -> programs() + " could not be spawned: " + why));
    }
    return outcome != null;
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
    family.ended(this, failure.filter(_ -> spawner.get() == null));
  }

  /** Passes on the report of a failure, once the ranks and their output are gone. */
  void conclude(Optional<String> report) {
    if (!tell(Optional.of(report.orElse("its processes ended without starting MPI.")))) {
      report.ifPresent(text -> family.report(placed(text)));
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
