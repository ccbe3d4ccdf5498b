package org.gamelan.launcher.remote;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Objects that the launcher sends to an agent. Nothing travels this way in the other direction. */
public final class Parcel {
  private record PathText(String text) implements Serializable {}

  private Parcel() {}

  /** The bytes of an object that is made of serializable parts and paths. */
  public static byte[] pack(Serializable object) {
    var bytes = new ByteArrayOutputStream();
    try (var out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            return part instanceof Path path ? new PathText(path.toString()) : part;
          }
        }) {
      out.writeObject(object);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** The inverse of {@link #pack}. */
  public static <T> T unpack(byte[] bytes, Class<T> type) throws IOException {
    try (var in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object part) {
            return part instanceof PathText(String text) ? Path.of(text) : part;
          }
        }) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("the launcher is another build of Gamelan", e);
    }
  }
}
