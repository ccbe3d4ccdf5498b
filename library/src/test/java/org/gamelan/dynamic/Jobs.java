package org.gamelan.dynamic;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.Port;
import org.gamelan.testing.Job;

/** Several jobs at once, all in this process. */
final class Jobs {
  /** What a rank does once it has met the other job. */
  interface Linked {
    void run(Communicator world, Intercommunicator other, boolean isServer) throws Exception;
  }

  private Jobs() {}

  static CompletableFuture<Void> start(Job job, int ranks, Mpi.Program program) {
    return CompletableFuture.runAsync(
        () -> job.run(ranks, program), body -> Thread.ofPlatform().daemon().start(body));
  }

  /** Throws the first failure, without waiting for a job that it may have left waiting. */
  static void await(CompletableFuture<?>... jobs) {
    CompletableFuture<Void> all = CompletableFuture.allOf(jobs);
    for (CompletableFuture<?> job : jobs) {
      var _ =
          job.whenComplete(
              (_, failure) -> Optional.ofNullable(failure).ifPresent(all::completeExceptionally));
    }
    all.join();
  }

  static Intercommunicator accept(Communicator local, CompletableFuture<String> port) {
    if (local.rank() == 0 && !port.isDone()) {
      port.complete(Port.open(local));
    }
    return Port.accept(local, port.getNow(null), 0);
  }

  static Intercommunicator connect(Communicator local, CompletableFuture<String> port) {
    return Port.connect(local, port.join(), local.size() - 1);
  }

  static void link(Job job, int servers, int clients, Linked program) {
    var port = new CompletableFuture<String>();
    await(
        start(job, servers, world -> program.run(world, accept(world, port), true)),
        start(Job.THREADS, clients, world -> program.run(world, connect(world, port), false)));
  }

  static int outsiders(Communicator any) {
    return any.endpoint().engine().outsiders().count();
  }
}
