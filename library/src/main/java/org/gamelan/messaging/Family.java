package org.gamelan.messaging;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the contexts of one communicator share when ranks die. */
final class Family {
  /** The id of the communicator's own context, under which it is revoked. */
  final long id;

  /** Both groups of an intercommunicator. */
  final long[] members;

  /** The ids of the contexts that a revocation ends, if faults are tolerated. */
  final Set<Long> revocable = ConcurrentHashMap.newKeySet();

  /**
   * How many of the members' deaths, in the order in which they were heard of, are acknowledged.
   */
  volatile int acknowledged;

  /** The dead members, as of so many deaths in all. */
  volatile Faults.Toll toll = Faults.Toll.NONE;

  Family(long id, long[] members) {
    this.id = id;
    this.members = members;
  }
}
