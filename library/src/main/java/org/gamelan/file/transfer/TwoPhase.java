package org.gamelan.file.transfer;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import org.gamelan.communicator.Communicator;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.file.view.Access;
import org.gamelan.file.view.Payload;
import org.gamelan.file.view.Pieces;
import org.gamelan.file.view.Tiling;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.os.OpenFile;
import org.jspecify.annotations.Nullable;

/**
 * A collective access in rounds. In each, the aggregators take adjacent windows of the file; every
 * rank sends each of them a list of its runs there, and the data goes the same way or comes back.
 * So the file sees a few long accesses, and no rank needs another's filetype.
 *
 * <p>Cost: an all-to-all of a few words a round, and two or three copies of each byte. An
 * aggregator holds two windows, and a rank at most its own part of a round. Stretches that nobody
 * touches take no round. Every tiling must ascend.
 *
 * <p>A rank that fails still does its part of the round, and the next all-to-all stops all.
 */
public final class TwoPhase {
  // What a rank tells each other one before a round.
  private static final int NEXT = 0;
  private static final int BYTES = 1;
  private static final int LISTED = 2;
  private static final int START = 3;
  private static final int END = 4;
  private static final int NOTICE = 5;

  // In place of the next byte that a rank wants.
  private static final long FAILED = -1;
  private static final long NO_MORE = Long.MAX_VALUE;

  private static final int LIST_TAG = 1;
  private static final int DATA_TAG = 2;

  private final Communicator team;
  private final Context context;
  private final Engine engine;
  private final Tuning tuning;
  private final Access access;
  private final Workspace space;
  private final Aggregator aggregator;
  private final long[] told;
  private final long[] heard;
  private final Receive receive = new Receive();
  private final Send reply = new Send();
  private long done;
  private @Nullable MpiException failure;

  private TwoPhase(
      Communicator team, Tuning tuning, Access access, Workspace space, Aggregator aggregator) {
    this.team = team;
    // A rank that hears of a death leaves, so none may go on waiting for it.
    this.context = team.endpoint().context().reaching(Context.Reach.ALL);
    this.engine = context.engine();
    this.tuning = tuning;
    this.access = access;
    this.space = space;
    this.aggregator = aggregator;
    this.told = new long[NOTICE * team.size()];
    this.heard = new long[told.length];
  }

  /**
   * Collective. Throws if this rank failed; if only another did, it returns with its work undone.
   *
   * @param start the first byte of the file that any rank wants
   */
  public static void run(
      Communicator team, Path path, OpenFile file, Tuning tuning, Access access, long start) {
    try (Workspace space = Workspace.Pool.of(team.endpoint().local()).take()) {
      new TwoPhase(team, tuning, access, space, new Aggregator(path, file, space)).run(start);
    }
  }

