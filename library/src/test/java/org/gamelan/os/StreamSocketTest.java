package org.gamelan.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ParameterizedClass
@ValueSource(booleans = {true, false})
class StreamSocketTest {
  @Parameter boolean onLinux;
  @TempDir Path folder;

  private StreamSocket socket;
  private SocketChannel peer;

  private StreamSocket connect(Path path) throws IOException {
    return onLinux
        ? new LinuxSocket(path.toString())
        : new PortableSocket(UnixDomainSocketAddress.of(path));
  }

  @BeforeEach
  void meet() throws IOException {
    assumeTrue(!onLinux || Libc.Platform.SUPPORTED);
    try (var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      listener.bind(UnixDomainSocketAddress.of(folder.resolve("s")));
      socket = connect(folder.resolve("s"));
      peer = listener.accept();
    }
  }

  @AfterEach
  void hangUp() throws IOException {
    if (peer != null) {
      peer.close();
    }
  }

  @Test
  void whatWasSentBeforeTheEndIsReadFirst() throws IOException {
    var chunk = new byte[2];
    socket.awaitInput(1);
    assertThat(socket.read(chunk)).isZero();
    peer.write(ByteBuffer.wrap(new byte[] {1, 2, 3}));
    peer.close();
    socket.awaitInput(60_000);
    assertThat(socket.read(chunk)).isEqualTo(2);
    assertThat(socket.read(chunk)).isEqualTo(1);
    assertThat(chunk).containsExactly(3, 2);
    assertThat(socket.read(chunk)).isEqualTo(-1);
    assertThatIOException().isThrownBy(() -> socket.write(chunk, 0));
  }

  @Test
  void aFullSocketTakesNothingAndLosesNothing() throws IOException {
    var bytes = new byte[4 << 20];
    new Random(1).nextBytes(bytes);
    int sent = 0;
    for (int count; (count = socket.write(bytes, sent)) > 0; ) {
      sent += count;
    }
    assertThat(sent).isBetween(1, bytes.length - 1);
    assertThat(Channels.newInputStream(peer).readNBytes(sent))
        .isEqualTo(Arrays.copyOf(bytes, sent));
    assertThat(socket.write(bytes, sent)).isPositive();
  }

  @Test
  void anInterruptIsKeptAndClosesNothing() throws IOException {
    Thread.currentThread().interrupt();
    socket.awaitInput(1);
    assertThat(socket.read(new byte[1])).isZero();
    assertThat(socket.write(new byte[1], 0)).isEqualTo(1);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aPathWithNoListenerIsRefused() {
    assertThatIOException().isThrownBy(() -> connect(folder.resolve("s")));
    assertThatIOException().isThrownBy(() -> connect(folder.resolve("s".repeat(200))));
  }
}
