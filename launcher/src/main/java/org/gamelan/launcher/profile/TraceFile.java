package org.gamelan.launcher.profile;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the kept calls in the Trace Event Format, which Perfetto opens. A rank is a process. Each
 * of its threads is a track, on which calls never overlap.
 */
final class TraceFile {
  private final Run run;
  private final Writer out;
  private final long began;

  /** By site: the part of an event that all its calls share. */
  private final List<String> openings;

  private String comma = "";

  /** Thread ids are unique in a trace, and a process's first has the process's id. */
  private int lastThreadId;

  TraceFile(Run run, Writer out) {
    this.run = run;
    this.out = out;
    began = run.began();
    lastThreadId = run.size();
    openings = run.sites.all().stream().map(TraceFile::opening).toList();
  }

  private static String opening(Site site) {
    return "{\"ph\":\"X\",\"name\":"
        + Json.of(site.call)
        + ",\"cat\":\""
        + site.kind
        + "\",\"args\":{\"line\":"
        + Json.of(site.place);
  }

  void write() throws IOException {
    out.write("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    for (RankRecord record : run.recorded()) {
      write(record);
    }
    out.write("\n]}\n");
  }

  private void write(RankRecord record) throws IOException {
    int process = record.rank + 1;
    name(
        "process_name",
        process,
        process,
        "rank " + record.rank + " on " + run.hostOfRank.get(record.rank));
    name("thread_name", process, process, "main");
    var threads = new HashMap<>(Map.of(0, process));
    long dropped = record.callCount() - record.keptCalls();
    for (int i = 0; i < record.keptCalls(); i++) {
      RankRecord.Call call = record.call(i);
      write(call, process, threads);
      if (dropped > 0 && i == record.keptCalls() / 2 - 1) {
        String mark = "{\"ph\":\"I\",\"s\":\"p\",\"name\":\"" + dropped + " calls left out\"";
        event(mark + position(process, process, call.ended()) + "}");
      }
    }
    if (record.openCall().isPresent()) {
      write(record.openCall().get(), process, threads);
    }
  }

  private void write(RankRecord.Call call, int process, Map<Integer, Integer> threads)
      throws IOException {
    Integer thread = threads.get(call.thread());
    if (thread == null) {
      thread = ++lastThreadId;
      threads.put(call.thread(), thread);
      name(
          "thread_name",
          process,
          thread,
          call.thread() < 0 ? "unfinished call" : "thread " + call.thread());
    }
    event(
        openings.get(call.site().index)
            + (call.peer() < 0 ? "" : ",\"peer\":" + call.peer())
            + (call.tag() < 0 ? "" : ",\"tag\":" + call.tag())
            + ",\"bytes\":"
            + call.bytes()
            + "}"
            + position(process, thread, call.began())
            + ",\"dur\":"
            + micros(call.ended() - call.began())
            + "}");
  }

  private void name(String what, int process, int thread, String name) throws IOException {
    event(
        Json.of(
            Map.of(
                "ph",
                "M",
                "name",
                what,
                "pid",
                process,
                "tid",
                thread,
                "args",
                Map.of("name", name))));
  }

  private String position(int process, int thread, long time) {
    return ",\"pid\":" + process + ",\"tid\":" + thread + ",\"ts\":" + micros(time - began);
  }

  private static String micros(long signed) {
    long nanos = Math.max(0, signed);
    return nanos / 1000 + "." + Long.toString(1000 + nanos % 1000).substring(1);
  }

  private void event(String text) throws IOException {
    out.append(comma).append('\n').append(text);
    comma = ",";
  }
}
