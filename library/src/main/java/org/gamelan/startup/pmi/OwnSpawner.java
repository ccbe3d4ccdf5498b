package org.gamelan.startup.pmi;

import org.gamelan.dynamic.DynamicErrors;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.dynamic.Spawner;

/**
 * Spawns through Gamelan's launcher, which answers once the new ranks have started MPI or failed.
 */
record OwnSpawner(PmiClient client, boolean mayUseOtherHosts) implements Spawner {
  @Override
  public Brood start(SpawnRequest request) {
    PmiMessage reply = client.relay("cmd=spawn request=".concat(request.encode()));
    if (!reply.succeeded()) {
      throw DynamicErrors.cannotSpawn(PmiMessage.decode(reply.field("reason")));
    }
    return new Brood() {};
  }

  @Override
  public void disconnected(int job) {
    var _ = client.relay("cmd=disconnected job=".concat(Integer.toString(job)));
  }
}
