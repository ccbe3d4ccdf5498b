package org.gamelan.system.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Holds the library to the standard's list of procedures, and the manual to the library. */
class CNamesTest {
  private static final int PROCEDURES = 460;

  private static final String INTRODUCTION =
      """
      # From C names to Java

      <!-- Generated from system-tests/src/test/resources/c-names.tsv by CNamesTest -Dpages=write. -->

      These are the 460 procedures of MPI 5.0 that have a meaning in Java. Left out are the deprecated ones, the queries of the C ABI, Fortran's kinds, and the conversions of handles. Counts are `long`, so the `_c` and `_x` forms need no methods of their own.

      A parameter of type `Object` is a [buffer](datatypes.md). Most calls also have shorter forms. The tests check that each method here exists, and that they have run it.
      """;

  @Test
  void everyProcedureHasAPublicMethod() throws IOException {
    List<Procedure> all = Procedure.all();
    assertThat(all).map(Procedure::name).doesNotHaveDuplicates().hasSize(PROCEDURES);
    assertThat(all).filteredOn(each -> each.calls().isEmpty()).map(Procedure::name).isEmpty();
  }

  @Test
  void theManualsPageComesFromTheMap() throws IOException {
    var text = new StringBuilder(INTRODUCTION);
    String chapter = "";
    for (Procedure procedure : Procedure.all()) {
      if (!procedure.chapter().equals(chapter)) {
        chapter = procedure.chapter();
        text.append("\n## %s\n\n| C | Java | Note |\n|---|---|---|\n".formatted(chapter));
      }
      String calls =
          procedure.calls().stream()
              .map(call -> "`" + call + "`")
              .collect(Collectors.joining(", "));
      text.append(
          "| `%s` | %s | %s |\n"
              .formatted(
                  procedure.name(), calls.isEmpty() ? "Not implemented" : calls, procedure.note()));
    }
    Path page = Path.of("../docs/c-names.md");
    if ("write".equals(System.getProperty("pages"))) {
      Files.writeString(page, text);
    }
    assertThat(Files.readString(page))
        .withFailMessage("%s is out of date. Run this test with -Dpages=write.", page)
        .isEqualTo(text.toString());
  }

  /** The build sets the property when it has run all of the library's tests under JaCoCo. */
  @Test
  @EnabledIfSystemProperty(named = "coverage.folder", matches = ".+")
  void theTestsHaveRunEachOfThoseMethods() throws IOException {
    Path folder =
        Path.of("").toAbsolutePath().relativize(Path.of(System.getProperty("coverage.folder")));
    var coverage =
        new Coverage(folder.resolve("jacoco.exec").toString(), "library", "dialect-openmpi");
    var notRun = new TreeSet<String>();
    for (Procedure procedure : Procedure.all()) {
      for (JavaCall call : procedure.calls()) {
        if (!call.methods().stream().allMatch(coverage::hasRun)) {
          notRun.add(call.toString());
        }
      }
    }
    assertThat(notRun).as("calls that no unit test has made").isEmpty();
  }
}
