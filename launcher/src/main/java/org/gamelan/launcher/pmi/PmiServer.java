package org.gamelan.launcher.pmi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.gamelan.startup.pmi.PmiMessage;

/** Serves this host's ranks on a Unix socket, with one thread for each connection. */
public final class PmiServer implements AutoCloseable {
  private final PmiService job;
  private final Set<Integer> awaited = ConcurrentHashMap.newKeySet();
  private final Runnable onFull;
  private final ServerSocketChannel listener;
  private final ConcurrentLinkedQueue<SocketChannel> connections = new ConcurrentLinkedQueue<>();

  /** Starts to listen. {@code onFull} runs when every rank is in and the file is of no more use. */
  public PmiServer(PmiService job, List<Integer> ranks, Path socket, Runnable onFull)
      throws IOException {
    this.job = job;
    this.onFull = onFull;
    awaited.addAll(ranks);
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listener.bind(UnixDomainSocketAddress.of(socket), ranks.size() + 16);
    Thread.ofPlatform().daemon().name("pmi-accept").start(this::accept);
  }

  /** Has another thread load the JDK's socket code, which takes 15 ms, while the job is planned. */
  public static void prepare() {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).close();
              } catch (IOException e) {
                // The real socket reports it.
              }
            });
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel connection = listener.accept();
        connections.add(connection);
        Thread.ofPlatform().daemon().name("pmi").start(() -> serve(connection));
      }
    } catch (IOException closed) {
      // The job is over.
    }
  }

  private void serve(SocketChannel connection) {
    try (var lines = new BufferedReader(Channels.newReader(connection, US_ASCII))) {
      String greeting = lines.readLine();
      int rank = greeting == null ? -1 : new PmiMessage(greeting).number("pmiid");
      if (awaited.remove(rank) && job.claim(rank, line -> send(connection, line))) {
        serveRank(rank, lines, connection);
      } else {
        send(connection, "cmd=initack rc=1 msg=rank_taken");
      }
    } catch (IOException | NumberFormatException e) {
      // A rank that is gone is judged by how it exits, and anything else is not a rank.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void serveRank(int rank, BufferedReader lines, SocketChannel connection)
      throws IOException, InterruptedException {
    try {
      if (awaited.isEmpty()) {
        onFull.run();
      }
      send(connection, "cmd=initack rc=0");
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String reply = job.answer(rank, new PmiMessage(line));
        if (reply != null) {
          send(connection, reply);
        }
      }
    } finally {
      job.disconnected(rank);
    }
  }

  private static void send(SocketChannel connection, String line) {
    try {
      connection.write(ByteBuffer.wrap((line + "\n").getBytes(US_ASCII)));
    } catch (IOException e) {
      // The thread that reads this connection sees its end too.
    }
  }

  /** Closes every connection, which makes any rank that still lives halt. */
  @Override
  public void close() throws IOException {
    listener.close();
    for (SocketChannel connection : connections) {
      connection.close();
    }
  }
}
