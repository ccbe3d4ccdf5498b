package org.gamelan.transport.shm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.os.Region;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.Transport;
import org.jspecify.annotations.Nullable;

/** One rank's links to the others of its {@link Host}, each made on first use. */
final class SharedMemoryTransport implements Transport {
  private final Host host;
  private final int rank;
  private final Mailbox mailbox;
  private final ChunkPool chunks;
  private final Map<Integer, Link> links = new HashMap<>();
  private int sendersSeen;

  SharedMemoryTransport(Host host, int rank) {
    this.host = host;
    this.rank = rank;
    this.mailbox = host.mailbox(rank);
    this.chunks = new ChunkPool(host, rank);
  }

  @Override
  public long self() {
    return host.process(rank);
  }

  @Override
  public long host() {
    return host.process(0);
  }

  @Override
  public boolean reaches(long process) {
    return host.rankOf(process) >= 0;
  }

  @Override
  public Link link(long process) {
    return linkTo(host.rankOf(process));
  }

  private Link linkTo(int other) {
    Link link = links.get(other);
    if (link == null) {
      link = new SharedMemoryLink(host, rank, other, chunks);
      links.put(other, link);
    }
    return link;
  }

  @Override
  public @Nullable Link accept() {
    int sender = mailbox.senderVolatile(sendersSeen);
    if (sender < 0) {
      return null;
    }
    sendersSeen++;
    return linkTo(sender);
  }

  @Override
  public Doorbell doorbell() {
    return mailbox.doorbell();
  }

  @Override
  public List<Doorbell> doorbellsOfHost() {
    return host.doorbells();
  }

  @Override
  public Region createHeap(long bytes) {
    return host.createHeap(rank, bytes);
  }

  @Override
  public void close() {
    mailbox.doorbell().setClosed();
  }
}
