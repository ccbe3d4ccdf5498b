package org.gamelan.collective.schedule;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Detail;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.jspecify.annotations.Nullable;

/** The sends and receives that an execution has started and not yet seen end. It reuses them. */
final class Transfers {
  /** A receive, and what it must get. */
  private static final class Incoming extends Receive {
    @SuppressWarnings("NullAway.Init") // Set when it starts.
    Instruction.Transfer step;

    int expectedSignature;
  }

  /** A longer receive is not waited for on the spot, since other steps can go on meanwhile. */
  private static final int SHORT_BYTES = 4096;

  private final Call call;
  private final Context local;
  private final Context remote;
  private final Engine engine;
  private final boolean attended;
  private final List<Send> sends = new ArrayList<>();
  private final List<Incoming> receives = new ArrayList<>();
  private int sendsStarted;
  private int sendsEnded;
  private int receivesStarted;
  private int receivesEnded;

  int tag;

  Transfers(Call call, Context local, Context remote, boolean attended) {
    this.call = call;
    this.local = local;
    this.remote = remote;
    this.engine = local.engine();
    this.attended = attended;
  }

  /** Sends a step's data from a cursor's position, if that needs no waiting and no tracking. */
  boolean sendAtOnce(Instruction.Transfer step, Cursor data, int signature) {
    Context context = context(step);
    return !Signatures.isMixed(signature)
        && context
            .atOnce()
            .sendPart(
                data, step.data().bytes(), signature, context, step.peer(), tag, call.detail());
  }

  /** The cursor that must be opened on the data of the next send. */
  Cursor nextSend() {
    if (sendsStarted == sends.size()) {
      sends.add(new Send());
    }
    return sends.get(sendsStarted).cursor;
  }

  void startSend(Instruction.Transfer step, int signature) {
    Send send = sends.get(sendsStarted).to(context(step), step.peer(), tag);
    engine.start(send.signature(signature).detail(call.detail()).attended(attended));
    sendsStarted++;
  }

  /** The cursor that must be opened on the room for the next receive. */
  Cursor nextReceive() {
    if (receivesStarted == receives.size()) {
      receives.add(new Incoming());
    }
    return receives.get(receivesStarted).cursor;
  }

  /** Starts a receive. A thread that may spin takes a short message straight from its link. */
  @SuppressWarnings("ReferenceEquality") // The test only spares a store.
  void startReceive(Instruction.Transfer step, int signature, boolean maySpin) {
    Incoming receive = receives.get(receivesStarted);
    if (receive.step != step) {
      receive.step = step;
    }
    receive.expectedSignature = signature;
    Context context = context(step);
    receive.from(context, step.peer(), tag).attended(attended);
    boolean waits = maySpin && step.data().bytes() <= SHORT_BYTES;
    if (!waits || !context.atOnce().receive(receive, context)) {
      engine.start(receive);
    }
    receivesStarted++;
  }

  private Context context(Instruction.Transfer step) {
    return step.remote() ? remote : local;
  }

  /** Whether all have ended. Throws if one has failed, or was not what this rank expects. */
  boolean haveEnded() {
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
    forget();
    return true;
  }

  void listAwaited(List<Envelope> envelopes) {
    for (Incoming receive : List.copyOf(receives)) {
      if (!receive.isDone()) {
        long id = context(receive.step).id();
        envelopes.add(new Envelope(false, id, receive.step.peer(), tag, call.detail(), 0));
      }
    }
    List.copyOf(sends).forEach(send -> send.listAwaited(envelopes));
  }

  /** The transfer at which {@link #haveEnded} has stopped. */
  @Nullable Operation firstOpen() {
    if (receivesEnded < receivesStarted) {
      return receives.get(receivesEnded);
    }
    return sendsEnded < sendsStarted ? sends.get(sendsEnded) : null;
  }

  private void forget() {
    sendsStarted = 0;
    sendsEnded = 0;
    receivesStarted = 0;
    receivesEnded = 0;
  }

  private void check(Incoming receive) {
    MpiException failure = receive.failure();
    if (failure == null && receive.detail() == Detail.FAILED) {
      throw CollectiveErrors.failedElsewhere(call, sender(receive));
    } else if (engine.checks()
        && (failure == null || failure.errorClass() == ErrorClass.TRUNCATE)) {
      long bytes = receive.step.data().bytes();
      int signature = receive.expectedSignature;
      if (receive.detail() != call.detail()) {
        throw CollectiveErrors.callsDiffer(call, sender(receive), receive.detail());
      } else if (!Signatures.match(receive.signature(), signature)
          || (receive.length() != bytes && !call.excuses(receive.length()))) {
        throw CollectiveErrors.dataDiffers(
            call, sender(receive), receive.signature(), receive.length(), signature, bytes);
      }
    }
    throwIfFailed(receive);
  }

  private static String sender(Incoming receive) {
    return "rank " + receive.step.peer() + (receive.step.remote() ? " of the remote group" : "");
  }

  private static void throwIfFailed(Operation transfer) {
    MpiException failure = transfer.failure();
    if (failure != null) {
      throw failure;
    }
  }

  /** After a failure: withdraws the receives. Sends go on, so that their receivers see it too. */
  void cancelReceives() {
    for (Incoming receive : receives.subList(receivesEnded, receivesStarted)) {
      engine.cancel(receive);
    }
  }

  /**
   * Once nothing can write to the buffers any more, lets go of all transfers and returns true.
   *
   * @param unstarted the steps that will never run: their peers must not wait for them
   * @param memory what the sends that are left need alive
   */
  @SuppressWarnings("ReachabilityFenceUsage") // The watcher itself is what holds the memory.
  boolean abandon(List<Instruction> unstarted, @Nullable Object memory) {
    List<Incoming> open = receives.subList(receivesEnded, receivesStarted);
    if (!open.stream().allMatch(Receive::isDone)) {
      return false;
    }
    open.stream().filter(Receive::isCancelled).forEach(receive -> standIn(receive.step));
    for (Instruction instruction : unstarted) {
      if (instruction instanceof Instruction.Transfer step) {
        standIn(step);
      }
    }
    for (Send send : sends.subList(sendsEnded, sendsStarted)) {
      engine.whenDone(send, () -> Reference.reachabilityFence(memory), false);
    }
    sends.clear();
    receives.clear();
    forget();
    return true;
  }

  /** Sends news of the failure in place of data, or drops the data that comes. */
  private void standIn(Instruction.Transfer step) {
    if (step.sends()) {
      engine.start(new Send().to(context(step), step.peer(), tag).detail(Detail.FAILED));
    } else {
      engine.start(new Receive().from(context(step), step.peer(), tag));
    }
  }
}
