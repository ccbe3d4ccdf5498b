package org.gamelan.messaging;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.memory.SharedHeap;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Processes;
import org.gamelan.transport.Routes;
import org.jspecify.annotations.Nullable;

/**
 * One rank's messaging. Thread-safe: one lock guards matching, protocols and transport, and nothing
 * waits while it holds that lock. Tasks and watchers run outside it.
 */
public final class Engine {
  private static final int STREAK_FOR_BIAS = 2000;

  final Guard guard;
  final Poller poller;
  private final Routes routes;
  private final BiasedLock lock = new BiasedLock(STREAK_FOR_BIAS);
  private final Completions completions = new Completions();
  private final Tasks tasks = new Tasks(this, lock);
  private final boolean checks = Setting.CHECKS.isOn();
  private final Strays strays = new Strays();
  private final Trace trace = new Trace();
  private final @Nullable Ledger ledger = checks ? new Ledger() : null;
  private final int ranksPerCore;
  private final SharedHeap heap;
  private final Peers peers;
  private final Sender sender;
  private final Receiver receiver;
  private final Faults faults;
  private final Bereavement bereavement;
  private final Progress progress;
  private final Waiting waiting;
  private final AtOnce atOnce;
  private final Helper helper;
  private final Inspection inspection;

  /** Takes over the routes, in a job of that many ranks, of which that many share these cores. */
  public Engine(Routes routes, int jobSize, int ranksOnMachine, boolean toleratesFaults) {
    faults = new Faults(toleratesFaults);
    this.routes = routes;
    ranksPerCore =
        Math.ceilDiv(
            ranksOnMachine,
            Setting.CORES.count().orElse(Runtime.getRuntime().availableProcessors()));
    heap = new SharedHeap(routes::createHeap);
    var direct = new DirectCopy(heap, isCrowded(), !toleratesFaults);
    peers = new Peers(this, routes);
    var deliveries = new Deliveries(completions, direct, checks);
    sender = new Sender(peers, completions, direct, strays);
    receiver = new Receiver(completions, deliveries, new Budget(jobSize), strays);
    var notes = new Notes(routes);
    bereavement = new Bereavement(faults, routes.self(), jobSize, peers, sender, receiver);
    progress = new Progress(peers, sender, receiver, deliveries, notes, bereavement);
    guard = new Guard(lock, routes, completions, progress, this::summonHelper, this::wakeAll);
    poller = new Poller(lock, guard, progress, completions, tasks);
    waiting = new Waiting(this, routes, ranksPerCore);
    atOnce = new AtOnce(this, lock, receiver, waiting);
    inspection = new Inspection(this, peers, sender, receiver, tasks, waiting, notes, strays);
    helper = new Helper(this, routes, lock, isCrowded());
    helper.start();
  }

  /** This process, as {@code job << 32 | rank}. */
  public long self() {
    return routes.self();
  }

  /** For the facts that never change, such as who is on which host. */
  public Routes routes() {
    return routes;
  }

  /** This rank in its job, as errors name it. */
  public int worldRank() {
    return Processes.rank(self());
  }

  /** Whether mistakes that the standard calls erroneous are looked for. */
  public boolean checks() {
    return checks;
  }

  /** Whether this host has more ranks than cores. Ranks may disagree on it. */
  public boolean isCrowded() {
    return ranksPerCore > 1;
  }

  /** How many messages this rank has sent. */
  public long messagesSent() {
    return guard.underLock(atOnce::sends);
  }

  /** Whether a short spin is wise now: no other thread has lately wanted this rank's core. */
  public boolean maySpin() {
    return waiting.maySpin();
  }

  /** Lets another rank have this core, in a short wait that does not poll. */
  public void passTurn() {
    waiting.passTurn();
  }

  /** Null if checks are off. */
  public @Nullable Ledger ledger() {
    return ledger;
  }

  AtOnce atOnce() {
    return atOnce;
  }

  public Trace trace() {
    return trace;
  }

  public Inspection inspection() {
    return inspection;
  }

  public Outsiders outsiders() {
    return peers.outsiders;
  }

  public SharedHeap heap() {
    return heap;
  }

  /** How many messages have reached this rank, matched or not. */
  public long envelopesReceived() {
    return guard.underLock(receiver::envelopes);
  }

