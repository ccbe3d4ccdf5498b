package org.gamelan.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.gamelan.system.Command;
import org.gamelan.system.Running;

/** A test host: a name, a network, processes and mounts of its own, and this machine's files. */
final class Node implements AutoCloseable {
  /** Something that has been done to a host, and that closing undoes. */
  interface Fault extends AutoCloseable {
    @Override
    void close();
  }

  private final String name;
  private final Path folder;
  private final Running keeper;
  private final ProcessHandle init;

  /** Starts a host that has loopback alone. */
  Node(String name, Path folder) {
    this.name = name;
    this.folder = folder;
    keeper =
        Command.of(
                "unshare",
                "--net",
                "--uts",
                "--ipc",
                "--pid",
                "--fork",
                "--kill-child",
                "--mount-proc")
            .with("bash", Cluster.resource("host.sh"), folder, name)
            .start();
    keeper.awaitOutput("ready\n"::equals);
    init = keeper.handle().children().findFirst().orElseThrow();
  }

  String name() {
    return name;
  }

  /** The id, on this machine, of the host's first process. */
  long pid() {
    return init.pid();
  }

  /** A command on this host, in the cluster's folder, with Gamelan's commands on its path. */
  Command command(Object... words) {
    return commandIn(folder, words);
  }

  Command commandIn(Path directory, Object... words) {
    return Command.of("nsenter", "--target", pid(), "--net", "--uts", "--ipc", "--pid", "--mount")
        .with("env", "--chdir", directory)
        .with(words)
        .env("PATH", Command.ROOT.resolve("bin") + ":" + System.getenv("PATH") + ":/usr/sbin")
        .env("LC_ALL", "C.UTF-8")
        .limit(Duration.ofSeconds(55));
  }

  /** Runs a line of shell that must succeed. */
  void shell(String line) {
    command("sh", "-ec", line).run().failed(0);
  }

  /** The host's live processes that run that program. */
  List<ProcessHandle> processes(String program) {
    return init.descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/" + program))
        .toList();
  }

  /** Makes a folder look empty on this host. */
  Fault hide(Path hidden) {
    command("mount", "-t", "tmpfs", "none", hidden).run().succeeded();
    return () -> command("umount", hidden).run().succeeded();
  }

  /** Kills every process of the host at once. */
  @Override
  public void close() {
    init.destroyForcibly();
    keeper.handle().onExit().join();
    keeper.close();
  }
}
