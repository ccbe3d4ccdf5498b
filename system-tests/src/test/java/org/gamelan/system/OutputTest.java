package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.mpiexec;
import static org.gamelan.system.Command.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Standard input, output and error. */
class OutputTest {
  private static Result inShell(String line) {
    return Command.of("sh", "-c", line, Command.ROOT.resolve("bin/mpiexec")).run();
  }

  @Test
  void linesArriveWholeOnTheirOwnStream() {
    var result =
        shell(3, "for i in $(seq 500); do printf $R; printf $R; echo $R; echo >&2; done").run();
    assertThat(result.status()).isZero();
    assertThat(result.lines()).hasSize(1500).containsOnly("000", "111", "222");
    assertThat(result.err()).isEqualTo("\n".repeat(1500));
  }

  @Test
  void linesLongerThanAnyBufferArriveWhole() {
    var result = shell(3, "head -c 3000000 /dev/zero | tr '\\0' $R; echo").run();
    assertThat(result.succeeded().lines().stream().map(line -> line.chars().distinct().count()))
        .containsExactly(1L, 1L, 1L);
    assertThat(result.out().length()).isEqualTo(9_000_003);
  }

  @Test
  void bytesAreUnchanged() {
    var result = inShell("\"$0\" -n 1 printf '\\377\\r\\n\\0x' | od -An -tx1");
    assertThat(result.succeeded().out().strip()).isEqualTo("ff 0d 0a 00 78");
  }

  @Test
  void promptShowsAndOnlyRankZeroGetsInput() throws IOException {
    try (var job = shell(2, "[ $R = 0 ] && printf 'n? '; read n && echo $R got $n; :").start()) {
      job.awaitOutput("n? "::equals);
      job.type("7\n8\n");
      assertThat(job.finish().succeeded().out()).isEqualTo("n? 0 got 7\n");
    }
  }

  @Test
  void tagsNameRankAndStream() {
    var result = mpiexec("--tag-output", "-n", 2, "sh", "-c", "echo a; echo b >&2").run();
    assertThat(result.lines()).containsExactlyInAnyOrder("[1,0]<stdout>:a", "[1,1]<stdout>:a");
    assertThat(result.err().lines())
        .containsExactlyInAnyOrder("[1,0]<stderr>:b", "[1,1]<stderr>:b");
  }

  @Test
  void mergedStreamsKeepTheirOrder() {
    var result = inShell("\"$0\" -n 1 sh -c 'echo a; echo b >&2; printf c; exit 3' 2>&1");
    assertThat(result.failed(3).out()).startsWith("a\nb\nc\nmpiexec: rank 0 on ");
  }

  @Test
  void slowReaderLosesNothing() {
    var result = inShell("\"$0\" -n 2 seq 12000 | (sleep 2; wc -l)");
    assertThat(result.succeeded().out().strip()).isEqualTo("24000");
  }

  @Test
  void closedPipeEndsTheJobQuietly() {
    assertThat(inShell("\"$0\" -n 2 yes | head -1").succeeded().out()).isEqualTo("y\n");
  }

  @Test
  void fullDiskFailsTheJob() {
    inShell("\"$0\" -n 2 echo lost >/dev/full").failed(1, "output cannot be written");
  }

  @Test
  void eachStreamOfEachRankGoesToItsFileAndTheReportDoesNot(@TempDir Path folder) {
    Path logs = folder.resolve("new/logs");
    Command.mpiexec("-n", 2, "--output-dir", logs, "sh", "-c", "seq 100").run().succeeded();
    String script =
        "R=$OMPI_COMM_WORLD_RANK; printf out$R; echo err$R >&2; sleep 0.$((R*3)); exit $R";
    Result result = Command.mpiexec("-n", 2, "--output-dir", logs, "sh", "-c", script).run();
    assertThat(result.failed(1, "rank 1").out()).isEmpty();
    assertThat(result.err()).doesNotContain("err1");
    assertThat(logs.resolve("rank-1.stdout")).content().isEqualTo("out1");
    assertThat(logs.resolve("rank-0.stderr")).hasContent("err0");
    assertThat(logs.toFile().list()).hasSize(4);
  }

  @Test
  void outputThatCannotBeWrittenFailsTheJob(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    Command.mpiexec("--output-dir", file, "true").run().failed(2, "not a folder");
    Files.createDirectory(folder.resolve("rank-0.stdout"));
    Command.mpiexec("-n", 1, "--output-dir", folder, "echo").run().failed(1, "cannot be written");
  }
}