  public Peer peer(long process) {
    lock.lock();
    try {
      return peers.get(process);
    } finally {
      lock.unlock();
    }
  }

  /** A hint that peers may be waiting for a service of this rank's, so that waits should poll. */
  public boolean isListening() {
    return receiver.isListening();
  }

  /** Whether the peer has finalized, and its last frame has been read. */
  public boolean hasLeft(Peer peer) {
    if (!peer.doorbell().isClosed()) {
      return false;
    }
    lock.lock();
    try {
      return peer.link.peek() < 0;
    } finally {
      lock.unlock();
    }
  }

  /** Starts a send. A short one is usually done on return. */
  public void start(Send send) {
    trace.sent(send.context, send.destination, send.peer, send.tag, send.cursor.size());
    guard.enter();
    try {
      send.begin();
      MpiException obstacle = faults.any ? bereavement.obstacle(send) : null;
      if (obstacle != null) {
        completions.fail(send, obstacle);
        return;
      }
      sender.start(send);
      if (atOnce.countLongWay()) {
        progress.poll(null, guard.owesWork());
      }
    } catch (RuntimeException | Error e) {
      throw guard.crash(e);
    } finally {
      guard.leave();
    }
  }

  /** Makes a started send take the rest of its bytes from a copy. Its memory must be an array. */
  public void replaceData(Send send, Object copy) {
    guard.enter();
    try {
      long position = send.cursor.position();
      send.cursor.open(copy, false);
      send.cursor.seek(position);
    } finally {
      guard.leave();
    }
  }

  /** Starts a receive or a probe. */
  public void start(Receive receive) {
    guard.enter();
    boolean matched = true;
    try {
      receive.begin();
      if (faults.any) {
        bereavement.start(receive, completions);
      } else {
        matched = receiver.start(receive);
      }
    } catch (RuntimeException | Error e) {
      throw guard.crash(e);
    } finally {
      guard.leave(matched);
    }
  }

  /**
   * Starts a listener. Returns true if its message was there already; otherwise its action runs
   * when it is done.
   */
  public boolean listen(Listener listener) {
    guard.enter();
    boolean matched = true;
    try {
      listener.begin();
      matched = receiver.listen(listener);
      boolean done = listener.isDone();
      listener.watchers = done ? null : Listener.ARMED;
      return done;
    } catch (RuntimeException | Error e) {
      throw guard.crash(e);
    } finally {
      guard.leave(matched);
    }
  }

  /** Starts a task that any thread's progress drives, and takes its first steps. */
  public void start(Task task) {
    begin(task);
    if (tasks.advance(task) != Task.Step.FINISHED) {
      tasks.share(task);
    }
  }

  void wake(DormantTask task) {
    if (tasks.advance(task) != Task.Step.FINISHED) {
      tasks.share(task);
    }
    // A thread that waits for any of several operations does so in a task.
    if (!tasks.isEmpty()) {
      advanceTasks();
    }
  }

  /** Starts a task and waits for it. Until this thread parks, no other touches the task. */
  public void run(Task task) {
    run(task, false);
  }

  /** Like {@link #run}, but an interrupt throws. The caller must then let the task finish. */
  public void runInterruptibly(Task task) {
    run(task, true);
  }

  private void run(Task task, boolean interruptible) {
    begin(task);
    if (tasks.advance(task) != Task.Step.FINISHED) {
      waiting.await(task, interruptible);
    }
  }

  private void begin(Task task) {
    checkUsable();
    task.begin();
    task.shared = false;
  }

  /** Looks once for a message for a probe. Returns false if there is none. */
  public boolean tryProbe(Receive probe) {
    progress();
    guard.enter();
    try {
      boolean found =
          !(faults.any && faults.isRevoked(probe.space)) && receiver.matchUnexpected(probe);
      if (!found && faults.any) {
        bereavement.checkProbe(probe);
      }
      return found;
    } finally {
      guard.leave();
    }
  }

  /** Asks for a send or receive to be withdrawn. It still has to be waited for. */
  public void cancel(Operation operation) {
    cancel(() -> operation);
  }

