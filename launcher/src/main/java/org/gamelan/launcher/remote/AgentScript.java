package org.gamelan.launcher.remote;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.gamelan.launcher.Installation;

/** The shell script that finds Gamelan and a JDK on another host, and starts the agent there. */
final class AgentScript {
  static final int NO_GAMELAN = 96;
  static final int NO_JDK = 97;

  /** A JVM encodes the arguments of the processes that it starts as these say. */
  private static final List<String> LOCALE = List.of("LC_ALL", "LC_CTYPE", "LANG");

  /**
   * A JVM falls back to ASCII if any part of its locale is missing, which is then complained of.
   */
  private static final String KEEP_UTF_8 =
      "[ \"$(locale charmap 2>&1)\" = UTF-8 ] || export LC_ALL=C.UTF-8";

  private AgentScript() {}

  /**
   * The braces make the shell read all of it first. Nothing more is sent until the agent speaks.
   */
  static String text(Installation installation, Duration patience) {
    var locale = new StringJoiner("\n");
    for (String name : LOCALE) {
      String value = System.getenv(name);
      locale.add(value == null ? "unset " + name : "export " + name + "=" + quoted(value));
    }
    if ("UTF-8".equals(System.getProperty("native.encoding"))) {
      locale.add(KEEP_UTF_8);
    }
    return String.format(
        Locale.ROOT,
        """
        {
        %s
        cd %s 2>/dev/null
        root=%s
        if [ ! -r "$root/lib/launcher.jar" ]; then
          root=$(command -v gamelan) && root=$(readlink -f "$root") && root=${root%%/*/*}
          [ -r "$root/lib/launcher.jar" ] || exit %d
        fi
        . "$root/libexec/common.sh"
        try_jdk %s && export JAVA_HOME="$jdk"
        (find_jdk) 2>/dev/null || exit %d
        unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
        GAMELAN_NO_BUILD=1
        launch agent %d
        }
        """,
        locale,
        quoted(System.getProperty("user.dir")),
        quoted(installation.root().toString()),
        NO_GAMELAN,
        quoted(System.getProperty("java.home")),
        NO_JDK,
        patience.toMillis());
  }

  /** Any text as one word of a POSIX shell. */
  static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
