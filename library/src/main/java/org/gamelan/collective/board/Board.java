package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.call.Operand;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.error.MpiException;
import org.gamelan.memory.SharedHeap;
import org.gamelan.messaging.Context;
import org.gamelan.os.Raw;

/**
 * Posts and reads the data of one communicator's blocking calls, a chunk in each of the {@link
 * Rounds}. A notice carries what a message would: the call's detail, a length and a type signature.
 * Long data that lies in the shared heap already is lent to its readers, not copied.
 */
public final class Board {
  /** With more ranks, reading every other's board costs more than a tree of messages. */
  public static final int MOST_RANKS = 64;

  /** The stamps run out after this many calls. */
  public static final long MOST_CALLS = 1L << (Long.SIZE - 2 - BoardLayout.ROUND_BITS);

  /** Items up to this size fit any share of a chunk. */
  public static final int LARGEST_UNIT = 1024;

  private static final int KIB = 1024;

  /** Enough that a writer rarely waits, and few enough to stay in the cache. */
  private static final int CHUNKS_IN_FLIGHT = 4;

  final Call call;
  final int rank;
  final int size;
  final long scratch;
  final Fold fold;
  final Loans loans;
  final Offers offers;
  final Deposits deposits;
  final SharedHeap heap;

  private final Rounds rounds;
  private final Claims claims;
  private final long[] heaps;
  private final long own;
  private final boolean crowded;
  private final int chunk;
  private final Gifts gifts;
  private int gift = Gifts.NONE;
  private long slot;

  /** The length that the notice last read declared. */
  long lengthRead;

  /**
   * The boards at those addresses, for calls that are bound to that object.
   *
   * @param heaps where each rank's heap is mapped here
   * @param crowded whether any rank has found more ranks than cores
   */
  public Board(Context context, Call call, long[] heaps, long[] boards, boolean crowded) {
    this.call = call;
    this.rank = context.rank();
    this.size = context.size();
    this.heap = context.engine().heap();
    this.heaps = heaps;
    this.claims = new Claims(call, context.engine().checks());
    this.own = boards[rank];
    this.crowded = crowded;
    this.chunk = crowded || size > 2 ? BoardLayout.LARGEST_CHUNK : 32 * KIB;
    int pages = CHUNKS_IN_FLIGHT * ((chunk >> BoardLayout.PAGE_BITS) + 2);
    this.rounds = new Rounds(context, call, boards, crowded, pages);
    this.gifts = new Gifts(boards, rank, chunk);
    this.loans = new Loans(call, heap, crowded);
    this.scratch = own + BoardLayout.SCRATCH_AT;
    this.fold = new Fold(this, scratch);
    this.offers = new Offers(this);
    this.deposits = new Deposits(this, rounds);
  }

  /** The most data in one round: the same at every rank. */
  public int chunk() {
    return chunk;
  }

  /** Whether ranks share cores: the same at every rank. */
  public boolean isCrowded() {
    return crowded;
  }

  /** How much of each block goes in a round that carries so many blocks. */
  int step(int blocks) {
    int bytes = blocks == 1 ? chunk : chunk / blocks & -Raw.CACHE_LINE;
    return call.reduces() && call.bytes() > bytes ? bytes - bytes % call.reducer().unit() : bytes;
  }

  /** How much of a block lies in the step at that offset. */
  static int part(Operand operand, int block, long offset, int step) {
    return Math.clamp(operand.bytes(block) - offset, 0, step);
  }

  /** The first round's notice of a rank that has nothing to give. */
  void postNothing() {
    slot = rounds.claimSlot();
    publish(BoardLayout.NO_DATA, call.bytes(), 0);
  }

  /** The only notice of a call that goes by messages, for ranks that disagree to find. */
  public void postMessages() {
    slot = rounds.claimSlot();
    publish(BoardLayout.BY_MESSAGES, call.bytes(), 0);
  }

  /** Posts a step of a block, for any rank to read. */
  void post(Operand from, int block, long offset, int step) {
    if (loans.isLent(from, block)) {
      return;
    }
    int bytes = part(from, block, offset, step);
    Cursor data = from.at(block, offset);
    long address = loans.lend(from, block, data);
    if (address == 0) {
      address = reserve(bytes);
      data.pack(address, bytes);
    } else {
      slot = rounds.claimSlot();
    }
    publish(address, from, block);
  }

