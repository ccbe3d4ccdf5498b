package org.gamelan.collective.call;

import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** Checks the arguments that count at this rank, and opens them. It touches no others. */
public final class Arguments {
  private Arguments() {}

  /** Fills the call in. A broadcast gives its buffer as {@code receive}. */
  public static void bind(
      Call call,
      Kind kind,
      @Nullable Object send,
      @Nullable Object receive,
      long @Nullable [] counts,
      @Nullable Op op,
      int root) {
    call.begin(kind);
    if (kind == Kind.BARRIER || (kind.hasRoot() && !takesPart(call, root))) {
      return;
    }
    switch (kind) {
      case BROADCAST -> {
        call.receive.open(receive, !call.isRoot());
        measure(call, call.receive);
      }
      case GATHER, GATHERV -> rooted(call, call.send, send, call.receive, receive);
      case SCATTER, SCATTERV -> rooted(call, call.receive, receive, call.send, send);
      case ALLGATHER, ALLGATHERV -> allgather(call, send, receive);
      case ALLTOALL, ALLTOALLV -> alltoall(call, send, receive);
      default -> ReductionArguments.bind(call, send, receive, counts, op);
    }
    call.noteAliasing();
  }

  private static boolean takesPart(Call call, int root) {
    boolean special = call.isBetweenGroups() && (root == Ranks.ROOT || root == Ranks.PROC_NULL);
    if (!special && (root < 0 || root >= call.partners())) {
      throw CollectiveErrors.badRoot(root, call.partners(), call.isBetweenGroups());
    }
    call.root = root;
    call.detail = Detail.of(call.kind, 0, call.isBetweenGroups() ? Detail.NO_ROOT : root);
    return root != Ranks.PROC_NULL;
  }

  /** A gather or a scatter: {@code own} is each rank's block, and {@code all} the root's buffer. */
  private static void rooted(
      Call call, Operand own, @Nullable Object ownBuffer, Operand all, @Nullable Object allBuffer) {
    if (!call.isRoot()) {
      own.open(ownBuffer);
      measure(call, own);
    } else if (call.isBetweenGroups()) {
      openAll(call, all, allBuffer);
    } else {
      ownAndAll(call, own, ownBuffer, all, allBuffer);
    }
  }

  private static void allgather(Call call, @Nullable Object send, @Nullable Object receive) {
    if (call.isBetweenGroups()) {
      call.send.open(send);
      openAll(call, call.receive, receive);
    } else {
      ownAndAll(call, call.send, send, call.receive, receive);
    }
    if (call.kind.isUneven()) {
      call.bytes = call.receive.bytes();
    }
  }

  private static void ownAndAll(
      Call call, Operand own, @Nullable Object ownBuffer, Operand all, @Nullable Object allBuffer) {
    call.inPlace = ownBuffer == Blocks.IN_PLACE;
    if (call.inPlace) {
      openAll(call, all, allBuffer);
      return;
    }
    own.open(ownBuffer);
    if (call.kind.isUneven()) {
      openAll(call, all, allBuffer);
    } else {
      all.open(allBuffer);
      if (all.bytes() != own.bytes() * call.size()) {
        throw CollectiveErrors.notOneBlockEach(own, all, call.size());
      }
      all.divide(call.size(), own.bytes());
      measure(call, own);
    }
    checkSame(own, 0, all, call.rank());
  }

  private static void alltoall(Call call, @Nullable Object send, @Nullable Object receive) {
    call.inPlace = !call.isBetweenGroups() && (send == Blocks.IN_PLACE || send == receive);
    openAll(call, call.receive, receive);
    openAll(call, call.send, call.inPlace ? receive : send);
    if (!call.isBetweenGroups()) {
      checkSame(call.send, call.rank(), call.receive, call.rank());
    }
  }

  private static void openAll(Call call, Operand all, @Nullable Object buffer) {
    if (call.kind.isUneven()) {
      all.openBlocks(
          buffer, call.partners(), call.isBetweenGroups() ? "rank of the remote group" : "rank");
    } else {
      all.openEqual(buffer, call.partners());
      measure(call, all);
    }
  }

  private static void measure(Call call, Operand operand) {
    if (!call.kind.isUneven()) {
      call.bytes = operand.bytes(0);
      call.signature = operand.signature(0);
    }
  }

  /** What a rank gives to itself must fit. */
  static void checkSame(Operand one, int oneBlock, Operand other, int otherBlock) {
    if (one.bytes(oneBlock) != other.bytes(otherBlock)
        || !Signatures.match(one.signature(oneBlock), other.signature(otherBlock))) {
      throw CollectiveErrors.ownBlocksDiffer(one, oneBlock, other, otherBlock);
    }
  }
}
