package org.gamelan.launcher;

/** A command cannot do what was asked. The message gives the cause and the way out. */
public final class LaunchException extends RuntimeException {
  /** The status for a command line that makes no sense. */
  public static final int USAGE = 2;

  /** The shell's status for a command that does not exist. */
  public static final int NOT_FOUND = 127;

  private static final long serialVersionUID = 1;

  private final int status;

  /** A refusal that ends the command with the given exit status. */
  public LaunchException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** A refusal of a command line that makes no sense. */
  public static LaunchException usage(String message) {
    return new LaunchException(USAGE, message);
  }

  /** The command's exit status. */
  public int status() {
    return status;
  }
}