  /** Posts a step of each other rank's block, if any has one left. */
  void postEach(Operand from, long offset, int step) {
    if (size == 2) {
      if (offset == 0 || offset < from.bytes(1 - rank)) {
        post(from, 1 - rank, offset, step);
      }
      return;
    }
    int directoryBytes = padded(size * BoardLayout.PAYLOAD);
    int total = 0;
    for (int other = 0; other < size; other++) {
      total += padded(partFor(from, other, offset, step));
    }
    if (offset > 0 && total == 0) {
      return;
    }
    long directory = reserve(directoryBytes + total);
    long next = directory + directoryBytes;
    for (int other = 0; other < size; other++) {
      int bytes = partFor(from, other, offset, step);
      long address = next;
      if (bytes > 0) {
        Cursor data = from.at(other, offset);
        address = loans.lend(from, other, data);
        if (address == 0) {
          address = next;
          data.pack(address, bytes);
          next += padded(bytes);
        }
      }
      long entry = directory + other * (long) BoardLayout.PAYLOAD;
      describe(
          entry, locate(address, from, other), declared(from, other), call.signature(from, other));
    }
    publish(BoardLayout.DIRECTORY - (directory - heaps[rank]), call.bytes(), 0);
  }

  /**
   * Posts where in this rank's heap each other may put its block, or that it may not. Returns the
   * directory.
   */
  long postRooms(Operand to, long[] places) {
    long directory = reserve(size * BoardLayout.PAYLOAD);
    for (int other = 0; other < size; other++) {
      long entry = directory + other * (long) BoardLayout.PAYLOAD;
      describe(entry, places[other], declared(to, other), call.signature(to, other));
    }
    publish(BoardLayout.DIRECTORY - (directory - heaps[rank]), call.bytes(), 0);
    return directory;
  }

  /** Whether every other rank's notice of this round is there. */
  boolean haveAllPosted() {
    for (int other = 0; other < size; other++) {
      if (other != rank && !rounds.isPostedAcquire(other)) {
        return false;
      }
    }
    return true;
  }

  private int partFor(Operand from, int other, long offset, int step) {
    return other == rank || loans.isLent(from, other) ? 0 : part(from, other, offset, step);
  }

  private static int padded(int bytes) {
    int alignment = bytes <= BoardLayout.PAYLOAD ? Long.BYTES : Raw.CACHE_LINE;
    return bytes + alignment - 1 & -alignment;
  }

  /** The location to post for data of that block at an address. */
  private long locate(long address, Operand from, int block) {
    return address - heaps[rank] + (loans.isLent(from, block) ? BoardLayout.LOAN : 0);
  }

  /** Where a rank's heap is mapped here. */
  long heapOf(int owner) {
    return heaps[owner];
  }

  /**
   * Room for this round's data, to be filled and {@linkplain #publish published}, but not read
   * after that.
   */
  long reserve(int bytes) {
    slot = rounds.claimSlot();
    gift = bytes > Raw.CACHE_LINE - BoardLayout.PAYLOAD ? gifts.take() : Gifts.NONE;
    if (gift != Gifts.NONE) {
      return gifts.address(gift);
    }
    return bytes <= BoardLayout.INLINE_BYTES
        ? slot + BoardLayout.PAYLOAD
        : rounds.claimPages(bytes);
  }

  /** Posts the data at an address as part of that block. */
  void publish(long address, Operand from, int block) {
    long location = gift == Gifts.NONE ? locate(address, from, block) : BoardLayout.GIFT + gift;
    gift = Gifts.NONE;
    publish(location, declared(from, block), call.signature(from, block));
  }

  private void publish(long location, long length, int signature) {
    describe(slot, location, length, signature);
    Raw.setInt(slot + BoardLayout.DETAIL, claims.own());
    rounds.publishRelease();
  }

  private static void describe(long entry, long location, long length, int signature) {
    Raw.setInt(entry + BoardLayout.SIGNATURE, signature);
    Raw.setLong(entry + BoardLayout.LENGTH, length);
    Raw.setLong(entry + BoardLayout.LOCATION, location);
  }

  /** Slices are the algorithm's business, so their notices give the length of the whole. */
  private long declared(Operand operand, int block) {
    Kind kind = call.kind();
    return kind == Kind.ALLREDUCE || kind == Kind.REDUCE ? call.bytes() : operand.bytes(block);
  }

