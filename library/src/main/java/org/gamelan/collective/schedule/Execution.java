package org.gamelan.collective.schedule;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Operand;
import org.gamelan.collective.call.ScratchPool;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.jspecify.annotations.Nullable;

/** Carries a schedule out on a call's buffers. It can run again once it is done. */
public final class Execution extends Task {
  /** A receive, and the step that it is for. */
  private static final class Incoming extends Receive {
    int step;
  }

  private final Call call;
  private final Context local;
  private final Context remote;
  private final Engine engine;
  private final ScratchPool pool;
  private final boolean attended;
  private final List<Send> sends = new ArrayList<>();
  private final List<Incoming> receives = new ArrayList<>();
  private @Nullable Cursors cursors;

  private List<Instruction> instructions = List.of();
  private long scratchBytes;
  private int tag;
  private int next;
  private int sendsStarted;
  private int sendsEnded;
  private int receivesStarted;
  private int receivesEnded;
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
    this.local = local;
    this.remote = remote;
    this.engine = local.engine();
    this.pool = pool;
    this.attended = attended;
  }

  /** Gets ready to be started, with messages that carry that tag. */
  public Execution prepare(Schedule schedule, int tag) {
    if (instructions != schedule.instructions) {
      instructions = schedule.instructions;
    }
    scratchBytes = schedule.scratchBytes;
    this.tag = tag;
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
  protected Step advance() {
    if (error == null) {
      try {
        return proceed();
      } catch (MpiException e) {
        error = e;
        for (int i = receivesEnded; i < receivesStarted; i++) {
          engine.cancel(receives.get(i));
        }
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
      switch (instructions.get(next)) {
        case Instruction.Transfer transfer -> start(transfer);
        case Instruction.Copy copy -> copy(copy);
        case Instruction.Combine combine -> combine(combine);
        case Instruction.Await _ -> {
          if (!transfersEnded()) {
            return waiting(first);
          }
        }
      }
    }
    if (!transfersEnded()) {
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

  /**
   * Fails once nothing can write to the buffers any more. Sends go on, so that their receivers too
   * can see what was wrong.
   */
  private Step unwind(MpiException failure) {
    for (; receivesEnded < receivesStarted; receivesEnded++) {
      if (!receives.get(receivesEnded).isDone()) {
        return Step.STUCK;
      }
    }
    Object memory = scratch;
    for (Send send : sends.subList(sendsEnded, sendsStarted)) {
      engine.whenDone(send, () -> Reference.reachabilityFence(memory), false);
    }
    sends.clear();
    receives.clear();
    forgetTransfers();
    error = null;
    end();
    throw failure;
  }

  private void start(Instruction.Transfer transfer) {
    Context context = transfer.remote() ? remote : local;
    if (transfer.sends()) {
      if (sendsStarted == sends.size()) {
        sends.add(new Send());
      }
      Send send = sends.get(sendsStarted);
      open(send.cursor, transfer.data());
      send.to(context, transfer.peer(), tag).signature(signature(transfer.data()));
      engine.start(send.detail(call.detail()).attended(attended));
      sendsStarted++;
    } else {
      if (receivesStarted == receives.size()) {
        receives.add(new Incoming());
      }
      Incoming receive = receives.get(receivesStarted);
      receive.step = next;
      open(receive.cursor, transfer.data());
      engine.start(receive.from(context, transfer.peer(), tag).attended(attended));
      receivesStarted++;
    }
  }

  private boolean transfersEnded() {
    for (; receivesEnded < receivesStarted; receivesEnded++) {
      Incoming receive = receives.get(receivesEnded);
      if (!receive.isDone()) {
        return false;
      }
      receive.cursor.close();
      check(receive);
    }
    for (; sendsEnded < sendsStarted; sendsEnded++) {
      Send send = sends.get(sendsEnded);
      if (!send.isDone()) {
        return false;
      }
      send.cursor.close();
      throwIfFailed(send);
    }
    forgetTransfers();
    return true;
  }

  private void forgetTransfers() {
    sendsStarted = 0;
    sendsEnded = 0;
    receivesStarted = 0;
    receivesEnded = 0;
  }

  private void check(Incoming receive) {
    MpiException failure = receive.failure();
    if (engine.checks() && (failure == null || failure.errorClass() == ErrorClass.TRUNCATE)) {
      var transfer = (Instruction.Transfer) instructions.get(receive.step);
      long bytes = transfer.data().bytes();
      int signature = signature(transfer.data());
      if (receive.detail() != call.detail()) {
        throw CollectiveErrors.callsDiffer(call, name(transfer), receive.detail());
      } else if (receive.length() != bytes || !Signatures.match(receive.signature(), signature)) {
        throw CollectiveErrors.dataDiffers(
            call, name(transfer), receive.signature(), receive.length(), signature, bytes);
      }
    }
    throwIfFailed(receive);
  }

  private static String name(Instruction.Transfer transfer) {
    return "rank " + transfer.peer() + (transfer.remote() ? " of the remote group" : "");
  }

  private static void throwIfFailed(Operation transfer) {
    MpiException failure = transfer.failure();
    if (failure != null) {
      throw failure;
    }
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

  private int signature(Span span) {
    return call.signature(operand(span), span.block());
  }

  private @Nullable Operand operand(Span span) {
    return span.area() == Span.Area.SCRATCH
        ? null
        : span.area() == Span.Area.SEND ? call.send : call.receive;
  }
}