  /** Looks the operation up under the lock, where another thread may complete and reuse it. */
  public void cancel(Supplier<@Nullable Operation> current) {
    guard.enter();
    try {
      switch (current.get()) {
        case Send send when !send.isDone() -> sender.cancel(send);
        case Receive receive -> receiver.cancel(receive);
        case null, default -> {}
      }
    } finally {
      guard.leave();
    }
    if (!tasks.isEmpty()) {
      tasks.advanceShared(true);
    }
  }

  /** Advances the shared tasks, after a change that no message has brought. Any thread may. */
  public void advanceTasks() {
    tasks.advanceShared(true);
  }

  /** Waits until the operation is done, whatever interrupts come. Throws if the job fails first. */
  public void await(Operation operation) {
    Waiting.checkOwner(operation);
    waiting.await(operation, false);
  }

  /** Like {@link #await}, but an interrupt throws, and leaves the operation going. */
  public void awaitInterruptibly(Operation operation) {
    Waiting.checkOwner(operation);
    waiting.await(operation, true);
  }

  /** Throws if the operation's memory is confined to another thread, so this one cannot end it. */
  public void checkOwner(Operation operation) {
    Waiting.checkOwner(operation);
  }

  /** Makes progress once, for a call that tests. If nothing moved, others get the core. */
  public void progress() {
    checkUsable();
    if (!poller.poll(null)) {
      waiting.afterFruitlessTest();
    }
  }

  /**
   * Runs an action, outside the lock, once the operation is done. The action must not wait.
   *
   * @param urgent whether the helper thread must bring that about if nobody else polls; an urgent
   *     action also runs if the rank stops first
   */
  public void whenDone(Operation operation, Runnable action, boolean urgent) {
    lock.lock();
    try {
      completions.watch(operation, action, urgent);
    } finally {
      guard.leave();
    }
    if (urgent) {
      helper.summon(true);
    }
  }

  /** Ends every wait on this rank, now and later, with that error. The first failure stands. */
  public void fail(MpiException failure) {
    guard.fail(failure);
  }

  public Faults faults() {
    return faults;
  }

  /** Like {@link #faults}, after a look for news. */
  public Faults latestFaults() {
    progress();
    return faults;
  }

  /** Ends every operation that needs that process, now and later. Any thread may call it. */
  public void died(long process) {
    mourn(
        () -> {
          progress.drain(peers.get(process));
          bereavement.died(process);
        });
  }

  /** Ends every operation of the context's communicator, now and later, at all its members. */
  public void revoke(Context context) {
    checkUsable();
    if (!faults.areTolerated()) {
      throw FaultErrors.notTolerated();
    }
    mourn(() -> bereavement.revoke(context.family));
  }

  private void mourn(Runnable change) {
    guard.locked(
        () -> {
          if (guard.isRunning()) {
            change.run();
          }
        });
    waiting.wakeAll();
    routes.doorbell().announce();
    routes.doorbell().ring();
  }

  /** Whether calls may take the short ways. */
  boolean isCalm() {
    return guard.isRunning() && !faults.any;
  }

  /** Why this rank can communicate no more, or null while it can. */
  public @Nullable MpiException stoppedBy() {
    return guard.stoppedBy();
  }

  /** Throws if the rank has finalized, or the job has failed. */
  public void checkUsable() {
    guard.checkUsable();
  }

  /** Lets what has been sent arrive, and then stops. It does not wait for other ranks to do so. */
  public void close() {
    try {
      if (guard.isRunning()) {
        new Departure(this, progress, sender, receiver, bereavement).run();
      }
    } finally {
      fail(MessagingErrors.finalized());
      helper.stop();
      guard.locked(routes::close);
    }
  }

  private void summonHelper() {
    helper.summon(false);
  }

  private void wakeAll() {
    waiting.wakeAll();
  }

  void wakeWhenDone(Operation operation, Thread thread) {
    if (operation instanceof Task task && !task.shared && !task.isDone()) {
      tasks.share(task);
    }
    guard.locked(
        () -> {
          if (operation.sleeper != thread && !operation.isDone()) {
            operation.sleeper = thread;
            completions.watch(operation, () -> LockSupport.unpark(thread), true);
          }
        });
    helper.summon(true);
  }

  void finish(Task task, @Nullable MpiException failure) {
    lock.lock();
    try {
      if (failure == null) {
        completions.finish(task);
      } else {
        completions.fail(task, failure);
      }
    } finally {
      guard.leave();
    }
  }
}
