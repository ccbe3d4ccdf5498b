package org.gamelan.launcher.place;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.gamelan.launcher.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsTest {
  private static final int CORES = 6;

  private static int slots(String text) {
    Slots slots = read(text);
    assertThat(slots.hosts()).containsExactly(Host.LOCAL);
    return slots.openHosts().isEmpty()
        ? slots.total()
        : slots.with(Map.of(Host.LOCAL, CORES)).total();
  }

  private static Slots read(String text) {
    return Hosts.ofText(text.replace('|', '\n'), "hosts");
  }

  @Test
  void otherHostsKeepTheirOrderLoginAndFirstSpelling() {
    var login = new Host("b.lab", "Ann", 2222);
    assertThat(read("Node1|Ann@b.lab:2 port=2222|NODE1|[2001:db8::7]:3|c user=bo").shares())
        .containsExactly(
            new Slots.Share(Host.named("Node1"), 1),
            new Slots.Share(login, 2),
            new Slots.Share(Host.named("Node1"), 1),
            new Slots.Share(Host.named("2001:db8::7"), 3),
            new Slots.Share(new Host("c", "bo", 0), 0));
  }

  @Test
  void eachPortAndUserIsHostOfItsOwn() {
    String file = "gate port=1|gate port=2|GATE port=1|ann@gate|bo@gate|localhost port=3|localhost";
    assertThat(read(file).hosts())
        .containsExactly(
            new Host("gate", "", 1),
            new Host("gate", "", 2),
            new Host("gate", "ann", 0),
            new Host("gate", "bo", 0),
            new Host("localhost", "", 3),
            Host.LOCAL);
  }

  @Test
  void ranksAreSpreadEvenlyOverHostsWithoutNumbers() {
    assertThat(read("a|b|c").hostOfRank(7, Slots.Order.FILL))
        .extracting(Host::name)
        .containsExactly("a", "a", "a", "b", "b", "c", "c");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost, 6",
    "localhost|localhost|LocalHost, 3",
    "localhost:4, 4",
    "localhost slots=4, 4",
    "localhost\tSLOTS = 4 max_slots=8, 4",
    "localhost max-slots=3, 3",
    "'# the lab||  localhost:2 # mine| |127.0.0.1 slots=3|', 5",
    "me@localhost:2 ifhn=localhost binding=core, 2",
    "::1|[::1]:2|127.0.1.1|localhost., 5"
  })
  void slotsAreCountedInEveryForm(String text, int expected) {
    assertThat(slots(text)).isEqualTo(expected);
  }

  @Test
  void filesFromWindowsAreRead(@TempDir Path folder) throws IOException {
    for (var encoding : List.of(UTF_8, UTF_16LE)) {
      Path file = folder.resolve("machines");
      Files.writeString(file, "\uFEFFLOCALHOST:2\r\n\r\nlocalhost slots=3\r\n", encoding);
      assertThat(Hosts.ofFile(file).total()).isEqualTo(5);
    }
  }

  @Test
  void eachMentionInListIsOneSlot() {
    assertThat(Hosts.ofList("localhost").total()).isOne();
    assertThat(Hosts.ofList("localhost, localhost:3,").total()).isEqualTo(4);
  }

  @Test
  void thisMachineIsKnownByItsName() {
    assertThat(slots(Platform.hostName().toUpperCase(Locale.ROOT) + ":2")).isEqualTo(2);
    assertThat(ThisMachine.isSameHost("node1", "Node1.lab.example")).isTrue();
    assertThat(ThisMachine.isSameHost("node1.lab.example", "node1")).isTrue();
    assertThat(ThisMachine.isSameHost("node1", "node10")).isFalse();
    assertThat(ThisMachine.isSameHost("node1.a.example", "node1.b.example")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "localhost||-far; line 3 of hosts has \"-far\"",
        "-me@far; has \"-me@far\"",
        "far user=$(id); has \"user=$(id)\"",
        "far port=65536; has \"port=65536\"",
        "|# nothing; hosts names no host",
        "localhost:0; gives \"0\" slots",
        "localhost slots=four; gives \"four\" slots",
        "localhost:99999999999; from 1 to 999999",
        "localhost slost=4; line 1 of hosts has \"slost=4\"",
        "localhost 4; NAME slots=4",
        "node[1-4]; has \"node[1-4]\""
      })
  void badLinesAreRefused(String text, String message) {
    assertThatThrownBy(() -> slots(text)).hasMessageContaining(message);
  }
}
