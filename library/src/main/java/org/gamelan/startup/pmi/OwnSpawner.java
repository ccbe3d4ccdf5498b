package org.gamelan.startup.pmi;

import org.gamelan.dynamic.DynamicErrors;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.dynamic.Spawner;

/** Spawns through Gamelan's launcher. Until the new job has arrived, its failure is the call's. */
record OwnSpawner(PmiClient client, boolean mayUseOtherHosts) implements Spawner {
  @Override
  public Brood start(SpawnRequest request) {
    ask("cmd=spawn request=".concat(request.encode()));
    return new Brood() {
      @Override
      public void check() {
        tell(SpawnRequest.Stage.AWAITED);
      }

      @Override
      public void arrived(int job) {
        tell(SpawnRequest.Stage.ARRIVED);
      }

      @Override
      public void abandon() {
        tell(SpawnRequest.Stage.ABANDONED);
      }

      private void tell(SpawnRequest.Stage stage) {
        ask("cmd=spawned stage=" + stage + " port=" + request.port());
      }
    };
  }

  private void ask(String request) {
    PmiMessage reply = client.relay(request);
    if (!reply.succeeded()) {
      throw DynamicErrors.cannotSpawn(PmiMessage.decode(reply.field("reason")));
    }
  }

  @Override
  public void disconnected(int job) {
    var _ = client.relay("cmd=disconnected job=".concat(Integer.toString(job)));
  }
}
