package org.gamelan.system.profile;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the tests need of the data in a profile's page. */
record Report(
    long calls, long clockError, List<Finding> findings, List<Rank> ranks, Matrix matrix) {
  record Finding(String headline, String detail) {}

  record Rank(String host, long own) {}

  record Matrix(int side, List<Long> cells) {}

  static Report in(Path page) throws IOException {
    String opening = "id=\"data\">";
    String text = Files.readString(page);
    int start = text.indexOf(opening) + opening.length();
    String json = text.substring(start, text.indexOf("</script>", start));
    return new Gson().fromJson(json, Report.class);
  }

  /** All findings, a line each. */
  List<String> sentences() {
    return findings.stream().map(each -> each.headline + " " + each.detail).toList();
  }

  /** The bytes of the program's own sends. */
  long bytesSent(int from, int to) {
    return matrix.cells.get((from * matrix.side + to) * 4 + 1);
  }
}
