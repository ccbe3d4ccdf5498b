package org.gamelan.collective.call;

import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Reducer;
import org.jspecify.annotations.Nullable;

/** The part of {@link Arguments} for collectives that have an operation. */
final class ReductionArguments {
  private ReductionArguments() {}

  static void bind(
      Call call,
      @Nullable Object send,
      @Nullable Object receive,
      long @Nullable [] counts,
      @Nullable Op op) {
    Kind kind = call.kind;
    boolean between = call.isBetweenGroups();
    if (op == null) {
      throw CollectiveErrors.noOperation();
    } else if (between && (kind == Kind.SCAN || kind == Kind.EXCLUSIVE_SCAN)) {
      throw CollectiveErrors.notBetweenGroups(kind);
    }
    boolean gives = !(between && call.isRoot());
    boolean gets = kind != Kind.REDUCE || call.isRoot();
    call.inPlace = gets && !between && (send == Blocks.IN_PLACE || send == receive);
    if (kind == Kind.EXCLUSIVE_SCAN && call.rank() == 0) {
      gets = false;
    }
    if (gives) {
      call.send.open(call.inPlace ? receive : send);
    }
    if (gets) {
      call.receive.open(receive);
    }
    // Plain bytes are taken to hold the other buffer's type.
    Operand typed =
        !gives || (gets && call.send.type() == Datatype.BYTE) ? call.receive : call.send;
    Reducer reducer = call.useReducer(op, typed.type());
    Operand vector = gives ? call.send : call.receive;
    call.bytes = vector.bytes();
    call.signature = vector.signature(0);
    if (call.signature == Signatures.ANY && call.bytes > 0 && op.isPredefined()) {
      // Bytes match anything as data, but a rank that added them as bytes would spoil the sum.
      int numbers = typed.type().layout().uniformSignature();
      call.signature =
          numbers == Signatures.ANY
              ? Basic.UNSIGNED_BYTE.code()
              : numbers == Signatures.NONE ? Signatures.ANY : numbers;
    }
    if (kind == Kind.REDUCE_SCATTER_BLOCK || kind == Kind.REDUCE_SCATTER) {
      divide(call, counts);
    } else if (gives && gets) {
      Arguments.checkSame(call.send, 0, call.receive, 0);
    }
    call.detail = Detail.of(kind, reducer.code(), between ? Detail.NO_ROOT : call.root);
  }

  private static void divide(Call call, long @Nullable [] counts) {
    Operand all = call.send;
    if (call.kind == Kind.REDUCE_SCATTER_BLOCK) {
      if (all.items() % call.size() != 0) {
        throw CollectiveErrors.notDivisible(all, call.size());
      }
      all.divide(call.size(), all.bytes() / call.size());
    } else {
      String whom =
          call.isBetweenGroups()
              ? "rank of the local group, among which the remote group's reduction is split"
              : "rank";
      long[] checked = Blocks.checkCounts(counts, call.size(), whom);
      long left = all.items();
      for (int i = 0; i < checked.length && left >= 0; i++) {
        left -= checked[i];
      }
      if (left != 0 && all.type().size() > 0) {
        throw CollectiveErrors.countsDiffer(checked, all);
      }
      all.divide(checked);
    }
    if (call.inPlace) {
      call.receive.divide(1, all.bytes(call.rank()));
    } else {
      Arguments.checkSame(all, call.rank(), call.receive, 0);
    }
  }
}
