package org.gamelan.diagnosis;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The threads of a rank that shares its JVM with other code: the first, and those it starts. */
public final class RankThreads extends ThreadGroup {
  private final Strangers strangers;

  /** What else there was in the JVM when a job began. */
  public static final class Strangers {
    /**
     * Such as a test runner's: they were at work on something else, so no rank can be using them.
     */
    private final Set<Long> unrelated = new HashSet<>();

    public Strangers() {
      for (Thread thread : OtherThreads.all()) {
        if (thread.getState() == Thread.State.RUNNABLE
            || !OtherThreads.isIdleWorker(thread.getStackTrace())) {
          unrelated.add(thread.threadId());
        }
      }
    }
  }

  public RankThreads(String name, Strangers strangers) {
    super(name);
    this.strangers = strangers;
  }

  /** The rank that a thread belongs to, if ranks are threads. */
  static @Nullable RankThreads of(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    while (group != null && !(group instanceof RankThreads)) {
      group = group.getParent();
    }
    return (RankThreads) group;
  }

  boolean isUnrelated(Thread thread) {
    return strangers.unrelated.contains(thread.threadId());
  }
}