  private void run(long start) {
    // No later step that others wait for can then run out of memory. Untouched pages are free.
    attempt(
        () -> {
          space.window.of(tuning.windowBytes());
          space.parcel.of(tuning.windowBytes());
        });
    for (long next = start; next != NO_MORE; ) {
      long base = next - next % tuning.windowBytes();
      Arrays.fill(told, 0);
      attempt(() -> divide(base));
      next = meet();
      if (next == FAILED) {
        break;
      }
      startShares();
      serve();
      finishShares();
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Finds this rank's share of each window from that byte on. */
  private void divide(long base) {
    Tiling tiling = access.tiling();
    long first = access.position() + done;
    long roundEnd = base + (long) tuning.aggregators() * tuning.windowBytes();
    long last = tiling.positionAt(roundEnd, first, access.end());
    MemorySegment stage = space.stage.of(last - first);
    long position = first;
    for (int i = 0; i < tuning.aggregators(); i++) {
      long end = tiling.positionAt(base + (i + 1L) * tuning.windowBytes(), position, last);
      Share share = space.share(i);
      share.data = stage.asSlice(position - first, end - position);
      if (end > position) {
        Payload payload = access.payload();
        share.data =
            access.writing() ? payload.take(done, share.data) : payload.room(done, share.data);
        tiling.list(position, end - position, share.pieces);
        int at = NOTICE * rankOf(i);
        told[at + BYTES] = end - position;
        told[at + LISTED] = share.pieces.used();
        told[at + START] = share.pieces.start();
        told[at + END] = share.pieces.end();
      }
      done += end - position;
      position = end;
    }
  }

  /** Trades notices, and returns the first byte that any rank wants after this round. */
  private long meet() {
    long own = done < access.bytes() ? access.tiling().place(access.position() + done) : NO_MORE;
    for (int at = 0; at < told.length; at += NOTICE) {
      told[at + NEXT] = failure == null ? own : FAILED;
    }
    team.alltoall(told, heard);
    long next = NO_MORE;
    for (int at = 0; at < heard.length; at += NOTICE) {
      next = Math.min(next, heard[at + NEXT]);
    }
    return next;
  }

  private void startShares() {
    for (int i = 0; i < tuning.aggregators(); i++) {
      Share share = space.share(i);
      int rank = rankOf(i);
      if (!share.isEmpty() && rank != team.rank()) {
        share.listing.cursor.open(share.pieces.words(), share.pieces.used(), Datatype.LONG, false);
        engine.start(share.listing.to(context, rank, LIST_TAG));
        if (access.writing()) {
          open(share.outgoing.cursor, share.data, false);
          engine.start(share.outgoing.to(context, rank, DATA_TAG));
        } else {
          open(share.incoming.cursor, share.data, true);
          engine.start(share.incoming.from(context, rank, DATA_TAG));
        }
      }
    }
  }

  private void finishShares() {
    for (int i = 0; i < tuning.aggregators(); i++) {
      Share share = space.share(i);
      if (!share.isEmpty() && rankOf(i) != team.rank()) {
        await(share.listing);
        await(access.writing() ? share.outgoing : share.incoming);
      }
      if (!share.isEmpty() && !access.writing()) {
        attempt(() -> access.payload().accept(share.data));
      }
    }
  }

  /** Does an aggregator's part, for one rank at a time. Where ranks overlap, the highest wins. */
  private void serve() {
    long start = NO_MORE;
    long end = 0;
    for (int at = 0; at < heard.length; at += NOTICE) {
      if (heard[at + BYTES] > 0) {
        start = Math.min(start, heard[at + START]);
        end = Math.max(end, heard[at + END]);
      }
    }
    if (end == 0) {
      return;
    }
    aggregator.begin(start, end);
    attempt(access.writing() ? aggregator::clear : aggregator::read);
    for (int rank = 0; rank < team.size(); rank++) {
      long bytes = heard[NOTICE * rank + BYTES];
      if (bytes > 0 && rank == team.rank()) {
        Share own = space.share(Math.ceilDiv(rank * tuning.aggregators(), team.size()));
        attempt(() -> aggregator.move(own.pieces, own.data, access.writing()));
      } else if (bytes > 0) {
        serve(rank, (int) heard[NOTICE * rank + LISTED], space.parcel.of(bytes));
      }
    }
    if (access.writing()) {
      attempt(aggregator::write);
    }
  }

  private void serve(int rank, int listed, MemorySegment parcel) {
    Pieces pieces = space.pieces;
    pieces.expect(listed);
    receive.cursor.open(pieces.words(), listed, Datatype.LONG, true);
    engine.start(receive.from(context, rank, LIST_TAG).attended(true));
    await(receive);
    if (access.writing()) {
      receive.cursor.open(parcel, true);
      engine.start(receive.from(context, rank, DATA_TAG).attended(true));
      await(receive);
      if (receive.bytes() < parcel.byteSize()) {
        // That rank has failed, and will say why.
        return;
      }
    }
    attempt(() -> aggregator.move(pieces, parcel, access.writing()));
    if (!access.writing()) {
      reply.cursor.open(failure == null ? parcel : null, false);
      engine.start(reply.to(context, rank, DATA_TAG).attended(true));
      await(reply);
    }
  }

  /** The aggregators are spread evenly, and so over the hosts. */
  private int rankOf(int aggregatorIndex) {
    return aggregatorIndex * team.size() / tuning.aggregators();
  }

  /**
   * A buffer that has been closed leaves an empty cursor, since the other rank expects a message.
   */
  private void open(Cursor cursor, MemorySegment data, boolean forWriting) {
    cursor.open(null, false);
    attempt(() -> cursor.open(data, forWriting));
    if (failure != null) {
      cursor.open(null, false);
    }
  }

  private void await(Operation operation) {
    engine.await(operation);
    if (failure == null) {
      failure = operation.failure();
    }
  }

  /** Takes a local step, unless one has failed. */
  private void attempt(Runnable step) {
    if (failure == null) {
      failure = Steps.failureOf(step);
    }
  }
}
