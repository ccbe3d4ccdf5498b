package org.gamelan.launcher.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.gamelan.launcher.Children;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.place.Placement;
import org.gamelan.transport.tcp.TcpNetwork;
import org.jspecify.annotations.Nullable;

/** The launcher's connection to the agent on one other host, from the login to its end. */
public final class RemoteHost {
  /** What a login and a JVM may take, beyond the time allowed for reaching the host. */
  private static final Duration LOGIN = Duration.ofSeconds(8);

  /** How long after one host has failed to wait for others to, so that one report names them. */
  private static final long STRAGGLER_MILLIS = 1000;

  private static final long EXIT_MILLIS = 3000;
  private static final int MOST_KEPT_LINES = 200;

  private final Host host;
  private final RemoteShell shell;
  private final Installation installation;
  private final Duration patience = TcpNetwork.hostTimeout();
  private final Process process;
  private final Link link;
  private final Thread errorReader;
  private final Queue<String> said = new ConcurrentLinkedQueue<>();
  private final CompletableFuture<Integer> answer = new CompletableFuture<>();
  private volatile boolean isTalking;

  /** Starts to log in. */
  public RemoteHost(Host host, RemoteShell shell, Installation installation) {
    this.host = host;
    this.shell = shell;
    this.installation = installation;
    try {
      process = Children.start(shell.command(host, patience));
    } catch (IOException e) {
      throw RemoteErrors.noShell(shell, host);
    }
    link = new Link(process.getInputStream(), process.getOutputStream(), patience);
    errorReader = Thread.ofPlatform().daemon().name("shell-errors").start(this::readErrors);
  }

  /** Asks each host how many ranks a placement puts on it. */
  public static List<Integer> count(
      List<Host> hosts, Placement placement, RemoteShell shell, Installation installation) {
    var request = new Message(Message.Kind.COUNT, 0, 0, Parcel.pack(placement));
    var remotes = new ArrayList<RemoteHost>();
    try {
      for (Host host : hosts) {
        remotes.add(new RemoteHost(host, shell, installation));
        remotes.getLast().ask(request, null);
      }
      return awaitAnswers(remotes);
    } finally {
      closeAll(remotes);
    }
  }

  /** Ends the connections, all at once. */
  public static void closeAll(List<RemoteHost> remotes) {
    remotes.forEach(remote -> remote.link.hangUp());
    remotes.forEach(RemoteHost::close);
  }

  /** The number in each host's answer, or a report on those that have failed. */
  public static List<Integer> awaitAnswers(List<RemoteHost> remotes) {
    if (remotes.isEmpty()) {
      return List.of();
    }
    var unanswered = new AtomicInteger(remotes.size());
    var settled = new CompletableFuture<Boolean>();
    for (RemoteHost remote : remotes) {
      var _ =
          remote.answer.whenComplete(
              (_, failure) -> {
                if (unanswered.decrementAndGet() == 0) {
                  settled.complete(true);
                } else if (failure != null) {
                  var _ = settled.completeOnTimeout(false, STRAGGLER_MILLIS, TimeUnit.MILLISECONDS);
                }
              });
    }
    settled.join();
    List<RemoteHost> failures =
        remotes.stream().filter(remote -> remote.answer.isCompletedExceptionally()).toList();
    if (failures.isEmpty()) {
      return remotes.stream().map(remote -> remote.answer.resultNow()).toList();
    }
    var first = (LaunchException) failures.getFirst().answer.exceptionNow();
    List<String> others = failures.stream().skip(1).map(remote -> remote.host.name()).toList();
    throw others.isEmpty()
        ? first
        : new LaunchException(
            first.status(),
            first.getMessage() + "\nThese hosts failed too: " + String.join(", ", others));
  }

  public Link link() {
    return link;
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  /** Starts the agent and sends it its first message. The listener hears all but the answer. */
  public void ask(Message request, Link.@Nullable Listener listener) {
    link.send(request);
    Thread.ofPlatform().daemon().name("login").start(() -> greet(listener));
    Duration limit = patience.plus(LOGIN);
    CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              if (!isTalking) {
                answer.completeExceptionally(
                    RemoteErrors.late(shell, host, limit, String.join("\n", said)));
              }
            });
  }

  private void greet(Link.@Nullable Listener listener) {
    try {
      process.getOutputStream().write(AgentScript.text(installation, patience).getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      // The shell has ended, and has said why.
    }
    Optional<Message> hello = link.receive(this::keep);
    if (hello.isEmpty()) {
      String lastWords = lastWords();
      int status = process.isAlive() ? 1 : process.exitValue();
      answer.completeExceptionally(
          RemoteErrors.ended(shell, host, installation, status, lastWords));
    } else if (!hello.get().text().equals(Installation.version())) {
      answer.completeExceptionally(RemoteErrors.otherVersion(host, hello.get().text()));
    } else {
      said.clear();
      isTalking = true;
      link.open(new Answer(listener));
    }
  }

  /** Takes the agent's answer, and passes on the rest. */
  private final class Answer implements Link.Listener {
    private final Link.@Nullable Listener rest;

    Answer(Link.@Nullable Listener rest) {
      this.rest = rest;
    }

    @Override
    public void heard(Message message) {
      if (message.kind() == Message.Kind.READY) {
        answer.complete(message.number());
      } else if (message.kind() == Message.Kind.REFUSED) {
        link.hangUp();
        answer.completeExceptionally(
            RemoteErrors.refused(host, message.number(), message.text(), lastWords()));
      } else if (rest != null) {
        rest.heard(message);
      }
    }

    @Override
    public void lost(boolean isSilent) {
      isTalking = !isSilent;
      if (!answer.isDone()) {
        answer.completeExceptionally(RemoteErrors.lost(host, lastWords()));
      } else if (rest != null) {
        rest.lost(isSilent);
      }
    }
  }

  /** Stops waiting for the answer, as after Ctrl-C. */
  public void giveUp() {
    answer.completeExceptionally(RemoteErrors.interrupted(host));
  }

  /** What the shell printed as it ended, to follow a line of a report. */
  public String epitaph() {
    return RemoteErrors.indented(lastWords());
  }

  /** A shared master connection of ssh keeps the stream open, so its end is not waited for long. */
  private String lastWords() {
    try {
      if (process.waitFor(STRAGGLER_MILLIS, TimeUnit.MILLISECONDS)) {
        errorReader.join(STRAGGLER_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return String.join("\n", said);
  }

  private void readErrors() {
    try (var lines = process.errorReader()) {
      lines.lines().forEach(this::keep);
    } catch (IOException | UncheckedIOException closedWithItsProcess) {
      // What came is kept.
    }
  }

  private void keep(String line) {
    if (said.size() < MOST_KEPT_LINES) {
      said.add(line);
    }
  }

  /** An agent ends when its input does. A shell that has none, or has fallen silent, is killed. */
  private void close() {
    try {
      if (isTalking && process.waitFor(EXIT_MILLIS, TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.descendants().forEach(ProcessHandle::destroy);
    process().destroy();
  }
}
