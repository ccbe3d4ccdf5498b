package org.gamelan.launcher.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.profile.RecordLayout;

/**
 * The report: one file, with its style, scripts and data inside. All that comes from the program is
 * in the data, and the scripts show it as text.
 */
final class Page {
  /** In the template, the name of a resource or "data" stands between two of these. */
  private static final String MARK = "@@";

  private static final int MOST_MATRIX_ROWS = 128;
  private static final int MOST_LISTED = 50;

  private final Run run;
  private final Waits waits;
  private final List<Finding> findings;

  Page(Run run, Waits waits, List<Finding> findings) {
    this.run = run;
    this.waits = waits;
    this.findings = findings;
  }

  void write(OutputStream out) throws IOException {
    String[] parts = new String(resource("report.html"), UTF_8).split(MARK, -1);
    for (int i = 0; i < parts.length; i++) {
      if (i % 2 == 0) {
        out.write(parts[i].getBytes(UTF_8));
      } else {
        out.write(parts[i].equals("data") ? Json.of(data()).getBytes(UTF_8) : resource(parts[i]));
      }
    }
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException("the launcher was built without " + name);
      }
      return in.readAllBytes();
    }
  }

  private Map<String, Object> data() {
    var data = new HashMap<String, Object>();
    data.put("command", run.command);
    data.put("nanos", run.nanos());
    data.put("calls", run.total(RecordLayout.CALL_COUNT));
    data.put("linesRead", run.total(RecordLayout.LINES_READ));
    data.put("unsentBytes", run.total(RecordLayout.UNSENT_BYTES));
    data.put("clockError", run.most(RecordLayout.CLOCK_ERROR));
    data.put("findings", findings.stream().map(Page::describe).toList());
    data.put("ranks", run.ranks.stream().map(this::describe).toList());
    data.put("sites", run.sites.all().stream().map(Page::describe).toList());
    data.put("costliestCalls", costliest(true));
    data.put("costliestLines", costliest(false));
    data.put("timeline", new Timeline(run).data());
    data.put("matrix", matrix());
    data.put(
        "sizes",
        List.of(
            sizes(RecordLayout.PROGRAM_SIZES),
            sizes(RecordLayout.LIBRARY_SIZES),
            sizes(RecordLayout.COLLECTIVE_SIZES)));
    return data;
  }

  private static Map<String, Object> describe(Finding finding) {
    return Map.of(
        "kind", finding.kind(), "headline", finding.headline(), "detail", finding.detail());
  }

  private Map<String, Object> describe(RankRecord record) {
    var byKind = new HashMap<Object, Long>();
    for (Site site : run.sites.all()) {
      if (site.kind != null && site.nanosOfRank[record.rank] > 0) {
        byKind.put(site.kind, byKind.getOrDefault(site.kind, 0L) + site.nanosOfRank[record.rank]);
      }
    }
    return Map.of(
        "host", run.hostOfRank.get(record.rank),
        "own", record.ownNanos(),
        "inCalls", record.callNanos(),
        "byKind", byKind,
        "caused", waits.overall.caused[record.rank] * waits.spacing);
  }

  private static Map<String, Object> describe(Site site) {
    return Map.of(
        "kind", site.kind == null ? "OWN" : site.kind,
        "call", site.call,
        "place", site.place,
        "method", site.method,
        "communicator", site.communicator);
  }

  private List<Object> costliest(boolean calls) {
    var rows = new ArrayList<Object>();
    List<Site> sites = run.sites.costliest(calls);
    for (Site site : sites.subList(0, Math.min(sites.size(), MOST_LISTED))) {
      rows.add(
          Map.of(
              "site", site.index,
              "calls", site.calls,
              "nanos", site.nanos,
              "longest", site.longest,
              "bytes", site.bytes,
              "ofRank", site.nanosOfRank));
    }
    return rows;
  }

  /**
   * Each cell has the words of a record's row for a peer. Neighbours share cells in a large job.
   */
  private Map<String, Object> matrix() {
    int group = Math.ceilDiv(run.size(), MOST_MATRIX_ROWS);
    int side = Math.ceilDiv(run.size(), group);
    var cells = new long[side * side * RecordLayout.PEER_WORDS];
    for (RankRecord record : run.ranks) {
      for (int peer = 0; peer < run.size(); peer++) {
        int cell = (record.rank / group * side + peer / group) * RecordLayout.PEER_WORDS;
        for (int word = 0; word < RecordLayout.PEER_WORDS; word++) {
          cells[cell + word] += record.sentTo(peer, word);
        }
      }
    }
    return Map.of("group", group, "side", side, "cells", cells);
  }

  private long[] sizes(int row) {
    var counts = new long[RecordLayout.SIZE_CLASSES];
    for (int bits = 0; bits < counts.length; bits++) {
      counts[bits] = run.total(row + bits);
    }
    return counts;
  }
}
