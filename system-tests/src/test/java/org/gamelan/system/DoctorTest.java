package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.gamelan.settings.Setting;
import org.junit.jupiter.api.Test;

class DoctorTest {
  @Test
  void tellsWhatJobWouldUse() {
    Result result =
        Command.bin("gamelan", "doctor")
            .env("GAMELAN_TRANSPORT", "tcp")
            .env("GAMELAN_REMOTE_SHELL", "no-such-shell -v")
            .run();
    assertThat(result.succeeded().out())
        .contains(System.getProperty("java.home"), "on one host: TCP", "GAMELAN_TRANSPORT=tcp")
        .contains("no-such-shell -v, which is not installed")
        .contains(Setting.all().stream().map(Setting::variable).toList());
  }

  @Test
  void findsEverySettingThatWouldStopJob() {
    Command.bin("gamelan", "doctor")
        .env("GAMELAN_HOST_TIMEOUT", "soon")
        .env("GAMELAN_INTERFACES", "nosuch0")
        .env("GAMELAN_PMIX_LIBRARY", "/no/libpmix.so")
        .run()
        .failed(1, "\"soon\"", "nosuch0", "/no/libpmix.so cannot be loaded");
  }
}
