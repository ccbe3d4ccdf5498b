package org.gamelan.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.gamelan.profile.RecordLayout.SITES;
import static org.gamelan.profile.RecordLayout.SITE_WORDS;

import java.util.HashMap;
import java.util.Map;
import org.gamelan.event.CallKind;
import org.gamelan.os.CallLine;

/** The totals by line. When the table is full, new lines share one row for each kind of call. */
@SuppressWarnings("EnumOrdinal") // Only the same build reads a record.
final class Sites {
  private static final int LONGEST_NAME = 120;

  private final RecordFile file;
  private final Map<String, Integer> known = new HashMap<>();
  private int count;
  private int textBytes;

  Sites(RecordFile file) {
    this.file = file;
    for (CallKind kind : CallKind.values()) {
      append(kind.ordinal(), RecordLayout.OTHERS.getBytes(UTF_8));
    }
  }

  /** The site of a call. It has the name that the program used, which may be a dialect's. */
  int ofCall(CallKind kind, String call, String communicator, CallLine line) {
    String key = describe(line.call().isEmpty() ? call : line.call(), line) + kind.ordinal();
    Integer site = known.get(key);
    if (site != null) {
      return site;
    }
    String text = key.substring(0, key.lastIndexOf('\0') + 1) + clip(communicator);
    int added = add(key, kind.ordinal(), text, 1);
    return added < 0 ? kind.ordinal() : added;
  }

  void called(int site, long nanos, long bytes) {
    int row = SITES + site * SITE_WORDS;
    file.add(row + RecordLayout.SITE_CALLS, 1);
    file.add(row + RecordLayout.SITE_NANOS, nanos);
    file.add(row + RecordLayout.SITE_BYTES, bytes);
    if (nanos > file.get(row + RecordLayout.SITE_LONGEST)) {
      file.set(row + RecordLayout.SITE_LONGEST, nanos);
    }
  }

  /** Credits time to a line outside blocking calls. Such lines leave half the table to calls. */
  void sampled(CallLine line, long nanos) {
    String text = describe(line.call(), line);
    Integer found = known.get(text);
    int site = found != null ? found : add(text, RecordLayout.SAMPLED, text, 2);
    if (site >= 0) {
      called(site, nanos, 0);
    }
  }

  /** Returns -1 if the row does not fit into that fraction of the table. */
  private int add(String key, int kind, String text, int fraction) {
    byte[] bytes = text.getBytes(UTF_8);
    if (count >= RecordLayout.MOST_SITES / fraction
        || textBytes + bytes.length > RecordLayout.TEXT_BYTES / fraction) {
      return -1;
    }
    known.put(key, count);
    return append(kind, bytes);
  }

  private int append(int kind, byte[] text) {
    int row = SITES + count * SITE_WORDS;
    file.setText(textBytes, text);
    file.set(row + RecordLayout.SITE_KIND, kind);
    file.set(row + RecordLayout.SITE_TEXT, textBytes);
    file.set(row + RecordLayout.SITE_TEXT_BYTES, text.length);
    textBytes += text.length;
    file.set(RecordLayout.SITE_COUNT, count + 1L);
    return count++;
  }

  private static String describe(String call, CallLine line) {
    StackTraceElement frame = line.frame();
    String method = frame == null ? "" : frame.getClassName() + "." + frame.getMethodName();
    return clip(call) + "\0" + clip(line.fileAndLine()) + "\0" + clip(method) + "\0";
  }

  /** Keeps the end, where a line's number is. */
  private static String clip(String name) {
    int excess = name.length() - LONGEST_NAME;
    return (excess > 0 ? "..." + name.substring(excess) : name).replace('\0', ' ');
  }
}
