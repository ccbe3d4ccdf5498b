package org.gamelan.collective.schedule;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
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
  /** An execution that runs again and again keeps this much scratch memory to itself. */
  private static final int KEPT_BYTES = 2048;

  private final Call call;
  private final Transfers transfers;
  private final ScratchPool pool;
  private final AtomicBoolean idle = new AtomicBoolean();
  private @Nullable Cursors cursors;

  private List<Instruction> instructions = List.of();
  private long scratchBytes;
  private int next;
  private boolean hasRun;
  private boolean closesCall;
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

  public Call call() {
    return call;
  }

  /** Makes each run let go of the call's buffers as it ends. */
  public void closeCallAtEnd() {
    closesCall = true;
  }

  /** Says that its user has finished with this execution. Any thread may. */
  public void setIdle() {
    idle.setRelease(true);
  }

  /** Takes this execution for another call, if it is idle. */
  public boolean claim() {
    return idle.get() && idle.compareAndSet(true, false);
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
        if (transfer.sends()) {
          send(transfer);
        } else {
          receive(transfer);
        }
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
    if (scratch != null && (!hasRun || scratch.memory().byteSize() > KEPT_BYTES)) {
      pool.give(scratch);
      scratch = null;
    }
    hasRun = true;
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
    long needed = scratchBytes + copyBytes;
    if (needed > (scratch == null ? 0 : scratch.memory().byteSize())) {
      if (scratch != null) {
        pool.give(scratch);
      }
      scratch = pool.take(needed);
    }
    if (copyBytes > 0) {
      call.takeCopy(address(scratchBytes));
    }
  }

  private void end() {
    call.dropCopy();
    if (closesCall) {
      call.close();
    }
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
    scratch = null;
    end();
    throw failure;
  }

  private void send(Instruction.Transfer step) {
    Span data = step.data();
    int signature = call.signature(operand(data), data.block());
    Cursor own = transfers.nextSend();
    Cursor from = reach(own, data);
    if (transfers.sendAtOnce(step, from, signature)) {
      own.close();
      return;
    } else if (from != own) {
      open(own, data);
    }
    transfers.startSend(step, signature);
  }

  private void receive(Instruction.Transfer step) {
    Span data = step.data();
    open(transfers.nextReceive(), data);
    transfers.startReceive(step, call.signature(operand(data), data.block()), !isShared());
  }

  private void copy(Instruction.Copy copy) {
    Cursors on = cursors();
    Cursor to = reach(on.out, copy.to());
    Cursor.copy(reachBeside(on.left, copy.from(), copy.to()), to, copy.from().bytes());
  }

  private void combine(Instruction.Combine combine) {
    Cursors on = cursors();
    Span left = combine.left();
    Span right = combine.right();
    Span out = combine.out();
    call.reducer()
        .combine(
            reachBeside(on.left, left, out),
            right.area() == left.area() ? open(on.right, right) : reachBeside(on.right, right, out),
            reach(on.out, out),
            out.bytes());
  }

  private Cursors cursors() {
    if (cursors == null) {
      cursors = new Cursors(new Cursor(), new Cursor(), new Cursor());
    }
    return cursors;
  }

  /** A cursor at the span's start, for one step: its operand's own, which is open, or the spare. */
  private Cursor reach(Cursor spare, Span span) {
    Operand operand = operand(span);
    Cursor own =
        operand == null || span.bytes() == 0 ? null : operand.at(span.block(), span.offset());
    // Only opening finds the rows that a matrix has now.
    return own != null && own.isContiguous() ? own : open(spare, span);
  }

  /** Like {@link #reach}, where the other span has the first claim to its operand's cursor. */
  private Cursor reachBeside(Cursor spare, Span span, Span other) {
    return span.area() == other.area() ? open(spare, span) : reach(spare, span);
  }

  private Cursor open(Cursor cursor, Span span) {
    Operand operand = operand(span);
    if (operand != null && span.bytes() > 0) {
      operand.window(cursor, span.block(), span.offset(), span.bytes());
    } else {
      cursor.openNative(address(span.offset()), span.bytes());
    }
    return cursor;
  }

  private long address(long offset) {
    return scratch == null ? 0 : scratch.address() + offset;
  }

  private @Nullable Operand operand(Span span) {
    return span.area() == Span.Area.SCRATCH
        ? null
        : span.area() == Span.Area.SEND ? call.send : call.receive;
  }
}
