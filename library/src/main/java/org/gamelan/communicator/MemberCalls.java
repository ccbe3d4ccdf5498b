package org.gamelan.communicator;

import org.gamelan.members.Members;

/** What the calls that are built from collectives need of a communicator. */
interface MemberCalls {
  /**
   * The inside of the communicator.
   *
   * @hidden
   */
  Members members();
}
