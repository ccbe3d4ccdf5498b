package org.gamelan.startup.pmi;

import java.util.Optional;
import org.gamelan.error.MpiException;
import org.gamelan.transport.fabric.AbiLibrary;
import org.gamelan.transport.fabric.Fabric;
import org.gamelan.transport.fabric.FabricErrors;
import org.gamelan.transport.wire.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the launcher of the fabric's library, under Gamelan's own. The library gets a
 * socket on which it speaks PMI-1, and its requests go on over the rank's connection. So the
 * launcher's reports stay as they are.
 */
final class CarrierHost {
  private static final String FINALIZED = "cmd=finalize_ack";

  private final PmiClient launcher;
  private @Nullable Fabric fabric;
  private @Nullable Thread atExit;

  /** Null once the library has hung up. */
  private volatile @Nullable LineChannel toLibrary;

  CarrierHost(PmiClient launcher) {
    this.launcher = launcher;
  }

  /** Collective, the first time that the settings ask for it. */
  synchronized Optional<Fabric> fabric() {
    if (fabric == null && Fabric.isWanted()) {
      if (launcher.toleratesFaults()) {
        throw FabricErrors.notTolerant();
      }
      AbiLibrary library = AbiLibrary.load();
      var lines = new DescriptorLines(library.offerPmiSocket());
      toLibrary = lines;
      Daemons.unstarted("carrier-host", () -> serve(lines)).start();
      var started = new Fabric(library);
      if (started.size() != launcher.size()) {
        throw FabricErrors.wrongLauncher(library.description(), launcher.size());
      }
      fabric = started;
    }
    return Optional.ofNullable(fabric);
  }

  /** The rank's own start and finalize are the ones that count for the launcher. */
  private void serve(LineChannel library) {
    while (true) {
      String line = library.receive();
      switch (new PmiMessage(line).field("cmd")) {
        case "init" -> library.send("cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0");
        case "abort" -> launcher.fail("was aborted by the fabric's library", "");
        case "finalize" -> {
          toLibrary = null;
          library.send(FINALIZED);
          return;
        }
        default -> library.send(launcher.relay(line).toString());
      }
    }
  }

  /** A process that exits while MPI runs fails the job, and must not wait for the others first. */
  synchronized void rankHasStarted() {
    if (atExit != null) {
      Runtime.getRuntime().removeShutdownHook(atExit);
      atExit = null;
    }
  }

  synchronized void rankHasFinalized() {
    Fabric running = fabric;
    if (running != null && atExit == null) {
      atExit = new Thread(() -> finish(running), "gamelan-fabric-exit");
      try {
        Runtime.getRuntime().addShutdownHook(atExit);
      } catch (IllegalStateException isExiting) {
        finish(running);
      }
    }
  }

  private void finish(Fabric running) {
    try {
      if (!ForeignJob.isSignalled()) {
        running.finish();
        LineChannel library = toLibrary;
        if (library != null) {
          // MPICH hangs up in an exit handler of C's, when no Java thread is left to answer.
          library.send(FINALIZED);
        }
      }
    } catch (MpiException e) {
      launcher.fail("could not leave the fabric", e.toString());
    }
  }
}
