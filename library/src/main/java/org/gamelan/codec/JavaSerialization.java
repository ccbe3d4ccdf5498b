package org.gamelan.codec;

import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** The objects that have no {@link Form}. Reading obeys the JVM's serial filter. */
final class JavaSerialization {
  private static final Set<String> RECORD_HOOKS = Set.of("writeReplace", "readResolve");

  private JavaSerialization() {}

  /** Whether a record class has its own way to be serialized. */
  static boolean isCustomized(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && Arrays.stream(type.getDeclaredMethods())
            .map(Method::getName)
            .anyMatch(RECORD_HOOKS::contains);
  }

  static void write(List<Object> values, Output out) {
    try (var writer = new Writer(out)) {
      for (Object value : values) {
        writer.writeObject(value);
      }
    } catch (NotSerializableException e) {
      throw CodecErrors.notSerializable(e);
    } catch (MpiException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw CodecErrors.cannotWrite(e);
    } catch (StackOverflowError e) {
      throw CodecErrors.tooDeep();
    }
  }

  static Reader reader(Input in, Classes classes) {
    try {
      return new Reader(in, classes);
    } catch (IOException e) {
      throw CodecErrors.garbled();
    }
  }

  /** Asks the filter about a record that is built outside a stream, as a stream would. */
  static void checkFilterAllows(Class<?> type) {
    ObjectInputFilter filter =
        ObjectInputFilter.Config.getSerialFilterFactory()
            .apply(null, ObjectInputFilter.Config.getSerialFilter());
    if (filter != null
        && filter.checkInput(new Question(type, -1, 1, 0, 0))
            == ObjectInputFilter.Status.REJECTED) {
      throw CodecErrors.filtered(type.getTypeName(), null);
    }
  }

  private record Question(
      Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
      implements ObjectInputFilter.FilterInfo {}

  static final class Writer extends ObjectOutputStream {
    /** The records whose images are being written. */
    final Set<Object> enclosingRecords = Collections.newSetFromMap(new IdentityHashMap<>(2));

    private Writer(Output out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      if (!enclosingRecords.isEmpty()) {
        refuseCycles(value);
      }
      RecordParts parts = value instanceof Serializable ? null : RecordParts.of(value.getClass());
      return parts == null ? value : new RecordImage(parts, value);
    }

    /**
     * A record is built after its parts, so a container among them would be left with its image.
     */
    private void refuseCycles(Object value) {
      switch (value) {
        case Object[] array -> refuseCycles(Arrays.asList(array));
        case Map<?, ?> map -> List.of(map.keySet(), map.values()).forEach(this::refuseCycles);
        case Collection<?> elements -> {
          for (Object element : elements) {
            if (enclosingRecords.contains(element)) {
              throw CodecErrors.holdsItself(element.getClass());
            }
          }
        }
        default -> {}
      }
    }
  }

  static final class Reader extends ObjectInputStream {
    private final Classes classes;
    private String lastClass = "an object";

    private Reader(Input in, Classes classes) throws IOException {
      super(in);
      this.classes = classes;
    }

    @Nullable Object next() {
      try {
        return readObject();
      } catch (ClassNotFoundException e) {
        throw CodecErrors.noSuchClass(String.valueOf(e.getMessage()));
      } catch (InvalidClassException e) {
        throw String.valueOf(e.getMessage()).startsWith("filter status")
            ? CodecErrors.filtered(lastClass, e)
            : CodecErrors.cannotRead(e);
      } catch (MpiException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        throw CodecErrors.cannotRead(e);
      } catch (StackOverflowError e) {
        throw CodecErrors.tooDeep();
      }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
      String name = description.getName();
      lastClass = name;
      return classes.find(name).orElseThrow(() -> new ClassNotFoundException(name));
    }
  }
}
