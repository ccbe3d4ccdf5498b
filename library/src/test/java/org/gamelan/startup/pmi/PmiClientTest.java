package org.gamelan.startup.pmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PmiClientTest {
  /** A launcher for one rank with no extensions, and with Slurm's limits and blank answers. */
  private static final class PlainLauncher implements LineChannel {
    private final Map<String, String> values = new HashMap<>();
    private String reply = "";

    @Override
    public void send(String line) {
      assertThat(line.length()).isLessThan(1024);
      var request = new PmiMessage(line);
      reply =
          switch (request.field("cmd")) {
            case "init", "barrier_in" -> "cmd=done";
            case "get_my_kvsname" -> "kvsname=" + "n".repeat(256);
            case "get_appnum" -> "appnum=-1";
            case "get_universe_size" -> "size=-1";
            case "put" ->
                values.put(request.field("key"), request.field("value")) == null ? "" : "rc=1";
            case "get" -> "rc=0 value=" + values.get(request.field("key"));
            default -> "rc=1 msg=no";
          };
    }

    @Override
    public String receive() {
      return reply;
    }
  }

  private static PmiClient started() {
    var client = new PmiClient(new PlainLauncher(), 0, 1, false);
    client.init();
    return client;
  }

  @Property(seed = "1")
  void anyCardSurvivesPlainPmi(@ForAll @IntRange(max = 700) int length) {
    var client = started();
    String card = "x".repeat(length);
    assertThat(client.exchange(card)).containsExactly(card);
    assertThat(client.exchange(card + " é=\n")).containsExactly(card + " é=\n");
  }

  @Test
  void unknownNumbersGetSensibleValues() {
    assertThat(started().programIndex()).isZero();
    assertThat(started().universeSize()).isOne();
  }

  @Test
  void refusalShowsRequestAndReply() {
    assertThatThrownBy(started()::finish).hasMessageContainingAll("cmd=finalize", "msg=no");
  }

  @Test
  void processThatWasNotLaunchedHasNoJob() {
    assertThat(LauncherConnection.join()).isEmpty();
  }
}
