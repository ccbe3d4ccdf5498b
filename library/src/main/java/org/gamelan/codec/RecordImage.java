package org.gamelan.codec;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in a Java serialization stream for a record that is not {@link Serializable}. */
final class RecordImage implements Serializable {
  @Serial private static final long serialVersionUID = 1;

  private final Class<?> type;
  private final int fingerprint;

  @SuppressWarnings("serial") // The stream says so if one is not.
  private final @Nullable Object[] components;

  private final transient Object original;

  RecordImage(RecordParts parts, Object value) {
    original = value;
    type = parts.type();
    fingerprint = parts.fingerprint();
    components = parts.split(value);
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    Set<Object> enclosing = ((JavaSerialization.Writer) out).enclosingRecords;
    enclosing.add(original);
    out.defaultWriteObject();
    enclosing.remove(original);
  }

  @Serial
  private Object readResolve() {
    RecordParts parts = RecordParts.of(type);
    if (parts == null || parts.fingerprint() != fingerprint) {
      throw CodecErrors.classDiffers(type);
    }
    return parts.join(components);
  }
}
