package org.gamelan.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.gamelan.error.ErrorClass;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.Losses;
import org.gamelan.transport.tcp.Handshake.Purpose;
import org.gamelan.transport.wire.WireFrame;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two networks on loopback, which one thread polls in turn. */
class TcpNetworkTest {
  private final Queue<String> losses = new ConcurrentLinkedQueue<>();
  private final End one = new End(0);
  private final End other = new End(1);

  private final class End implements Losses {
    final Doorbell doorbell = new Doorbell(Os.CURRENT.createPrivate(Region.PAGE), 0);
    final TcpNetwork network;
    final String card;
    final Link link;
    final List<Long> words = new ArrayList<>();

    End(long self) {
      network = new TcpNetwork(self, doorbell, this);
      card = network.listen(false);
      link = network.link(1 - self);
    }

    void send(long word) {
      until(() -> link.reserve(0) >= 0);
      Raw.setLong(link.outgoingHeader(), word);
      link.publish(1);
    }

    void poll() {
      network.poll();
      while (link.peek() >= 0) {
        words.add(Raw.getLong(link.incomingHeader()));
        link.consume();
      }
    }

    InetSocketAddress address() {
      return Card.parse(card).addresses().getFirst();
    }

    @Override
    public void processEnded(long process, String explanation) {
      losses.add(explanation);
    }

    @Override
    public void hostLost(long process, String explanation) {
      losses.add(explanation);
    }
  }

  TcpNetworkTest() {
    one.network.introduce(1, other.card);
    other.network.introduce(0, one.card);
  }

  @AfterEach
  void close() {
    one.network.close();
    other.network.close();
  }

