package org.gamelan.system.install;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Ways for a build to use the usual local Maven repository without installing Gamelan into it. */
final class Repositories {
  private static final Path USUAL = Path.of(System.getProperty("maven.repository"));

  private Repositories() {}

  /** A repository of links into the usual one, but for its own org/gamelan. */
  static Path chained(Path folder) throws IOException {
    linkAll(USUAL, folder, "org");
    linkAll(USUAL.resolve("org"), folder.resolve("org"), "gamelan");
    return folder;
  }

  private static void linkAll(Path from, Path to, String except) throws IOException {
    Files.createDirectory(to);
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.filter(path -> !path.endsWith(except)).toList()) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  /** Serves it on loopback as that user's mirror, since the user may not be able to read it. */
  static HttpServer mirrorFor(Newcomer user) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        SimpleFileServer.createFileServer(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
            USUAL.toRealPath(),
            SimpleFileServer.OutputLevel.NONE);
    user.command("mkdir", ".m2").run().succeeded();
    Files.writeString(
        user.home().resolve(".m2/settings.xml"),
        """
        <settings><mirrors><mirror>
          <id>usual</id><mirrorOf>*</mirrorOf><url>http://127.0.0.1:%d</url>
        </mirror></mirrors></settings>
        """
            .formatted(server.getAddress().getPort()));
    server.start();
    return server;
  }
}
