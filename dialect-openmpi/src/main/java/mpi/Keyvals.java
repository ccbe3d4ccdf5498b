package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.gamelan.attribute.AttributeKey;
import org.gamelan.attribute.Attributes;
import org.jspecify.annotations.Nullable;

/** The numbered attribute keys of one kind of object. Values are kept as serialized copies. */
final class Keyvals {
  /** Above the predefined keys, and shared so that a key of the wrong kind is noticed. */
  private static final AtomicInteger NEXT = new AtomicInteger(100);

  private final String kind;
  private final Map<Integer, AttributeKey<byte[]>> keys = new ConcurrentHashMap<>();

  Keyvals(String kind) {
    this.kind = kind;
  }

  int create() {
    int key = NEXT.getAndIncrement();
    keys.put(key, AttributeKey.inherited());
    return key;
  }

  /** The number stays known: values that were set with it can still be read and deleted. */
  void free(int key) {
    key(key).close();
  }

  void set(Attributes attributes, int key, @Nullable Object value) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw DialectErrors.notCopyable(e);
    }
    attributes.set(key(key), bytes.toByteArray());
  }

  @Nullable Object get(Attributes attributes, int key) {
    byte[] bytes = attributes.get(key(key)).orElse(null);
    if (bytes == null) {
      return null;
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw DialectErrors.notCopyable(e);
    }
  }

  void delete(Attributes attributes, int key) {
    attributes.delete(key(key));
  }

  private AttributeKey<byte[]> key(int number) {
    AttributeKey<byte[]> key = keys.get(number);
    if (key == null) {
      throw DialectErrors.noSuchKey(number, kind);
    }
    return key;
  }
}
