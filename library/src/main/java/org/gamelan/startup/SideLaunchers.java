package org.gamelan.startup;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.dynamic.Spawner;
import org.gamelan.endpoint.LocalRank;

/** Spawns for a rank that no launcher started: each new job gets a launcher process of its own. */
final class SideLaunchers implements Spawner {
  private final LocalRank local;
  private final Set<SideLauncher> running = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean isUsed = new AtomicBoolean();

  SideLaunchers(LocalRank local) {
    this.local = local;
  }

  @Override
  public Brood start(SpawnRequest request) {
    if (!isUsed.getAndSet(true)) {
      local.atEnd(this::finish);
    }
    var launcher = new SideLauncher(local, request);
    running.add(launcher);
    SpawnGuard.cover(launcher);
    launcher.watch(() -> running.remove(launcher));
    return launcher;
  }

  @Override
  public void disconnected(int job) {
    running.forEach(launcher -> launcher.disconnected(job));
  }

  private void finish(boolean hasFailed) {
    running.forEach(hasFailed ? SideLauncher::abandon : SideLauncher::outlast);
  }
}
