package org.gamelan.diagnosis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gamelan.endpoint.Directory;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Inspection;
import org.gamelan.messaging.Sleeper;
import org.jspecify.annotations.Nullable;

/**
 * Where one rank stands: its part of a {@link Table}.
 *
 * @param unreceived the first few messages that have reached it, and wait for a receive
 */
record Standing(int rank, List<Activity> activities, List<Dealing> unreceived)
    implements Wire.Writer {
  private static final int MOST_THREADS = 3;
  private static final int MOST_DEALINGS = 4;

  /** Looks at a rank's parked threads, and at its main thread if that is not one of them. */
  static Standing of(LocalRank local, @Nullable Thread main) {
    Inspection inspection = local.engine().inspection();
    Map<Long, Directory.Entry> names = local.directory().entries();
    var sleepers = new ArrayList<>(inspection.sleepers());
    sleepers.sort(Comparator.comparingLong(sleeper -> sleeper.thread().threadId()));
    var activities = new ArrayList<Activity>();
    if (main != null
        && main.isAlive()
        && sleepers.stream().map(Sleeper::thread).noneMatch(main::equals)) {
      List<Envelope> pending = sleepers.isEmpty() ? inspection.pending() : List.of();
      activities.add(Activity.of(main, false, messages(pending, names)));
    }
    for (Sleeper sleeper : sleepers.subList(0, Math.min(sleepers.size(), MOST_THREADS))) {
      activities.add(
          Activity.of(sleeper.thread(), true, Dealing.of(sleeper.awaited(), names, MOST_DEALINGS)));
    }
    return new Standing(
        local.engine().worldRank(), activities, messages(inspection.unexpected(), names));
  }

  private static List<Dealing> messages(
      List<Envelope> envelopes, Map<Long, Directory.Entry> names) {
    var ofMessages = new HashMap<>(names);
    ofMessages.values().removeIf(entry -> entry.space().use() != Directory.Use.MESSAGES);
    return Dealing.of(envelopes, ofMessages, MOST_DEALINGS);
  }

  /** The first thing that the rank is known to wait for. */
  Optional<Dealing> awaited() {
    return activities.stream().flatMap(activity -> activity.awaited().stream()).findFirst();
  }

  boolean finalizes() {
    return activities.stream().anyMatch(Activity::finalizes);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(rank);
    Wire.writeList(out, activities);
    Wire.writeList(out, unreceived);
  }

  static Standing read(DataInput in) throws IOException {
    return new Standing(
        in.readInt(), Wire.readList(in, Activity::read), Wire.readList(in, Dealing::read));
  }
}
