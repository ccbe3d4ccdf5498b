package org.gamelan.launcher.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;

/**
 * One line between the launcher and an agent. It is text, because srun passes on whole lines only,
 * and marked, because login scripts may print to the same stream.
 *
 * @param subject the rank or the stream that it is about, if any
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public record Message(Kind kind, int subject, int number, byte[] bytes) {
  /** What a message says. */
  public enum Kind {
    /** From the agent, first: its version. */
    HELLO,
    /** To the agent, first: a placement. The answer is how many ranks that puts on the host. */
    COUNT,
    /** To the agent, first: the plan of its ranks. */
    PREPARE,
    /** The answer to either. */
    READY,
    /** The other answer: an exit status and the cause. */
    REFUSED,
    /** To the agent, when all hosts are ready. */
    START,
    /** From the agent: a question. To it: the nanoseconds since time 0 of the job's profile. */
    CLOCK,
    /** From the agent: a line for the user. */
    NOTE,
    /** From the agent: a rank has opened its connection for PMI. */
    CONNECTED,
    /** A line of PMI from or to a rank. */
    PMI,
    /** To the agent: the last line of PMI once more, for another rank. */
    PMI_AGAIN,
    DISCONNECTED,
    /** From the agent: a rank's exit status. */
    EXITED,
    /** From the agent: a failure's rank, status, and deed with its detail on further lines. */
    FAILED,
    /** To the agent: the job is over; with the rank at fault, and the job's status. */
    END,
    /** From the agent, last: all output has gone. The text is advice on the rank at fault. */
    ENDED,
    /** Bytes of a stream; none at its end. */
    DATA,
    /** One piece of a stream has been read, so another may be sent. */
    TAKEN,
    /** A sign of life. */
    PULSE
  }

  private static final String MARK = "~gamelan ";

  public static Message of(Kind kind, int subject, int number) {
    return of(kind, subject, number, "");
  }

  public static Message of(Kind kind, int subject, int number, String text) {
    return new Message(kind, subject, number, text.getBytes(UTF_8));
  }

  /** The message on a line; empty if the line is something else. */
  static Optional<Message> parse(String line) {
    int start = line.indexOf(MARK);
    if (start < 0) {
      return Optional.empty();
    }
    String[] words = line.substring(start + MARK.length()).split(" ", -1);
    try {
      return Optional.of(
          new Message(
              Kind.valueOf(words[0]),
              Integer.parseInt(words[1]),
              Integer.parseInt(words[2]),
              Base64.getDecoder().decode(words[3])));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }

  String line() {
    return MARK
        + kind
        + " "
        + subject
        + " "
        + number
        + " "
        + Base64.getEncoder().encodeToString(bytes)
        + "\n";
  }

  public String text() {
    return new String(bytes, UTF_8);
  }
}
