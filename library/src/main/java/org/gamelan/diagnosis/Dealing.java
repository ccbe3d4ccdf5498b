package org.gamelan.diagnosis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gamelan.collective.call.Detail;
import org.gamelan.endpoint.Directory;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Ranks;
import org.gamelan.transport.Processes;

/**
 * A message or a collective, in the program's terms.
 *
 * @param verb "send", "receive", or a collective with its operation and root
 * @param owner identifies the communicator
 * @param communicator its name; empty for the library's own
 * @param rank the other side in that communicator, or {@code ANY_SOURCE}
 * @param worldRank the other side as tables name it; -1 for any rank, and for one of another job
 */
record Dealing(
    String verb, long owner, String communicator, int rank, int worldRank, int tag, long bytes)
    implements Wire.Writer {
  private static final String SEND = "send";
  private static final String RECEIVE = "receive";
  private static final String WORLD = "MPI_COMM_WORLD";

  /** The first few of the envelopes that are the program's business. */
  static List<Dealing> of(List<Envelope> envelopes, Map<Long, Directory.Entry> names, int most) {
    var dealings = new ArrayList<Dealing>();
    for (Envelope envelope : envelopes) {
      Directory.Entry entry = names.get(envelope.context());
      if (entry != null && envelope.detail() != Detail.FAILED && dealings.size() < most) {
        dealings.add(of(envelope, entry));
      }
    }
    return dealings;
  }

  static Dealing of(Envelope envelope, Directory.Entry entry) {
    int rank = envelope.rank();
    String verb = envelope.outgoing() ? SEND : RECEIVE;
    return new Dealing(
        entry.space().use() == Directory.Use.MESSAGES ? verb : Detail.describe(envelope.detail()),
        entry.owner(),
        entry.name(),
        rank,
        worldRank(entry.space().context(), rank),
        envelope.tag(),
        envelope.bytes());
  }

  private static int worldRank(Context context, int rank) {
    return rank >= 0 && Processes.inSameJob(context.process(rank), context.engine().self())
        ? Processes.rank(context.process(rank))
        : -1;
  }

  boolean isWithAnotherJob() {
    return rank >= 0 && worldRank < 0;
  }

  boolean isSend() {
    return verb.equals(SEND);
  }

  boolean isReceive() {
    return verb.equals(RECEIVE);
  }

  boolean isCollective() {
    return !isSend() && !isReceive();
  }

  /** As in "from 1, tag 7". */
  String address() {
    return (isSend() ? "to " : "from ")
        + (rank == Ranks.ANY_SOURCE ? "any rank" : rank)
        + (isWithAnotherJob() ? " of another job" : "")
        + (tag == Ranks.ANY_TAG ? ", any tag" : ", tag " + tag);
  }

  /** As in " on rows". The world goes without saying. */
  String where() {
    return communicator.isEmpty() || communicator.equals(WORLD) ? "" : " on " + communicator;
  }

  @Override
  public String toString() {
    return isCollective() ? verb : verb + " " + address();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Wire.writeTexts(out, verb);
    out.writeLong(owner);
    Wire.writeTexts(out, communicator);
    out.writeInt(rank);
    out.writeInt(worldRank);
    out.writeInt(tag);
    out.writeLong(bytes);
  }

  static Dealing read(DataInput in) throws IOException {
    return new Dealing(
        in.readUTF(),
        in.readLong(),
        in.readUTF(),
        in.readInt(),
        in.readInt(),
        in.readInt(),
        in.readLong());
  }
}
