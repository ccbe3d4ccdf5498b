package org.gamelan.transport.tcp;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/**
 * How the two ends of a new connection prove that they hold the listener's {@link Secret}.
 *
 * <pre>
 * listener: challenge
 * caller:   hello = (own challenge, caller, purpose), proof(challenge, hello)
 * listener: verdict, proof(challenge, hello, verdict)
 * </pre>
 *
 * <p>Each step has a fixed length, and nothing in it is looked at before its proof holds.
 */
final class Handshake {
  static final int CHALLENGE_BYTES = 16;

  private static final int BODY_BYTES = CHALLENGE_BYTES + Long.BYTES + 1;

  static final int HELLO_BYTES = BODY_BYTES + Secret.PROOF_BYTES;
  static final int VERDICT_BYTES = 1 + Secret.PROOF_BYTES;

  /** What a connection is for. */
  enum Purpose {
    FRAMES,
    /** It stays silent, so that its end tells the {@link Sentinel} of the listener's. */
    WATCH
  }

  record Hello(long caller, Purpose purpose) {}

  private final Secret secret;
  private final byte[] challenge;
  private byte[] body = {};

  Handshake(Secret secret, byte[] challenge) {
    this.secret = secret;
    this.challenge = challenge.clone();
  }

  ByteBuffer writeHello(Hello hello) {
    body =
        ByteBuffer.allocate(BODY_BYTES)
            .put(Secret.randomBytes(CHALLENGE_BYTES))
            .putLong(hello.caller)
            .put((byte) (hello.purpose == Purpose.WATCH ? 1 : 0))
            .array();
    return ByteBuffer.allocate(HELLO_BYTES).put(body).put(secret.proof(challenge, body)).flip();
  }

  /** Empty if a stranger sent it. */
  Optional<Hello> readHello(byte[] bytes) {
    body = Arrays.copyOf(bytes, BODY_BYTES);
    if (!secret.accepts(Arrays.copyOfRange(bytes, BODY_BYTES, HELLO_BYTES), challenge, body)) {
      return Optional.empty();
    }
    ByteBuffer fields = ByteBuffer.wrap(body).position(CHALLENGE_BYTES);
    return Optional.of(
        new Hello(fields.getLong(), fields.get() == 1 ? Purpose.WATCH : Purpose.FRAMES));
  }

  ByteBuffer writeVerdict(boolean welcome) {
    byte[] verdict = {(byte) (welcome ? 1 : 0)};
    return ByteBuffer.allocate(VERDICT_BYTES)
        .put(verdict)
        .put(secret.proof(challenge, body, verdict))
        .flip();
  }

  /** Whether the caller is welcome now; empty if a stranger sent it. */
  Optional<Boolean> readVerdict(byte[] bytes) {
    byte[] verdict = {bytes[0]};
    return secret.accepts(Arrays.copyOfRange(bytes, 1, VERDICT_BYTES), challenge, body, verdict)
        ? Optional.of(verdict[0] == 1)
        : Optional.empty();
  }
}
