package org.gamelan.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.gamelan.error.ErrorClass;
import org.gamelan.transport.tcp.Interfaces.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterfacesTest {
  private static final List<Address> HOST =
      List.of(
          address("lo", "::1", 128),
          address("lo", "127.0.0.1", 8),
          address("docker0", "172.17.0.1", 16),
          address("eth0", "fe80::1", 64),
          address("eth0", "fd00::7", 64),
          address("eth0", "192.0.2.7", 24),
          address("ib0", "10.1.0.7", 16));

  private static Address address(String device, String literal, int prefix) {
    return new Address(device, InetAddress.ofLiteral(literal), prefix);
  }

  private static List<InetAddress> chosen(String setting, boolean loopback) {
    return Interfaces.choose(HOST, setting, loopback).stream().map(Address::address).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                 | false | 10.1.0.7 192.0.2.7 fd00::7 172.17.0.1
          eth0               | false | 192.0.2.7 fd00::7
          'ETH0 , ib0'       | false | 192.0.2.7 fd00::7 10.1.0.7
          ^docker*,^ib0      | false | 192.0.2.7 fd00::7
          192.0.2.0/24       | false | 192.0.2.7
          fd00::/8           | false | fd00::7
          eth0,^0.0.0.0/0    | false | fd00::7
          ''                 | true  | 127.0.0.1
          ib0                | true  | 127.0.0.1
          ::1/128            | true  | ::1
          """)
  void theSettingChoosesAndOrders(String setting, boolean loopback, String expected) {
    assertThat(chosen(setting, loopback))
        .isEqualTo(List.of(expected.split(" ")).stream().map(InetAddress::ofLiteral).toList());
  }

  @Test
  void aSettingThatLeavesNothingListsWhatThereIs() {
    assertFails(
        ErrorClass.OTHER, () -> chosen("eno1", false), "GAMELAN_INTERFACES", "ib0 10.1.0.7/16");
    assertFails(ErrorClass.ARG, () -> chosen("cluster/24", false), "10.1.0.0/16");
  }

  @ParameterizedTest
  @ValueSource(strings = {"80", "0-10", "9-8", "1-65536", "a-b"})
  void aBadRangeOfPortsIsRefused(String setting) {
    assertFails(ErrorClass.ARG, () -> PortRange.parse(setting), "GAMELAN_PORTS", setting);
  }

  @Test
  void aCardSurvivesAsOneWord() {
    List<InetSocketAddress> addresses =
        HOST.stream().map(each -> new InetSocketAddress(each.address(), 5000)).toList();
    String text = new Card(Secret.fresh(), "a,b c", addresses).text();
    assertThat(text).doesNotContainAnyWhitespaces();
    assertThat(Card.parse(text).addresses()).isEqualTo(addresses);
    assertThat(Card.parse(text).text()).isEqualTo(text);
  }
}
