package org.gamelan.collective.schedule;

import java.util.List;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Operand;
import org.gamelan.collective.call.ScratchPool;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Task;
import org.jspecify.annotations.Nullable;

/** Carries a schedule out on a call's buffers. It can run again once it is done. */
public final class Execution extends Task {
  private final Call call;
  private final Transfers transfers;
  private final ScratchPool pool;
  private @Nullable Cursors cursors;

  private List<Instruction> instructions = List.of();
  private long scratchBytes;
  private int next;
  private ScratchPool.@Nullable Block scratch;
  private @Nullable MpiException error;
  private @Nullable Runnable whileStuck;

  private record Cursors(Cursor left, Cursor right, Cursor out) {}

  /**
   * An execution for calls that are bound to that object.
   *
   * @param remote the same as {@code local}, unless there is a remote group
   * @param attended whether the caller waits until it is done
   */
  public Execution(Call call, Context local, Context remote, ScratchPool pool, boolean attended) {
    this.call = call;
    this.transfers = new Transfers(call, local, remote, attended);
    this.pool = pool;
  }

  /** Gets ready to be started, with messages that carry that tag. */
  public Execution prepare(Schedule schedule, int tag) {
    if (instructions != schedule.instructions) {
      instructions = schedule.instructions;
    }
    scratchBytes = schedule.scratchBytes;
    transfers.tag = tag;
    next = -1;
    return this;
  }

  /** Gives a check that may throw, to be made whenever there is nothing to do but wait. */
  public void whileStuck(@Nullable Runnable check) {
    if (whileStuck != check) {
      whileStuck = check;
    }
  }

  @Override
  public @Nullable Thread owner() {
    return call.owner();
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    transfers.listAwaited(envelopes);
  }

  @Override
  protected @Nullable Operation blocker() {
    return error == null && whileStuck == null ? transfers.firstOpen() : null;
  }

  @Override
  protected Step advance() {
    if (error == null) {
      try {
        return proceed();
      } catch (MpiException e) {
        error = e;
        transfers.cancelReceives();
      }
    }
    return unwind(error);
  }

  private Step proceed() {
    int first = next;
    if (next < 0) {
      begin();
    }
    for (; next < instructions.size(); next++) {
      // No pattern switch: linking one costs a rank 10 ms, and no start-up cache holds it.
      Instruction instruction = instructions.get(next);
      if (instruction instanceof Instruction.Transfer transfer) {
        start(transfer);
      } else if (instruction instanceof Instruction.Copy copy) {
        copy(copy);
      } else if (instruction instanceof Instruction.Combine combine) {
        combine(combine);
      } else if (!transfers.haveEnded()) {
        return waiting(first);
      }
    }
    if (!transfers.haveEnded()) {
      return waiting(first);
    }
    if (scratch != null) {
      pool.give(scratch);
    }
    end();
    return Step.FINISHED;
  }

  private Step waiting(int first) {
    if (next != first) {
      return Step.MOVED;
    } else if (whileStuck != null) {
      whileStuck.run();
    }
    return Step.STUCK;
  }

  private void begin() {
    next = 0;
    long copyBytes = call.needsCopy(false) ? call.send.bytes() : 0;
    if (scratchBytes + copyBytes > 0) {
      scratch = pool.take(scratchBytes + copyBytes);
      if (copyBytes > 0) {
        call.takeCopy(scratch.address() + scratchBytes);
      }
    }
  }

  private void end() {
    scratch = null;
    call.dropCopy();
    if (cursors != null) {
      cursors.left.close();
      cursors.right.close();
      cursors.out.close();
    }
  }

  private Step unwind(MpiException failure) {
    // Every rank hears of a death or a revocation by itself, and must not blame the call for it.
    boolean isFault =
        failure.errorClass() == ErrorClass.PROC_FAILED
            || failure.errorClass() == ErrorClass.REVOKED;
    int firstOwed = isFault ? instructions.size() : next;
    if (!transfers.abandon(instructions.subList(firstOwed, instructions.size()), scratch)) {
      return Step.STUCK;
    }
    error = null;
    end();
    throw failure;
  }

  private void start(Instruction.Transfer step) {
    Span data = step.data();
    open(transfers.cursorFor(step), data);
    transfers.start(step, call.signature(operand(data), data.block()));
  }

  private void copy(Instruction.Copy copy) {
    Cursors on = cursors();
    Cursor.copy(open(on.left, copy.from()), open(on.out, copy.to()), copy.from().bytes());
  }

  private void combine(Instruction.Combine combine) {
    Cursors on = cursors();
    call.reducer()
        .combine(
            open(on.left, combine.left()),
            open(on.right, combine.right()),
            open(on.out, combine.out()),
            combine.out().bytes());
  }

  private Cursors cursors() {
    if (cursors == null) {
      cursors = new Cursors(new Cursor(), new Cursor(), new Cursor());
    }
    return cursors;
  }

  private Cursor open(Cursor cursor, Span span) {
    Operand operand = operand(span);
    if (operand != null && span.bytes() > 0) {
      operand.window(cursor, span.block(), span.offset(), span.bytes());
    } else {
      cursor.openNative(scratch == null ? 0 : scratch.address() + span.offset(), span.bytes());
    }
    return cursor;
  }

  private @Nullable Operand operand(Span span) {
    return span.area() == Span.Area.SCRATCH
        ? null
        : span.area() == Span.Area.SEND ? call.send : call.receive;
  }
}
