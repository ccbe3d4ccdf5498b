package org.gamelan.system.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's code runs, prints what the manual says, and its links lead somewhere. */
class ManualTest {
  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  static List<Snippet> snippets() throws IOException {
    var all = new ArrayList<Snippet>();
    for (Path page : pages()) {
      List<Snippet> found = Snippet.allOf(page);
      assertThat(Files.readAllLines(page))
          .filteredOn(line -> line.strip().startsWith("```java"))
          .as("the blocks of %s", page)
          .hasSameSizeAs(found);
      all.addAll(found);
    }
    return all;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("snippets")
  void snippetDoesWhatItsPageSays(Snippet snippet, @TempDir Path folder) throws Exception {
    if (snippet.value("from").isPresent()) {
      String file = Files.readString(ROOT.resolve(snippet.value("from").get()));
      assertThat(file).as("%s", snippet).containsIgnoringWhitespaces(snippet.code());
      return;
    }
    Programs.compile(snippet, folder);
    if (snippet.is("compile")) {
      return;
    }
    File workingDirectory = Path.of("").toAbsolutePath().toFile();
    String[] before = workingDirectory.list();
    Result result = Programs.run(snippet, folder);
    assertThat(workingDirectory.list()).as("files after %s", snippet).containsOnly(before);
    assertThat(result.status() != 0)
        .withFailMessage("%s ended with status %d. %s", snippet, result.status(), result.err())
        .isEqualTo(snippet.is("fails"));
    if (snippet.output() != null && snippet.is("fails")) {
      // Any of the ranks may be the first to find the mistake.
      assertThat(withoutRanks(result.err()))
          .as("%s", snippet)
          .containsIgnoringWhitespaces(withoutRanks(snippet.output()));
    } else if (snippet.output() != null) {
      assertThat(result.lines())
          .as("%s", snippet)
          .containsExactlyInAnyOrderElementsOf(snippet.output().lines().toList());
    }
  }

  private static String withoutRanks(String text) {
    return text.replaceAll("rank \\d+", "rank N");
  }

  @Test
  void linksLeadToFilesAndHeadings() throws IOException {
    var broken = new ArrayList<String>();
    for (Path page : pages()) {
      String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "");
      Matcher link = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)").matcher(prose);
      while (link.find()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + " " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }
}