  private void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(Thread.currentThread().isInterrupted()).as("out of time").isFalse();
      one.poll();
      other.poll();
      Thread.yield();
    }
  }

  @Test
  void callsThatCrossAndHangUpsLoseAndReorderNothing() {
    var random = new Random(1);
    var expected = new ArrayList<Long>();
    for (long word = 0; word < 400; word++) {
      expected.add(word);
      one.send(word);
      other.send(word);
      if (random.nextInt(8) == 0) {
        one.link.hangUp();
      }
      if (random.nextInt(8) == 0) {
        other.link.hangUp();
      }
    }
    until(() -> one.words.size() == 400 && other.words.size() == 400);
    assertThat(one.words).isEqualTo(expected).isEqualTo(other.words);
    one.link.hangUp();
    until(() -> one.network.connections() + other.network.connections() == 0);
    assertThat(losses).isEmpty();
  }

  @Test
  void memorySentAsItLiesArrivesWholeThroughAFullConnection() {
    var sent = new byte[(12 << 20) + 5];
    new Random(2).nextBytes(sent);
    MemorySegment memory = Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, sent);
    one.send(0);
    until(() -> other.words.size() == 1);
    ByteBuffer arrived = ByteBuffer.allocate(sent.length);
    int refusals = 0;
    for (long gone = 0; arrived.hasRemaining(); ) {
      long now = gone == sent.length ? 0 : one.link.publishFrom(memory.asSlice(gone), 7, 1, 2);
      gone += now;
      refusals += now == 0 && gone < sent.length ? 1 : 0;
      one.network.poll();
      int label = now == 0 ? other.link.peek() : -1;
      if (label >= 0) {
        arrived.put(
            Raw.ALL
                .asSlice(other.link.incomingPayload(), other.link.incomingBytes())
                .asByteBuffer());
        assertThat(Raw.getLong(other.link.incomingHeader())).isEqualTo(7);
        assertThat(label).isEqualTo(arrived.hasRemaining() ? 1 : 2);
        other.link.consume();
      }
    }
    assertThat(arrived.flip()).isEqualTo(ByteBuffer.wrap(sent));
    assertThat(refusals).isPositive();
  }

  @Test
  void junkAndSilenceOnThePortDisturbNothing() throws IOException {
    var strangers = new ArrayList<Socket>();
    var random = new Random(3);
    try {
      for (int i = 0; i < 400; i++) {
        var stranger = new Socket(other.address().getAddress(), other.address().getPort());
        strangers.add(stranger);
        if (i < 100) {
          var junk = new byte[i];
          random.nextBytes(junk);
          stranger.getOutputStream().write(junk);
        }
      }
      one.send(42);
      until(() -> !other.words.isEmpty());
      assertThat(other.words).containsExactly(42L);
      assertThat(other.network.connections()).isOne();
      assertThat(losses).isEmpty();
    } finally {
      strangers.forEach(Sockets::close);
    }
  }

  @Test
  void aCallerWithAnotherSecretIsTurnedAway() throws InterruptedException {
    var forged = new Card(Secret.fresh(), "host", List.of(other.address()));
    assertThat(dialer().call(forged, Purpose.FRAMES, () -> true))
        .isInstanceOf(Dialer.Refused.class);
    assertThat(other.network.connections()).isZero();
  }

  @Test
  void aRecordedHelloDoesNotAnswerAnotherChallenge() {
    Secret secret = Secret.fresh();
    byte[] challenge = Secret.randomBytes(Handshake.CHALLENGE_BYTES);
    var hello = new Handshake.Hello(5, Purpose.WATCH);
    byte[] recorded = new Handshake(secret, challenge).writeHello(hello).array();
    assertThat(new Handshake(secret, challenge).readHello(recorded)).contains(hello);
    challenge[0]++;
    assertThat(new Handshake(secret, challenge).readHello(recorded)).isEmpty();
  }

  @Test
  void aConnectionThatEndsUnannouncedIsALoss() throws Exception {
    connectAsOne().close();
    until(() -> !losses.isEmpty());
    assertThat(losses.peek()).startsWith("rank 0 on host ").contains("without finalizing");
    assertThat(other.link.doorbell().isClosed()).isFalse();
  }

  @Test
  void aFrameOfImpossibleLengthIsRefused() throws Exception {
    try (SocketChannel channel = connectAsOne()) {
      channel.write(ByteBuffer.allocate(WireFrame.PAYLOAD).putInt(0, -64));
      assertFails(ErrorClass.INTERN, () -> until(() -> false), "is not a frame");
    }
  }

  @Test
  void aPeerThatLeavesIsClosedOnlyAfterItsLastFrame() {
    one.send(1);
    one.network.leave();
    until(one.network::hasLeft);
    assertThat(other.words).containsExactly(1L);
    one.network.close();
    until(() -> other.link.doorbell().isClosed());
    assertThat(losses).isEmpty();
  }

  @Test
  void theSentinelHearsOfAFinalizeWithNoConnectionForFrames() {
    other.network.watchOver(new long[] {0, 1}, Map.of());
    one.network.close();
    until(() -> other.link.doorbell().isClosed());
    assertThat(losses).isEmpty();
  }

  @Test
  void aPortThatIsClosedAtTheStartIsReported() {
    one.network.close();
    assertFails(
        ErrorClass.OTHER,
        () -> other.network.watchOver(new long[] {0, 1}, Map.of()),
        "cannot reach rank 0 on host",
        "GAMELAN_PORTS");
  }

  @Test
  void theDoorbellRingsForWhatNobodyPolls() {
    one.send(1);
    until(() -> other.words.size() == 1);
    int rings = other.doorbell.rings();
    one.send(2);
    one.poll();
    other.doorbell.sleep(rings, Duration.ofSeconds(30).toNanos());
    assertThat(other.doorbell.rings()).isGreaterThan(rings);
  }

  private SocketChannel connectAsOne() throws InterruptedException {
    Dialer.Outcome outcome = dialer().call(Card.parse(other.card), Purpose.FRAMES, () -> true);
    return ((Dialer.Connected) outcome).channel();
  }

  private static Dialer dialer() {
    return new Dialer(0, TcpNetwork.hostTimeout());
  }
}
