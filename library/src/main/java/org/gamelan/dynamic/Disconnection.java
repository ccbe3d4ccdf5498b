package org.gamelan.dynamic;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.LongStream;
import org.gamelan.collective.Team;
import org.gamelan.collective.call.Kind;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.group.Group;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Outsiders;
import org.gamelan.transport.Processes;

/** {@code MPI_Comm_disconnect}. */
public final class Disconnection {
  private static final long OWN_JOB_SALT = 0x64697363_6f6e6e65L;

  private Disconnection() {}

  /**
   * After the first barrier nobody needs to send to another job. Each rank then hangs up, which
   * shows that its frames have arrived. It returns only when its whole job has done so: if it then
   * crashed, its launcher would end the others, and the other job would see that.
   *
   * @param free frees the communicator
   */
  public static void disconnect(Members members, Runnable free) {
    Endpoint endpoint = members.endpoint();
    long self = members.group().self();
    long[] all =
        LongStream.concat(
                Arrays.stream(members.group().processes()),
                Arrays.stream(
                    Objects.requireNonNullElse(members.remote(), Group.EMPTY).processes()))
            .sorted()
            .toArray();
    barrier(members.team());
    free.run();
    long[] others = Arrays.stream(all).filter(each -> !Processes.inSameJob(each, self)).toArray();
    if (others.length == 0) {
      return;
    }
    Outsiders outsiders = endpoint.engine().outsiders();
    outsiders.disconnect(others);
    Arrays.stream(others)
        .mapToInt(Processes::job)
        .distinct()
        .filter(job -> !outsiders.holdsJob(job))
        .forEach(endpoint.local().provided(Spawner.class)::disconnected);
    awaitMates(
        endpoint, Arrays.stream(all).filter(each -> Processes.inSameJob(each, self)).toArray());
  }

  private static void awaitMates(Endpoint old, long[] mates) {
    if (mates.length > 1) {
      long id = Context.deriveId(old.context().id(), OWN_JOB_SALT);
      var context =
          new Context(old.engine(), id, Arrays.binarySearch(mates, old.engine().self()), mates);
      var endpoint = new Endpoint(old.local(), context, _ -> {});
      var team = new Team(endpoint, context, null);
      barrier(team);
      endpoint.free();
      team.close();
    }
  }

  private static void barrier(Team team) {
    team.blocking().perform(Kind.BARRIER, null, null, null, null, 0);
  }
}
