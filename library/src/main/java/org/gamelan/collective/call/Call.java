package org.gamelan.collective.call;

import java.util.Objects;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Reducer;
import org.jspecify.annotations.Nullable;

/** One call of a collective at one rank, once {@link Arguments} has checked it. Reusable. */
public final class Call {
  /** What this rank gives. In place, it is a second view of the receive buffer, or it is empty. */
  public final Operand send = new Operand(false);

  /** Where this rank's result goes. A broadcast's buffer is here at every rank. */
  public final Operand receive = new Operand(true);

  private final int rank;
  private final int size;
  private final int remoteSize;
  private final @Nullable Hosts hosts;
  private final ShortText shortText;

  Kind kind = Kind.BARRIER;
  int root;
  int detail;
  int signature;
  long bytes;

  /** The data that this rank keeps is where it belongs already, or is to be overwritten there. */
  boolean inPlace;

  /** The buffers may overlap in any way. */
  boolean aliased;

  // The last reduction's, kept for the next.
  private @Nullable Reducer reducer;
  private @Nullable Op op;
  private @Nullable Datatype type;

  /** A call at one of so many ranks, with so many in the remote group, or with none. */
  public Call(int rank, int size, int remoteSize, @Nullable Hosts hosts, ShortText shortText) {
    this.hosts = hosts;
    this.shortText = shortText;
    this.rank = rank;
    this.size = size;
    this.remoteSize = remoteSize;
  }

  /** Starts afresh, for a collective that opens the operands itself. */
  public void begin(Kind newKind) {
    if (kind != newKind) {
      kind = newKind;
    }
    root = Detail.NO_ROOT;
    detail = Detail.of(newKind, 0, root);
    signature = 0;
    bytes = 0;
    inPlace = false;
    aliased = false;
  }

  /** Whether the call may go on although that many bytes came, in place of those expected. */
  public boolean excuses(long arrived) {
    return kind == Kind.BROADCAST && shortText.excuses(this, receive.at(0, 0).type(), arrived);
  }

  /** Notes whether the open operands share their memory. */
  public void noteAliasing() {
    aliased = !inPlace && send.sharesMemoryWith(receive);
  }

  /** Lets go of the user's memory. */
  public void close() {
    send.close();
    receive.close();
  }

  public Kind kind() {
    return kind;
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  /** Null unless the local group has two levels. */
  public @Nullable Hosts hosts() {
    return hosts;
  }

  public boolean isBetweenGroups() {
    return remoteSize > 0;
  }

  /** How many ranks this one exchanges data with: the remote group, if there is one. */
  public int partners() {
    return remoteSize > 0 ? remoteSize : size;
  }

  public int root() {
    return root;
  }

  public boolean isRoot() {
    return root == (remoteSize > 0 ? Ranks.ROOT : rank);
  }

  /** See {@link Detail}. */
  public int detail() {
    return detail;
  }

  /**
   * The length that all ranks of a group know: of a broadcast, of a reduction's whole vector, of
   * one block of a regular collective, or of an allgatherv's result. Otherwise 0.
   */
  public long bytes() {
    return bytes;
  }

  /** The length of each block of the send buffer, and then of the receive buffer. */
  public long[] lengths() {
    var lengths = new long[send.blocks() + receive.blocks()];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = i < send.blocks() ? send.bytes(i) : receive.bytes(i - send.blocks());
    }
    return lengths;
  }

  /** Whether {@link #lengths} would give those. */
  public boolean hasLengths(long[] lengths) {
    return lengths.length == send.blocks() + receive.blocks()
        && send.hasLengths(lengths, 0)
        && receive.hasLengths(lengths, send.blocks());
  }

  /** The type signature that a message with that block's data carries; null means scratch. */
  public int signature(@Nullable Operand operand, int block) {
    if (!kind.isUneven() && (remoteSize == 0 || Detail.reduces(detail))) {
      return signature;
    }
    return operand == null ? Signatures.ANY : operand.signature(block);
  }

  /** The operation of a reduction. */
  public Reducer reducer() {
    return Objects.requireNonNull(reducer);
  }

  Reducer useReducer(Op newOp, Datatype newType) {
    if (reducer == null || op != newOp || type != newType) {
      reducer = newOp.collectiveReducer(newType);
      op = newOp;
      type = newType;
    }
    return reducer;
  }

  public boolean reduces() {
    return Detail.reduces(detail);
  }

  public boolean isInPlace() {
    return inPlace;
  }

  /** The only thread that may touch the buffers, if one is confined. */
  public @Nullable Thread owner() {
    Thread owner = receive.owner();
    return owner != null ? owner : send.owner();
  }

  /**
   * Whether results could overwrite data that has not been sent yet.
   *
   * @param inStep whether the algorithm reads each part of every block before it writes that part
   */
  public boolean needsCopy(boolean inStep) {
    return (aliased || (inPlace && !inStep && send.blocks() > 1)) && send.bytes() > 0;
  }

  /** Makes a packed copy stand in for the send buffer, until {@link #dropCopy}. */
  public void takeCopy(long address) {
    send.takeCopy(address);
  }

  public void dropCopy() {
    send.dropCopy();
  }
}
