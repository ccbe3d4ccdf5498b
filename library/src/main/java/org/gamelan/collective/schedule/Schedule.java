package org.gamelan.collective.schedule;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Operand;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in a collective, written down step by step. Transfers only start; {@link #await}
 * and the end of the schedule wait for them. Messages between two ranks match in the order listed.
 * A schedule holds no memory, so it serves every call of the same shape.
 */
public final class Schedule {
  private static final Instruction AWAIT = new Instruction.Await();

  /** Some of the group's ranks, and what stands for the call's buffers among them. */
  @SuppressWarnings("ArrayRecordComponent") // Nobody compares two.
  private record Part(Schedule whole, int[] ranks, int rank, Span in, Span out) {}

  final List<Instruction> instructions;
  long scratchBytes;

  private final Call call;
  private final @Nullable Part part;

  /** An empty schedule. The call is read only while the schedule is being written. */
  public Schedule(Call call) {
    this(call, new ArrayList<>(), null);
  }

  private Schedule(Call call, List<Instruction> instructions, @Nullable Part part) {
    this.call = call;
    this.instructions = instructions;
    this.part = part;
  }

  /** This schedule as an algorithm sees it that runs among those ranks alone. */
  public Schedule among(int[] ranks, Span in, Span out) {
    int place = 0;
    while (ranks[place] != call.rank()) {
      place++;
    }
    return new Schedule(call, instructions, new Part(this, ranks, place, in, out));
  }

  public Call call() {
    return call;
  }

  public int rank() {
    return part == null ? call.rank() : part.rank;
  }

  /** The size of the local group. */
  public int size() {
    return part == null ? call.size() : part.ranks.length;
  }

  /** The rank that many places further round the local group. */
  public int after(int rank, int places) {
    return Math.floorMod(rank + places, size());
  }

  /** All of the send buffer. */
  public Span input() {
    return part == null ? input(Operand.WHOLE) : part.in;
  }

  public Span input(int block) {
    return new Span(Span.Area.SEND, block, 0, call.send.bytes(block));
  }

  /** All of the receive buffer. */
  public Span output() {
    return part == null ? output(Operand.WHOLE) : part.out;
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
    if (part != null) {
      return part.whole.scratch(bytes);
    }
    var span = new Span(Span.Area.SCRATCH, Operand.WHOLE, scratchBytes, bytes);
    scratchBytes += Math.ceilDiv(bytes, Raw.CACHE_LINE) * Raw.CACHE_LINE;
    return span;
  }

  /** Starts a send to a rank of the local group. */
  public void send(int rank, Span data) {
    addSend(new Instruction.Transfer(true, false, inGroup(rank), data));
  }

  /** Starts a receive, of exactly that length, from a rank of the local group. */
  public void receive(int rank, Span data) {
    instructions.add(new Instruction.Transfer(false, false, inGroup(rank), data));
  }

  /** Sends go ahead of the receives just before them, which then start while the data travels. */
  private void addSend(Instruction.Transfer send) {
    int place = instructions.size();
    while (place > 0
        && instructions.get(place - 1) instanceof Instruction.Transfer earlier
        && !earlier.sends()) {
      place--;
    }
    instructions.add(place, send);
  }

  private int inGroup(int rank) {
    return part == null ? rank : part.ranks[rank];
  }

  /** Like {@link #send}, but to the remote group if there is one. */
  public void sendToPartner(int rank, Span data) {
    addSend(new Instruction.Transfer(true, call.isBetweenGroups(), rank, data));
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
    if (from.bytes() > 0 && !from.isSameAs(to)) {
      instructions.add(new Instruction.Copy(from, to));
    }
  }

  /** Copies what this rank gives to itself, unless the call is in place. */
  public void keep(Span from, Span to) {
    if (part != null || !call.isInPlace()) {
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
