package org.gamelan.diagnosis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.gamelan.os.CallLine;

/**
 * What one thread of a rank is doing.
 *
 * @param waits whether it has parked in the call
 * @param call the method that the program called; empty if it is in its own code
 * @param place as in " at Ring.java:21"
 * @param dealings what it waits for; or, if it does not wait, what its rank has pending
 */
record Activity(boolean waits, String call, boolean inDialect, String place, List<Dealing> dealings)
    implements Wire.Writer {
  private static final int MOST_SHOWN = 2;

  static Activity of(Thread thread, boolean waits, List<Dealing> dealings) {
    CallLine line = CallLine.of(thread);
    return new Activity(waits, line.call(), line.inDialect(), line.place(), dealings);
  }

  /** The first thing that it waits for, if that is known. */
  Optional<Dealing> awaited() {
    return waits ? dealings.stream().findFirst() : Optional.empty();
  }

  /** Whether this is the barrier with which a dialect finalizes. */
  boolean finalizes() {
    return call.equals("Finalize") || call.equals("closeTogether");
  }

  /** The name that the program's API has for a send and a receive in one. */
  String exchangeCall() {
    if (!inDialect) {
      return "sendReceive";
    }
    return Character.isUpperCase(call.charAt(0)) ? "Sendrecv" : "sendRecv";
  }

  /** Completes "rank 3 " or, in the plural, "ranks 3-5 ". */
  String describe(boolean plural) {
    if (waits) {
      String where = dealings.isEmpty() ? "" : dealings.getFirst().where();
      return (plural ? "wait in " : "waits in ") + call + "(" + arguments() + ")" + where + place;
    }
    return (plural ? "are " : "is ")
        + (call.isEmpty() ? "running" : "in " + call + "()")
        + place
        + (dealings.isEmpty() ? "" : " (pending: " + list() + ")");
  }

  private String arguments() {
    if (dealings.isEmpty()) {
      return "";
    }
    Dealing first = dealings.getFirst();
    if (!first.isCollective()) {
      return dealings.size() == 1 && mentions("send", "recv", "receive", "probe")
          ? first.address()
          : list();
    } else if (mentions("wait", "value")) {
      return list();
    }
    // Calls such as split are made of collectives, whose arguments are not the program's.
    int with = first.verb().indexOf(" with ");
    return with >= 0 && mentions("cast", "reduce", "scan", "gather", "scatter")
        ? first.verb().substring(with + " with ".length()).replace(" and ", ", ")
        : "";
  }

  private boolean mentions(String... words) {
    return Arrays.stream(words).anyMatch(call.toLowerCase(Locale.ROOT)::contains);
  }

  private String list() {
    List<String> all = dealings.stream().map(Dealing::toString).distinct().toList();
    return String.join("; ", all.subList(0, Math.min(all.size(), MOST_SHOWN)))
        + (all.size() > MOST_SHOWN ? "; ..." : "");
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeBoolean(waits);
    Wire.writeTexts(out, call);
    out.writeBoolean(inDialect);
    Wire.writeTexts(out, place);
    Wire.writeList(out, dealings);
  }

  static Activity read(DataInput in) throws IOException {
    return new Activity(
        in.readBoolean(),
        in.readUTF(),
        in.readBoolean(),
        in.readUTF(),
        Wire.readList(in, Dealing::read));
  }
}
