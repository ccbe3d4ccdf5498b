package org.gamelan.messaging;

import org.jspecify.annotations.Nullable;

/** A space in which messages match, and the processes that ranks stand for in it. Immutable. */
public final class Context {
  /** Whose death ends what is under way in a context. */
  public enum Reach {
    /** Only that of the other end. */
    PAIRS,
    /** That of any member of the communicator. */
    ALL,
    /** Like {@link #PAIRS}, and it outlasts a revocation. */
    SURVIVORS
  }

  final Family family;
  final Reach reach;

  private final Engine engine;
  private final AtOnce atOnce;
  private final long id;
  private final int rank;
  private final long[] processes;
  private final @Nullable Peer[] peers;

  /**
   * A context that all members know by one id.
   *
   * @param rank what this process's messages give as their source
   * @param processes whom each destination rank means
   */
  public Context(Engine engine, long id, int rank, long[] processes) {
    this(engine, id, rank, processes, processes);
  }

  /** A context whose communicator has those members, which are more than it addresses. */
  public Context(Engine engine, long id, int rank, long[] processes, long[] members) {
    this(
        engine,
        id,
        rank,
        processes,
        new Peer[processes.length],
        new Family(id, members),
        Reach.PAIRS);
  }

  private Context(
      Engine engine,
      long id,
      int rank,
      long[] processes,
      @Nullable Peer[] peers,
      Family family,
      Reach reach) {
    this.family = family;
    this.reach = reach;

    this.engine = engine;
    this.atOnce = engine.atOnce();
    this.id = id;
    this.rank = rank;
    this.processes = processes;
    this.peers = peers;
    engine.faults().enlist(this);
  }

  /**
   * The id for a context made from another. Members that agree on the salt need no messages to
   * agree on the id. Two ids are equal by a chance of 2<sup>-64</sup>, across jobs too.
   */
  public static long deriveId(long parent, long salt) {
    return mix(mix(parent) + salt);
  }

  private static long mix(long value) {
    long x = value + 0x9e3779b97f4a7c15L;
    x = (x ^ (x >>> 30)) * 0xbf58476d1ce4e5b9L;
    x = (x ^ (x >>> 27)) * 0x94d049bb133111ebL;
    return x ^ (x >>> 31);
  }

  /** A separate space over the same processes. */
  public Context derive(long salt) {
    return new Context(engine, deriveId(id, salt), rank, processes, peers, family, reach);
  }

  /** This space, with another reach. */
  public Context reaching(Reach other) {
    return new Context(engine, id, rank, processes, peers, family, other);
  }

  /** A space of the same communicator in which ranks mean other members. */
  public Context over(long otherId, int otherRank, long[] others, Reach otherReach) {
    return new Context(
        engine, otherId, otherRank, others, new Peer[others.length], family, otherReach);
  }

  public Engine engine() {
    return engine;
  }

  public AtOnce atOnce() {
    return atOnce;
  }

  public long id() {
    return id;
  }

  public int rank() {
    return rank;
  }

  /** How many ranks can be addressed. */
  public int size() {
    return processes.length;
  }

  public long process(int rank) {
    return processes[rank];
  }

  public Peer peer(int rank) {
    Peer peer = peers[rank];
    if (peer == null) {
      peer = engine.peer(processes[rank]);
      peers[rank] = peer;
    }
    return peer;
  }
}