  /** Waits until a rank has reached this round of the same call, and returns its notice. */
  long meet(int other) {
    long notice = rounds.awaitNotice(other);
    checkDetail(other, notice);
    return notice;
  }

  /** Waits for what a rank has for this one, which must fit that block. Returns where it lies. */
  long read(int other, Operand like, int block, long offset) {
    long loan = loans.borrowed(other, like);
    if (loan != 0) {
      return loan + offset;
    }
    return open(other, entry(other), like, block);
  }

  /** Waits for a rank's notice, and returns the part of it that is meant for this one. */
  long entry(int other) {
    long notice = meet(other);
    long location = Raw.getLong(notice + BoardLayout.LOCATION);
    return location > BoardLayout.DIRECTORY
        ? notice
        : heaps[other] + (BoardLayout.DIRECTORY - location) + rank * (long) BoardLayout.PAYLOAD;
  }

  /** Throws unless the data of a rank's entry fits the block. */
  private void checkFits(int other, long entry, Operand like, int block) {
    long length = declared(like, block);
    int signature = call.signature(like, block);
    lengthRead = Raw.getLong(entry + BoardLayout.LENGTH);
    if (Raw.getLong(entry + BoardLayout.LOCATION) < 0
        || !Signatures.match(Raw.getInt(entry + BoardLayout.SIGNATURE), signature)
        || (lengthRead != length && !call.excuses(lengthRead))) {
      throw dataDiffers(other, entry, signature, length);
    }
  }

  /** Throws if a rank's first notice of this call is there, and does not fit the block. */
  void checkFirstNotices(Operand like, int block) {
    for (int other = 0; other < size; other++) {
      long notice = other == rank ? 0 : rounds.firstNoticeAcquire(other);
      if (notice != 0) {
        checkDetail(other, notice);
        checkFits(other, notice, like, block);
      }
    }
  }

  /** Where the data of a rank's entry lies, once that has been seen to fit the block. */
  long open(int other, long entry, Operand like, int block) {
    checkFits(other, entry, like, block);
    long location = Raw.getLong(entry + BoardLayout.LOCATION);

    if (location >= BoardLayout.GIFT) {
      return gifts.open((int) location);
    } else if (location >= BoardLayout.LOAN) {
      location -= BoardLayout.LOAN;
      loans.borrow(other, heaps[other] + location);
    }
    return heaps[other] + location;
  }

  /** For a call that goes by messages: throws if a rank has shown that it will send none. */
  public void checkOthersUseMessages() {
    for (int other = 0; other < size; other++) {
      if (rounds.isPostedAcquire(other)) {
        long notice = rounds.notice(other);
        checkDetail(other, notice);
        if (Raw.getLong(notice + BoardLayout.LOCATION) != BoardLayout.BY_MESSAGES) {
          throw dataDiffers(other, notice, 0, call.bytes());
        }
      }
    }
  }

  private void checkDetail(int other, long notice) {
    claims.check(other, Raw.getInt(notice + BoardLayout.DETAIL));
  }

  /** Throws if a rank has shown that it disagreed on this rank's last call. It does not wait. */
  public void checkLastCall() {
    for (int other = 0; other < size; other++) {
      long notice = rounds.lastCallsNoticeAcquire(other);
      if (notice != 0) {
        claims.checkEnded(other, Raw.getInt(notice + BoardLayout.DETAIL));
      }
    }
  }

  private MpiException dataDiffers(int other, long entry, int signature, long length) {
    return CollectiveErrors.dataDiffers(
        call,
        "rank " + other,
        Raw.getInt(entry + BoardLayout.SIGNATURE),
        Raw.getLong(entry + BoardLayout.LENGTH),
        signature,
        length);
  }

  void nextRound() {
    gifts.endRound();
    rounds.nextRound();
  }

  /** Ends a call. This waits for the readers of whatever was lent. */
  public void endCall(boolean wentWell) {
    gifts.endRound();
    gift = Gifts.NONE;
    deposits.end();
    claims.endCall(wentWell);
    long last = rounds.endCall();
    if (!loans.end()) {
      return;
    } else if (wentWell) {
      rounds.awaitFinished(last);
      return;
    }
    try {
      rounds.awaitCallEnded();
    } catch (MpiException ignored) {
      // The call's own failure is on its way up, and says more.
    }
  }

  /** Leaves for good, without waiting. */
  public void close(BoardPool pool) {
    rounds.depart();
    pool.retire(own, size);
  }
}
