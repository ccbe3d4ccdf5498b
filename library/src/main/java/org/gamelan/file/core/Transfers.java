package org.gamelan.file.core;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.function.LongUnaryOperator;
import org.gamelan.error.MpiException;
import org.gamelan.file.transfer.Independent;
import org.gamelan.file.transfer.Outline;
import org.gamelan.file.transfer.Steps;
import org.gamelan.file.transfer.TwoPhase;
import org.gamelan.file.view.Access;
import org.gamelan.file.view.Payload;
import org.gamelan.file.view.View;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Engine;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/** The reads and writes of one open file, and its individual pointer. Thread-safe. */
public final class Transfers {
  /** A call as far as one rank can prepare it. A collective one goes on though that has failed. */
  private final class Call {
    final Form form;
    final View view = core.view;
    Payload payload = nothing;
    long offset;
    @Nullable MpiException failure;

    Call(Form form) {
      this.form = form;
    }

    void prepare(Runnable steps) {
      if (form.collective) {
        failure = Steps.failureOf(steps);
      } else {
        steps.run();
      }
    }

    void open(@Nullable Object buffer) {
      // A dialect that cannot translate a buffer gives its error, for all ranks to hear.
      if (buffer instanceof MpiException refusal) {
        throw refusal;
      }
      storage.checkAllows(form.writing);
      if (form.pointer != Form.Pointer.SHARED) {
        storage.checkSeekable();
      }
      payload = view.open(buffer, form.writing, engine.checks());
    }

    long etypes() {
      return payload.bytes() / view.unit();
    }

    Access access() {
      return view.place(payload, offset, form.writing);
    }

    /** Checks the place, and moves the pointer past it. */
    void claim(long given) {
      if (form.pointer == Form.Pointer.OWN) {
        synchronized (Transfers.this) {
          offset = position;
          access();
          position += etypes();
        }
      } else if (form.pointer == Form.Pointer.NONE) {
        offset = given;
        access();
      } else if (!form.collective) {
        offset = core.coordination.advance(etypes());
        access();
      }
    }

    long run() {
      return form.collective ? together(this) : alone(access());
    }
  }

  private final Core core;
  private final Storage storage;
  private final Engine engine;
  private final Independent independent;
  private final Payload nothing = Payload.of(MemorySegment.NULL);
  private long position;

  Transfers(Core core) {
    this.core = core;
    this.storage = core.storage;
    this.engine = core.team.endpoint().engine();
    this.independent = new Independent(storage.file, core.team.endpoint().local());
  }

  synchronized long position() {
    return position;
  }

  /** Sets the pointer to a function of where it is. */
  synchronized void seek(LongUnaryOperator move) {
    position = move.applyAsLong(position);
  }

  public Status run(Form form, long offset, @Nullable Object buffer) {
    core.checkOpen();
    var call = new Call(form);
    if (!form.collective) {
      call.open(buffer);
      call.claim(offset);
      return call.payload.status(call.run());
    }
    return core.collectively(
        () -> {
          call.prepare(
              () -> {
                call.open(buffer);
                call.claim(offset);
              });
          return call.payload.status(call.run());
        });
  }

  public Request start(Caller caller, Form form, long offset, @Nullable Object buffer) {
    core.checkOpen();
    if (form.collective) {
      core.checkNoSplit();
    }
    var call = new Call(form);
    var task = new Background[] {new Background(engine, call.payload, form.writing)};
    call.prepare(
        () -> {
          call.open(buffer);
          task[0] = new Background(engine, call.payload, form.writing);
          call.payload = task[0].payload();
          call.claim(offset);
        });
    Lane lane = form.collective ? core.collectiveLane : core.independentLane;
    return task[0].start(caller, form.call(), lane, call::run);
  }

  private long alone(Access access) {
    if (!core.atomic || access.bytes() == 0) {
      return unguarded(access);
    }
    return core.coordination.locked(
        access.writing(),
        () -> {
          storage.refresh();
          return unguarded(access);
        });
  }

  private long unguarded(Access access) {
    try {
      return independent.run(access, core.tuning);
    } finally {
      if (access.writing()) {
        storage.changed();
      }
    }
  }

  private long together(Call call) {
    if (call.form.isOrdered()) {
      takeTurn(call);
    }
    boolean writing = call.form.writing;
    var own = new Access[1];
    MpiException failure = call.failure;
    if (failure == null) {
      failure = Steps.failureOf(() -> own[0] = clipped(call.access()));
    }
    Access access = own[0];
    Outline mine = failure == null ? Outline.of(access) : new Outline(0, 0, 0, 0);
    // Ranks may mix the forms with and without an offset.
    Form kind = writing ? Form.WRITE_ALL : Form.READ_ALL;
    Agreement.Cards cards =
        core.agreement.meet(
            kind.call(), failure, mine.start(), mine.end(), mine.bytes(), mine.runs());
    var all = new ArrayList<Outline>();
    long start = Long.MAX_VALUE;
    for (int rank = 0; rank < cards.ranks(); rank++) {
      var outline =
          new Outline(
              cards.value(rank, 0),
              cards.value(rank, 1),
              cards.value(rank, 2),
              cards.value(rank, 3));
      all.add(outline);
      start = outline.bytes() > 0 ? Math.min(start, outline.start()) : start;
    }
    var moved = new long[] {access.bytes()};
    long first = start;
    boolean cached = !writing && storage.caches == Storage.Caches.ONE;
    if (!core.atomic && Outline.needTwoPhases(all, core.tuning, cached)) {
      core.agreement.conclude(() -> inTwoPhases(access, first));
      if (writing) {
        // Other hosts have written this rank's bytes.
        storage.refresh();
      }
    } else {
      // In atomic mode a read sees the size that the file has when the lock is taken.
      core.agreement.conclude(() -> moved[0] = alone(core.atomic ? call.access() : access));
    }
    return moved[0];
  }

  /** An aggregator cannot tell each rank where the file ended, so a read finds out first. */
  private Access clipped(Access access) {
    return access.writing() || !access.tiling().isAscending()
        ? access
        : access.within(storage.file.size());
  }

  private void inTwoPhases(Access access, long start) {
    if (!access.writing()) {
      // Each rank must get back what it has written itself, whichever host reads it.
      storage.refresh();
    }
    try {
      TwoPhase.run(core.team, storage.path, storage.file, core.tuning, access, start);
    } finally {
      if (access.writing()) {
        storage.changed();
      }
    }
  }

  /** Gives the ranks adjacent places at the shared pointer, in their order. */
  private void takeTurn(Call call) {
    Agreement.Cards cards = core.agreement.meet(call.form.call(), call.failure, call.etypes());
    long before = 0;
    long total = 0;
    for (int rank = 0; rank < cards.ranks(); rank++) {
      before = rank == core.team.rank() ? total : before;
      total += cards.value(rank, 0);
    }
    long first = core.team.rank() == 0 ? core.coordination.advance(total) : 0;
    call.offset = core.team.broadcast(first, 0) + before;
  }
}
