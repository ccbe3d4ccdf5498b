package org.gamelan.creation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.gamelan.codec.Parcel;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.transport.Processes;
import org.gamelan.values.Parcels;
import org.jspecify.annotations.Nullable;

/** One rank's part in joining its group to another. Only the leaders talk to each other. */
final class Meeting implements AutoCloseable {
  // A leader's introduction. Its group gets the other's, with the common id in front.
  private static final int ID = 0;
  private static final int JOB_ID = 1;
  private static final int LEADER = 2;
  private static final int MEMBERS = 3;

  private static final long HANDSHAKE_SALT = 0x68616e64_7368616bL;

  private final Members local;
  private final int leader;
  private @Nullable Parley parley;

  Meeting(Members local, int leader) {
    this.local = local;
    this.leader = leader;
  }

  /** Collective. What goes wrong at the leader is thrown at every rank. */
  Blueprint hold(Supplier<Parley> opener) {
    long[] news = tell(() -> introduce(opener), long[].class);
    long[] remote = Arrays.copyOfRange(news, MEMBERS, news.length);
    long[] all =
        LongStream.concat(Arrays.stream(local.group().processes()), Arrays.stream(remote))
            .toArray();
    if (Arrays.stream(all).anyMatch(process -> !Processes.inSameJob(process, all[0]))) {
      OtherJobs.of(local.endpoint().local()).introduce(all, this::swap);
      if (local.rank() == leader) {
        shakeHands(news[ID], news[LEADER]);
      }
    }
    return new Blueprint(
        news[ID], local.group(), local.rank(), Group.of(remote, local.group().self()));
  }

  /** The connection that this makes tells of the other job's failure, which ends its leader too. */
  private void shakeHands(long id, long otherLeader) {
    Endpoint owner = local.endpoint();
    var context =
        new Context(
            owner.engine(), Context.deriveId(id, HANDSHAKE_SALT), 0, new long[] {otherLeader});
    var line = new Endpoint(owner.local(), context, _ -> {});
    var _ = new MessageParley(line, line, 0, 0).trade(new byte[0]);
  }

  private long[] introduce(Supplier<Parley> opener) {
    parley = opener.get();
    long id = local.mintId();
    long jobId = local.endpoint().local().jobId();
    long self = local.group().self();
    var own = ByteBuffer.allocate(Long.BYTES * (MEMBERS + local.group().size()));
    own.asLongBuffer().put(id).put(jobId).put(self).put(local.group().processes());
    LongBuffer theirs = ByteBuffer.wrap(parley.trade(own.array())).asLongBuffer();
    if (theirs.remaining() <= MEMBERS) {
      throw CreationErrors.garbledIntroduction();
    }
    var other = new long[theirs.remaining()];
    theirs.get(other);
    if (other[JOB_ID] != jobId && Processes.inSameJob(other[LEADER], self)) {
      throw CreationErrors.jobsClash();
    }
    long[] remote = Arrays.copyOfRange(other, MEMBERS, other.length);
    Bridges.checkDisjoint(local.group(), Arrays.stream(remote));
    parley.meet(remote);
    other[ID] = Context.deriveId(Math.min(id, other[ID]), Math.max(id, other[ID]));
    return other;
  }

  /** Collective over both groups: each rank's line of text, this group's first. */
  private List<String> swap(String line) {
    var lines = new StringJoiner("\n");
    for (Parcel parcel : Parcels.gather(local, (to, _) -> to.add(line), leader).orElse(List.of())) {
      lines.add(parcel.single(String.class));
    }
    Supplier<String> both =
        () -> {
          byte[] theirs = Objects.requireNonNull(parley).trade(lines.toString().getBytes(UTF_8));
          return lines.add(new String(theirs, UTF_8)).toString();
        };
    return List.of(tell(both, String.class).split("\n", -1));
  }

  private <T> T tell(Supplier<T> atLeader, Class<T> type) {
    return Parcels.broadcast(local, (to, _) -> to.add(atLeader.get()), leader).single(type);
  }

  @Override
  public void close() {
    if (parley != null) {
      parley.close();
    }
  }
}
