package org.gamelan.launcher.remote;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Which of the launcher's variables go to ranks on other hosts. */
public final class Forwarding {
  /**
   * These describe the host, the login or the batch step, and each host has its own. Ranks inherit
   * LC_ALL from the agent, whose script has fitted it to the host.
   */
  private static final Pattern LOCAL =
      Pattern.compile(
          "HOME|USER|LOGNAME|SHELL|MAIL|HOST|HOSTNAME|PWD|OLDPWD|SHLVL|_|TMPDIR|JAVA_HOME|DISPLAY"
              + "|LC_ALL|XAUTHORITY|KRB5CCNAME|GPU_DEVICE_ORDINAL|ZE_AFFINITY_MASK|.*_VISIBLE_DEVICES"
              + "|(SSH|XDG|DBUS|SLURM|SLURMD|PMI|PMIX)_.*");

  private Forwarding() {}

  public static Map<String, String> of(Map<String, String> environment) {
    var forwarded = new HashMap<>(environment);
    forwarded.keySet().removeIf(LOCAL.asMatchPredicate());
    return forwarded;
  }
}
