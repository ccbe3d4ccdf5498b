package org.gamelan.system.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.Strictness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.profile.RecordLayout;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiles of real jobs, whose programs are in {@code src/test/profiled}. */
class ProfileTest {
  private static final Path PROGRAMS = Path.of("src/test/profiled").toAbsolutePath();
  private static final Path UNEVEN = PROGRAMS.resolve("Uneven.java");

  private record Trace(List<TraceEvent> traceEvents) {}

  private record TraceEvent(
      String ph, String name, int pid, int tid, double ts, double dur, Map<String, String> args) {}

  @TempDir private Path folder;

  private Command profile(String launcher, Object... words) {
    return Command.bin(launcher, "--profile", "report.html").with(words).in(folder);
  }

  private Report report() throws IOException {
    return Report.in(folder.resolve("report.html"));
  }

  /** The line of a program that ends in that comment, as a report names it. */
  private static String line(Path program, String comment) throws IOException {
    List<Boolean> marked =
        Files.readAllLines(program).stream().map(line -> line.endsWith("// " + comment)).toList();
    return program.getFileName() + ":" + (marked.indexOf(true) + 1);
  }

  private void assertSlow(int rank, Path program, String call) throws IOException {
    String waits = "in " + call + " at " + line(program, "waits") + ", waiting for rank " + rank;
    String slow = "The line that adds most is " + line(program, "slow") + ",";
    assertThat(report().sentences()).anySatisfy(each -> assertThat(each).contains(waits, slow));
  }

  @Test
  void slowRankAndItsLineAreNamedAndTheTraceHasEveryCall() throws IOException {
    Result result = profile("mpiexec", "--trace", "trace.json", "-n", 3, UNEVEN).run();
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("wrote the profile to report.html. Ranks 0, 1 spend");
    assertSlow(2, UNEVEN, "allreduce");
    assertThat(report().bytesSent(2, 0)).isEqualTo(8000);
    assertThat(report().bytesSent(0, 2)).isZero();

    var gson = new GsonBuilder().setStrictness(Strictness.STRICT).create();
    List<TraceEvent> events =
        gson.fromJson(Files.readString(folder.resolve("trace.json")), Trace.class).traceEvents();
    assertThat(events).filteredOn(event -> event.name.equals("process_name")).hasSize(3);
    List<TraceEvent> calls = events.stream().filter(event -> event.ph.equals("X")).toList();
    assertThat(calls).hasSize(3 * 11 + 2);
    var ends = new HashMap<Integer, Double>();
    for (TraceEvent call : calls) {
      assertThat(call.ts).isGreaterThanOrEqualTo(ends.getOrDefault(call.tid, 0.0));
      ends.put(call.tid, call.ts + call.dur);
    }
    assertThat(calls)
        .filteredOn(call -> call.name.equals("receive"))
        .singleElement()
        .satisfies(call -> assertThat(call.args).containsValues("2", "7", "8000"));
  }

  @ParameterizedTest
  @CsvSource({"mpiexec, UnevenOpenMpi.java, allReduce", "mpjrun, UnevenMpj.java, Allreduce"})
  void dialectsKeepTheirOwnNames(String launcher, String file, String call) throws IOException {
    Path program = PROGRAMS.resolve(file);
    assertThat(profile(launcher, "-np", 2, program).run().status()).isZero();
    assertSlow(1, program, call);
  }

  @Test
  void tenMillionCallsNeedLittleMemoryAndAPageOfLimitedSize() throws IOException {
    Result result = profile("mpiexec", "-n", 2, "-Xmx16m", UNEVEN, "many").run();
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(report().calls()).isEqualTo(10_000_000 + 2 * 12);
    String many = "barrier at " + line(UNEVEN, "many");
    assertThat(report().sentences()).anyMatch(each -> each.contains(many));
    assertThat(Files.size(folder.resolve("report.html"))).isLessThan(8_000_000);
    assertThat(new RecordLayout(2).bytes()).isLessThan(2_500_000);
  }

  @Test
  void exceptionStillLeavesAReport() throws IOException {
    profile("mpiexec", "-n", 2, UNEVEN, "throw").run().failed(1, "wrote the profile");
    assertThat(report().sentences().getFirst()).startsWith("The job failed: rank 1 on ");
    assertSlow(1, UNEVEN, "allreduce");
  }

  /** The other host is this machine, behind a shell that is like a login. */
  private Command onTwoHosts(Command command) throws IOException {
    String script = "#!/bin/sh\ncd / && exec env -i PATH=/usr/bin:/bin \"$2\"\n";
    Path shell = Files.writeString(folder.resolve("shell"), script);
    assertThat(shell.toFile().setExecutable(true)).isTrue();
    return command
        .with("--profile", "report.html", "-H", "localhost,alpha:2", UNEVEN, "hang")
        .env("GAMELAN_REMOTE_SHELL", shell)
        .in(folder);
  }

  @Test
  void killedRankOnAnotherHostKeepsItsRecord() throws IOException {
    try (var job = onTwoHosts(Command.bin("mpiexec")).start()) {
      long pid = Long.parseLong(job.awaitOutput(out -> out.endsWith("\n")).strip());
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
      job.finish().failed(137, "wrote the profile");
    }
    assertThat(report().sentences().getFirst())
        .startsWith("The job failed: rank 2 on alpha ended with status 137")
        .contains("Ranks 0, 1 were in barrier at " + line(UNEVEN, "last") + ".");
    assertThat(report().clockError()).isPositive();
    assertSlow(2, UNEVEN, "allreduce");
  }

  @Test
  void ctrlCStillLeavesTheReportOfAllHosts() throws IOException {
    var inOwnGroup =
        Command.of("setsid", "env", "--default-signal=INT", Command.ROOT.resolve("bin/mpiexec"));
    try (var job = onTwoHosts(inOwnGroup).start()) {
      job.awaitOutput(out -> out.endsWith("\n"));
      Command.of("kill", "-INT", "--", -job.handle().pid()).run().succeeded();
      job.finish().failed(130, "wrote the profile");
    }
    assertThat(report().ranks()).hasSize(3).allMatch(rank -> rank.own() > 0);
    assertSlow(2, UNEVEN, "allreduce");
  }

  @Test
  void programThatNeverStartsMpiHasAReportThatSaysSo() throws IOException {
    assertThat(profile("mpiexec", "-n", 2, "true").run().status()).isZero();
    assertThat(report().sentences()).singleElement().asString().contains("have no record");
  }

  @Test
  void profileThatCannotBeHadIsRefusedBeforeTheJobRuns() throws IOException {
    Path source = Files.writeString(folder.resolve("Mine.java"), "precious");
    Command.mpiexec("--profile", source, "true").run().failed(2, "must end in .html");
    assertThat(source).hasContent("precious");
    Command.mpiexec("--trace", folder.resolve("no/t.json"), "true").run().failed(2, "no folder");
    profile("mpiexec", "-n", 1025, "true").run().failed(2, "at most 1024");
  }

  @Test
  void reportThatCannotBeWrittenFailsTheJob() {
    profile("mpiexec", "-n", 1, "mkdir", "report.html").run().failed(1, "cannot be written");
  }
}
