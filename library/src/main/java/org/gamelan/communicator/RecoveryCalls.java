package org.gamelan.communicator;

import java.util.stream.IntStream;
import org.gamelan.error.ErrorClass;
import org.gamelan.group.Group;
import org.gamelan.messaging.Context;

/**
 * Going on after ranks have died, as in ULFM. Under {@code mpiexec --fault-tolerant}, a call that
 * needs a dead rank throws {@link ErrorClass#PROC_FAILED}, perhaps on only some of the ranks.
 */
public sealed interface RecoveryCalls permits Communicator {
  private Communicator self() {
    return (Communicator) this;
  }

  private Context space() {
    return self().endpoint().context();
  }

  /**
   * Makes every call on this communicator throw {@link ErrorClass#REVOKED}, on all ranks, now and
   * later; only the calls of this interface go on working. Any one rank may call it ({@code
   * MPIX_Comm_revoke}).
   */
  default void revoke() {
    self()
        .members()
        .call(
            "revoke",
            _ -> {
              space().engine().revoke(space());
              return this;
            });
  }

  /** Whether this rank has heard of a {@link #revoke} ({@code MPIX_Comm_is_revoked}). */
  default boolean isRevoked() {
    return self()
        .members()
        .call("isRevoked", _ -> space().engine().latestFaults().isRevoked(space()));
  }

  /** The ranks known here to be dead, the earliest first ({@code MPIX_Comm_get_failed}). */
  default Group failedGroup() {
    return self().members().call("failedGroup", _ -> self().survivors().failed());
  }

  /**
   * Acknowledges the first so many of {@link #failedGroup}, so that receives from any rank and
   * {@link #agree} stop throwing for them ({@code MPIX_Comm_ack_failed}).
   *
   * @return how many are acknowledged now
   */
  default int acknowledgeFailures(int count) {
    return self()
        .members()
        .call("acknowledgeFailures", _ -> space().engine().faults().acknowledge(space(), count));
  }

  /** Acknowledges all deaths that are known here, and returns those ranks of {@code group()}. */
  default int[] acknowledgeFailures() {
    Group failed = failedGroup();
    acknowledgeFailures(failed.size());
    return failed.translate(IntStream.range(0, failed.size()).toArray(), self().group());
  }

  /**
   * The bitwise AND of the living ranks' flags; between two groups, of the other's. Collective. It
   * ends alike on all survivors: it throws {@link ErrorClass#PROC_FAILED} on all if it found a
   * death that not all had acknowledged ({@code MPIX_Comm_agree}).
   */
  default int agree(int flag) {
    return self().nonblocking().agree(flag).value();
  }

  /** Whether all living ranks say yes. See {@link #agree(int)}. */
  default boolean agree(boolean flag) {
    return agree(flag ? 1 : 0) != 0;
  }

  /**
   * A communicator of the ranks that live, in their order. Collective. No death makes it throw, but
   * a rank that dies meanwhile may be in the result ({@code MPIX_Comm_shrink}).
   */
  default Communicator shrink() {
    return self().nonblocking().shrink().value();
  }
}
