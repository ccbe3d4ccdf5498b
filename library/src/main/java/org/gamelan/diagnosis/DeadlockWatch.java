package org.gamelan.diagnosis;

import java.util.List;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Inspection;
import org.gamelan.messaging.Sleeper;
import org.jspecify.annotations.Nullable;

/**
 * Runs a rank's side of the search for deadlocks, on its helper thread, once a wait has grown long.
 */
final class DeadlockWatch {
  /** A stall that might not be a deadlock is shown when it has lasted this many times the least. */
  private static final int LONG_STALL = 20;

  private final Context world;
  private final Inspection inspection;
  private final long stallNanos;
  private final Reports reports;
  private final Witness witness;
  private final Inquiry inquiry;
  private @Nullable String verdict;
  private boolean warned;

  DeadlockWatch(
      LocalRank local,
      Context world,
      @Nullable RankThreads threads,
      long stallNanos,
      Reports reports) {
    this.world = world;
    this.inspection = local.engine().inspection();
    this.stallNanos = stallNanos;
    this.reports = reports;
    this.witness = new Witness(local, threads, stallNanos / 2);
    this.inquiry = new Inquiry(world, this::post, stallNanos / 4);
  }

  /** Takes in the notes, and does what can be done without waiting. */
  void look(List<Sleeper> sleepers) {
    for (byte[] note = inspection.nextNote(); note != null; note = inspection.nextNote()) {
      switch (Wire.read(note, Note::read)) {
        case Note.Question question -> witness.hear(question);
        case Note.Answer answer -> inquiry.hear(answer);
      }
    }
    long still = witness.stillFor(sleepers);
    if (verdict == null && still >= stallNanos / 2) {
      witness.testify(sleepers, this::post);
      if (inquiry.isLeader()) {
        inquiry.proceed(!warned && still / LONG_STALL >= stallNanos).ifPresent(this::conclude);
      }
    }
    // A rank that has failed sends nothing more, so the leader goes last.
    if (inspection.flushNotes() && verdict != null) {
      world.engine().fail(new MpiException(ErrorClass.OTHER, verdict));
    }
  }

  private void post(int rank, Note note) {
    inspection.sendNote(world.peer(rank), Wire.bytes(note));
  }

  private void conclude(Inquiry.Finding finding) {
    String body = finding.table().text() + "\n" + finding.table().advice();
    if (!finding.doubt().isEmpty()) {
      warned = true;
      System.err.println(
          "Gamelan: this may be a deadlock. All ranks have long been waiting, but "
              + finding.doubt()
              + ", so the job goes on."
              + body);
      return;
    }
    String report = Diagnosis.DEADLOCK + body;
    verdict = report;
    reports.condemn(report);
    for (int rank = 0; rank < world.size(); rank++) {
      if (rank != world.rank()) {
        inspection.sendFailure(world.peer(rank), report);
      }
    }
  }
}
