package org.gamelan.os;

import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/**
 * Links the first calls into the C library on a thread of its own, while a rank does other things.
 */
public final class Prelink extends Thread {
  private Prelink() {
    super("gamelan-prelink");
    setDaemon(true);
  }

  public static void begin() {
    new Prelink().start();
  }

  /** Leaves {@link Os#CURRENT} alone, since the program may yet change its setting. */
  @Override
  public void run() {
    try {
      if (Libc.Platform.SUPPORTED && Setting.OS.value().equals("auto")) {
        Libc.syscall(Libc.Platform.GETPID, 0, 0, 0);
      }
    } catch (MpiException badSetting) {
      // Starting MPI reports it.
    }
  }
}
