package org.gamelan.transport.tcp;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The key to one listener. It never crosses a connection: only proofs made with it do. */
final class Secret {
  static final int PROOF_BYTES = 32;

  private static final int BYTES = 16;
  private static final String ALGORITHM = "HmacSHA256";
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] key;

  private Secret(byte[] key) {
    this.key = key;
  }

  static Secret fresh() {
    return new Secret(randomBytes(BYTES));
  }

  static Secret parse(String text) {
    byte[] key = HexFormat.of().parseHex(text);
    if (key.length != BYTES) {
      throw new IllegalArgumentException("not a secret");
    }
    return new Secret(key);
  }

  static byte[] randomBytes(int count) {
    var bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  String text() {
    return HexFormat.of().formatHex(key);
  }

  /** What only a holder of this secret can say about those parts. */
  byte[] proof(byte[]... parts) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      for (byte[] part : parts) {
        mac.update(part);
      }
      return mac.doFinal();
    } catch (GeneralSecurityException everyJdkHasIt) {
      throw new IllegalStateException(everyJdkHasIt);
    }
  }

  boolean accepts(byte[] proof, byte[]... parts) {
    return MessageDigest.isEqual(proof, proof(parts));
  }
}
