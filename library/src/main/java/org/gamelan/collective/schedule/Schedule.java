package org.gamelan.collective.schedule;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Operand;
import org.gamelan.os.Raw;

/**
 * One rank's part in a collective, written down step by step. Transfers only start; {@link #await}
 * and the end of the schedule wait for them. Messages between two ranks match in the order listed.
 * A schedule holds no memory, so it serves every call of the same shape.
 */
public final class Schedule {
  private static final Instruction AWAIT = new Instruction.Await();

  final List<Instruction> instructions = new ArrayList<>();
  long scratchBytes;

  private final Call call;

  /** An empty schedule. The call is read only while the schedule is being written. */
  public Schedule(Call call) {
    this.call = call;
  }

  public Call call() {
    return call;
  }

  public int rank() {
    return call.rank();
  }

  /** The size of the local group. */
  public int size() {
    return call.size();
  }

  /** The rank that many places further round the local group. */
  public int after(int rank, int places) {
    return Math.floorMod(rank + places, size());
  }

  /** All of the send buffer. */
  public Span input() {
    return input(Operand.WHOLE);
  }

  public Span input(int block) {
    return new Span(Span.Area.SEND, block, 0, call.send.bytes(block));
  }

  /** All of the receive buffer. */
  public Span output() {
    return output(Operand.WHOLE);
  }

  public Span output(int block) {
    return new Span(Span.Area.RECEIVE, block, 0, call.receive.bytes(block));
  }

  /** What this rank adds to a gather, in place or not. */
  public Span contribution() {
    return call.isInPlace() ? output(rank()) : input();
  }

  /** Memory for intermediate results. */
  public Span scratch(long bytes) {
    var span = new Span(Span.Area.SCRATCH, Operand.WHOLE, scratchBytes, bytes);
    scratchBytes += Math.ceilDiv(bytes, Raw.CACHE_LINE) * Raw.CACHE_LINE;
    return span;
  }

  /** Starts a send to a rank of the local group. */
  public void send(int rank, Span data) {
    instructions.add(new Instruction.Transfer(true, false, rank, data));
  }

  /** Starts a receive, of exactly that length, from a rank of the local group. */
  public void receive(int rank, Span data) {
    instructions.add(new Instruction.Transfer(false, false, rank, data));
  }

  /** Like {@link #send}, but to the remote group if there is one. */
  public void sendToPartner(int rank, Span data) {
    instructions.add(new Instruction.Transfer(true, call.isBetweenGroups(), rank, data));
  }

  /** Like {@link #receive}, but from the remote group if there is one. */
  public void receiveFromPartner(int rank, Span data) {
    instructions.add(new Instruction.Transfer(false, call.isBetweenGroups(), rank, data));
  }

  /** Receives, sends and waits. */
  public void exchange(int destination, Span outgoing, int source, Span incoming) {
    receive(source, incoming);
    send(destination, outgoing);
    await();
  }

  public void await() {
    instructions.add(AWAIT);
  }

  public void copy(Span from, Span to) {
    if (from.bytes() > 0 && !from.equals(to)) {
      instructions.add(new Instruction.Copy(from, to));
    }
  }

  /** Copies what this rank gives to itself, unless the call is in place. */
  public void keep(Span from, Span to) {
    if (!call.isInPlace()) {
      copy(from, to);
    }
  }

  /** {@code out = left op right}, with the lower ranks' data on the left. */
  public void combine(Span left, Span right, Span out) {
    if (out.bytes() > 0) {
      instructions.add(new Instruction.Combine(left, right, out));
    }
  }
}
