package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.system.Command;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * A head and the hosts node1 to node4, on a bridge that leads nowhere else. Each node runs sshd;
 * Slurm starts when a test first asks for it. All tests share one cluster, and get it as a
 * parameter through {@code @ExtendWith(Cluster.Shared.class)}.
 */
final class Cluster implements AutoCloseable {
  /** The four nodes with two slots each, as launchers take them. */
  static final String HOSTS = "node1:2,node2:2,node3:2,node4:2";

  private static final int NODES = 4;

  /** Starts the cluster for the first test that wants it, and ends it after the last. */
  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Cluster.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Cluster.class, _ -> new Cluster());
    }
  }

  private final Path folder;
  private final Node head;
  private final List<Node> nodes = new ArrayList<>();
  private final Programs programs;
  private boolean hasSlurm;

  private Cluster() {
    assertThat(System.getProperty("user.name")).as("the user, for namespaces").isEqualTo("root");
    folder =
        Path.of(Command.of("mktemp", "-d", "/tmp/cluster.XXXXXX").run().succeeded().out().strip());
    Command.of("sh", resource("configure.sh")).in(folder).run().succeeded();
    head = new Node("head", folder);
    head.shell(
        "ip link add net type bridge; ip address add 10.77.0.100/24 dev net; ip link set net up");
    for (int i = 0; i < NODES; i++) {
      addNode();
    }
    programs = new Programs(folder);
  }

  static Path resource(String name) {
    return Path.of("src/test/resources", name).toAbsolutePath();
  }

  /** The working directory of commands, which all hosts see. */
  Path folder() {
    return folder;
  }

  Programs programs() {
    return programs;
  }

  /** Where jobs are started. No rank runs there. */
  Node head() {
    return head;
  }

  /** One of the nodes, from 1. */
  Node node(int number) {
    return nodes.get(number - 1);
  }

  /** One more host with sshd, outside Slurm, which a test may kill. */
  Node addNode() {
    int number = nodes.size() + 1;
    var node = new Node("node" + number, folder);
    nodes.add(node);
    Command.of("nsenter", "--target", head.pid(), "--net", "ip", "link", "add", node.name())
        .with("up", "master", "net", "type", "veth", "peer", "name", "eth0", "netns", node.pid())
        .run()
        .succeeded();
    node.shell("ip address add 10.77.0." + number + "/24 dev eth0; ip link set eth0 up");
    node.shell("/usr/sbin/sshd -E sshd.log");
    return node;
  }

  /** Drops all packets to and from a node, and tells neither side. */
  Node.Fault cut(Node node) {
    head.shell("ip link set " + node.name() + " nomaster");
    return () -> head.shell("ip link set " + node.name() + " master net; ip neigh flush all");
  }

  /** A command on the head, once Slurm's four nodes are up. */
  Command slurm(Object... words) {
    if (!hasSlurm) {
      head.shell(
          "munged --force --key-file=$PWD/munge.key --socket=$PWD/munge.socket --pid-file=/run/munged.pid"
              + " --seed-file=/run/munged.seed --log-file=$PWD/munged.log; slurmctld");
      nodes.subList(0, NODES).forEach(node -> node.shell("slurmd"));
      head.shell(
          "until [ \"$(sinfo -h -t idle -o %D%t)\" = " + NODES + "idle ]; do sleep 0.2; done");
      hasSlurm = true;
    }
    return head.command(words);
  }

  @Override
  public void close() {
    nodes.forEach(Node::close);
    head.close();
    Command.of("rm", "-rf", folder).run().succeeded();
  }
}
