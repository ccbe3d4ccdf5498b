package org.gamelan.system.standard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A row of {@code c-names.tsv}.
 *
 * @param calls empty if nothing stands for the procedure
 */
record Procedure(String chapter, String name, List<JavaCall> calls, String note) {
  static List<Procedure> all() throws IOException {
    var all = new ArrayList<Procedure>();
    String chapter = "";
    for (String line : Files.readAllLines(Path.of("src/test/resources/c-names.tsv"))) {
      if (line.startsWith("[")) {
        chapter = line.substring(1, line.length() - 1);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        String[] cells = (line + "\t").split("\t", -1);
        List<JavaCall> calls =
            cells[1].equals("-")
                ? List.of()
                : Stream.of(cells[1].split(" ", -1)).map(JavaCall::parse).toList();
        all.add(new Procedure(chapter, cells[0], calls, cells[2]));
      }
    }
    return all;
  }
}
