package org.gamelan.launcher.job;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.gamelan.diagnosis.Diagnosis;
import org.gamelan.launcher.place.Host;
import org.gamelan.settings.Setting;
import org.gamelan.startup.JobManager;
import org.gamelan.transport.tcp.TcpNetwork;

/**
 * Why a job ends early.
 *
 * @param status the launcher's exit status, never 0
 * @param rank the rank at fault, or -1 if none is
 * @param deed what happened; empty if the user needs no telling
 * @param detail further lines, if any
 */
record Failure(int status, int rank, String deed, String detail) {
  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          1, "SIGHUP",
          2, "SIGINT",
          4, "SIGILL",
          6, "SIGABRT: a crash",
          8, "SIGFPE",
          9, "SIGKILL: killed by someone, or by the system for want of memory",
          11, "SIGSEGV: a crash",
          13, "SIGPIPE",
          15, "SIGTERM");

  /** The system keeps only the low byte of a status, and a failure must not read as success. */
  Failure {
    status = (status & 0xff) == 0 ? 1 : status & 0xff;
  }

  static Failure exit(int rank, int status) {
    String signal = SIGNALS.get(status - SIGNALLED);
    String deed =
        signal == null
            ? "exited with status " + status
            : "ended with status " + status + " (" + signal + ")";
    return new Failure(status, rank, deed, "");
  }

  static Failure unfinalized(int rank) {
    return new Failure(1, rank, "exited without finalizing MPI", JobManager.FINALIZE_ADVICE);
  }

  static Failure absent(int rank, boolean hadStarted, int waitingRank) {
    String when = hadStarted ? "exited" : "exited without starting MPI";
    return new Failure(
        1,
        rank,
        when + " while rank " + waitingRank + " waits for it",
        "If one rank of a job starts MPI, all must, and as many times.");
  }

  /** The status is that of the {@code timeout} command. */
  static Failure timedOut(long millis, String table) {
    return new Failure(
        124, -1, "the time limit of " + seconds(millis) + " s has passed", table.substring(1));
  }

  /** This failure, and then the deadlock that it led to, unless it tells of that already. */
  Failure followedBy(Failure deadlock) {
    return detail.contains(Diagnosis.DEADLOCK)
        ? this
        : new Failure(status, rank, deed, detail.stripTrailing() + "\n" + deadlock.detail);
  }

  /** This failure as it ends a connected job, which needs no report of its own. */
  Failure asConsequence() {
    return new Failure(status, -1, "", "");
  }

  static Failure unstartable(int rank, IOException cause) {
    return new Failure(126, rank, "could not be started", String.valueOf(cause.getMessage()));
  }

  /** A closed pipe, as after {@code | head}, ends the job silently, like any other command. */
  static Failure unwritable(IOException cause) {
    return "Broken pipe".equals(cause.getMessage())
        ? new Failure(SIGNALLED + 13, -1, "", "")
        : new Failure(1, -1, "the job's output cannot be written: " + cause.getMessage(), "");
  }

  /** The JVM that received the signal chooses the exit status itself. */
  static Failure interrupted() {
    return new Failure(SIGNALLED + 2, -1, "", "");
  }

  static boolean isSignal(int status) {
    return SIGNALS.containsKey(status - SIGNALLED);
  }

  /** Whether a status is what Ctrl-C, a hang-up or a scheduler gives every process of a job. */
  static boolean mayBeInterruption(int status) {
    return status == SIGNALLED + 1 || status == SIGNALLED + 2 || status == SIGNALLED + 15;
  }

  static Failure lostHost(String host, boolean isSilent, String epitaph) {
    String deed =
        isSilent
            ? "host %s has not answered for %s s"
                .formatted(host, seconds(TcpNetwork.hostTimeout().toMillis()))
            : "the connection to host " + host + " has ended";
    String advice =
        isSilent
            ? "It may be down or cut off. If it is only overloaded, raise "
                + Setting.HOST_TIMEOUT.variable()
                + "."
            : "It may have gone down, or its processes may have been killed.";
    return new Failure(1, -1, deed, advice + epitaph);
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
  }

  /** Who did what, as part of a sentence. */
  String summary(List<Host> hostOfRank) {
    String subject = rank < 0 ? "" : "rank " + rank + " on " + hostOfRank.get(rank).title() + " ";
    return deed.isEmpty() ? "it was interrupted" : subject + deed;
  }

  String report(List<Host> hostOfRank) {
    String headline = summary(hostOfRank) + ", so the job was ended.";
    return detail.isBlank() ? headline : headline + "\n" + detail.stripTrailing();
  }
}
