package org.gamelan.system.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in headless Chromium, which must be on the path. */
class PageTest {
  private static final String FILE = "<img src=x onerror=alert(1)>\u001b[2J.java";
  private static final String NAME =
      "</script><!--<script>alert(2)</script>@@data@@\"\\\u2028{a|b}";

  /** More calls than a page shows singly, and some at which rank 0 waits. */
  private static final String PROGRAM =
      """
      import module org.gamelan;

      class Hostile {
        public static void main(String[] arguments) throws Exception {
          try (var mpi = Mpi.start()) {
            var world = mpi.world();
            world.setName(arguments[0].replace("?", "\\u2028"));
            for (int i = 0; i < 5; i++) {
              Thread.sleep(world.rank() * 100);
              world.sendReceive(new int[9], 1 - world.rank(), 0, new int[9], 1 - world.rank(), 0);
            }
            for (int i = 0; i < 60_000; i++) {
              mpi.self().barrier();
            }
          }
        }
      }
      """;

  /** Zooms, points at every chart, and leaves what it has seen in the page. */
  private static final String USER =
      """
      <script>
      const seen = [];
      const drawn = (id) => echarts.getInstanceByDom(byId(id));
      const picture = () => {
        drawn("timeline").getZr().flush();
        return byId("timeline").querySelector("canvas").toDataURL();
      };
      const whole = picture();
      drawn("timeline").dispatchAction({ type: "dataZoom", start: 0, end: 40 });
      seen.push("zoomed=" + (picture() !== whole));
      const box = byId("timeline").getBoundingClientRect();
      for (let x = 70; x < box.width - 30; x += 9) {
        byId("timeline").dispatchEvent(new MouseEvent("mousemove", { clientX: box.left + x, clientY: box.top + 20 }));
        seen.push("tip=" + byId("tip").querySelector("b").textContent);
      }
      byId("matrix-unit").value = "messages";
      byId("matrix-unit").dispatchEvent(new Event("change"));
      for (const id of ["by-rank", "caused", "matrix", "sizes"]) {
        drawn(id).dispatchAction({ type: "showTip", seriesIndex: 0, dataIndex: 0 });
      }
      seen.push("scripts=" + document.scripts.length, "images=" + document.images.length);
      document.body.append([...new Set(seen)].join(";"));
      </script>
      """;

  @TempDir private Path folder;

  /** The page as it stands after its scripts, none of which may have written to the console. */
  private String open(Path page) throws IOException {
    var chromium =
        Command.of(
            "chromium",
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--enable-logging=stderr",
            "--window-size=1300,900",
            "--user-data-dir=" + Files.createTempDirectory(folder, "chromium"));
    if (System.getProperty("user.name").equals("root")) {
      chromium.with("--no-sandbox");
    }
    Files.writeString(page, Files.readString(page) + "<script>console.log('heard')</script>");
    Result result = chromium.with("--dump-dom", page.toUri()).run();
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.err().lines().filter(line -> line.contains(":CONSOLE")))
        .singleElement()
        .asString()
        .contains("\"heard\"");
    return result.out().replaceAll("(?s)<script.*?</script>", "");
  }

  @Test
  void pageWorksAndHostileNamesStayText() throws IOException {
    Path source = Files.writeString(folder.resolve(FILE), PROGRAM);
    Command.bin("mpijavac", "-d", folder, source).run().succeeded();
    Path page = folder.resolve("report.html");
    String argument = NAME.replace('\u2028', '?');
    Result job =
        Command.bin("mpiexec", "--profile", page, "-n", 2, "Hostile", argument).in(folder).run();
    assertThat(job.err()).contains("onerror=alert(1)>?[2J.java:").doesNotContain("\u001b");
    assertThat(Files.readString(page)).contains("Apache ECharts\nCopyright");

    String shown = open(Files.writeString(page, Files.readString(page) + USER));
    assertThat(shown)
        .contains("zoomed=true", "scripts=4", "images=0")
        .contains("tip=sendReceive at " + asText(FILE) + ":10")
        .contains(">" + asText(NAME) + "</td>", ">Hostile " + asText(argument) + "</h1>")
        .contains(asText(FILE) + ":10, waiting for rank 1.</strong>")
        .contains("From rank 0 to rank 1", "180 B in 5 messages", "shown by a sample every");
  }

  @Test
  void pageOfAJobWithoutRecordsWorks() throws IOException {
    Path page = folder.resolve("report.html");
    Command.mpiexec("--profile", page, "-n", 3, "false").run().failed(1, "wrote the profile");
    assertThat(open(page)).contains("The job failed: rank", "Ranks 0-2 have no record.");
  }

  private static String asText(String text) {
    return text.replace("<", "&lt;").replace(">", "&gt;");
  }
}
