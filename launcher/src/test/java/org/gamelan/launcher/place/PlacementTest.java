package org.gamelan.launcher.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On two sockets of four cores. Processor n + 8 is the second thread of core n. */
class PlacementTest {
  @TempDir static Path root;

  @BeforeAll
  static void describeHost() throws IOException {
    for (int processor = 0; processor < 16; processor++) {
      int core = processor % 8;
      Path folder = Files.createDirectories(root.resolve("cpu" + processor + "/topology"));
      Files.writeString(folder.resolve("thread_siblings_list"), core + "," + (core + 8) + "\n");
      Files.writeString(
          folder.resolve("core_siblings_list"), core < 4 ? "0-3,8-11\n" : "4-7,12-15\n");
    }
  }

  private static Topology host() {
    return new Topology(root, IntStream.range(0, 16).boxed().toList());
  }

  private static String bound(Placement placement, Topology host, int ranks) {
    return placement.processors(host, ranks).toString().replace(" ", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "; core; ; 3; [[0,8],[1,9],[2,10]]",
        "; hwthread; ; 2; [[0],[1]]",
        "; socket; ; 3; [[0,1,2,3,8,9,10,11],[4,5,6,7,12,13,14,15],[0,1,2,3,8,9,10,11]]",
        "socket; core; ; 3; [[0,8],[4,12],[1,9]]",
        "package; core; core; 3; [[0,8],[1,9],[4,12]]",
        "ppr:2:node:PE=2; ; ; 2; [[0,1,8,9],[2,3,10,11]]",
        "ppr:2:socket; core; ; 4; [[0,8],[1,9],[4,12],[5,13]]",
        "ppr:2:socket; core; socket; 4; [[0,8],[4,12],[1,9],[5,13]]",
        "core:PE=2; core; ; 2; [[0,1,8,9],[2,3,10,11]]",
        "slot:pe=3:HWTCPUS; ; ; 2; [[0,1,2],[3,4,5]]",
        "; core:2; ; 2; [[0,1,8,9],[2,3,10,11]]",
        "node:PE=6:OVERSUBSCRIBE; ; ; 2; [[0,1,2,3,4,5,8,9,10,11,12,13],[0,1,2,3,6,7,8,9,10,11,14,15]]"
      })
  void ranksAreBoundAsAsked(
      String mapBy, String bindTo, String rankBy, int ranks, String expected) {
    var placement = new Placement();
    Optional.ofNullable(mapBy).ifPresent(placement::mapBy);
    Optional.ofNullable(bindTo).ifPresent(placement::bindTo);
    Optional.ofNullable(rankBy).ifPresent(placement::rankBy);
    assertThat(placement.binds()).isTrue();
    assertThat(bound(placement, host(), ranks)).isEqualTo(expected);
  }

  @Test
  void ranksKeepToTheAllowedProcessorsAndMayOutnumberThem() {
    var placement = new Placement();
    placement.bindTo("core");
    assertThat(bound(placement, host().limitedTo("2-3,10"), 3)).isEqualTo("[[2,10],[3],[2,10]]");
    assertThatThrownBy(() -> host().limitedTo("15-16")).hasMessageContaining("may use only");
  }

  @Test
  void mappingAloneBindsNothing() {
    var placement = new Placement();
    placement.mapBy("ppr:3:socket");
    assertThat(placement.ranks(host())).isEqualTo(6);
    assertThat(placement.binds()).isFalse();
    placement.mapBy("slot:PE=2");
    placement.bindTo("none");
    assertThat(placement.binds()).isFalse();
  }
}
