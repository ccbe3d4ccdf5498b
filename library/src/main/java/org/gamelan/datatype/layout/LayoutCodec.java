package org.gamelan.datatype.layout;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * A layout as bytes, for a process that must apply another's datatype. Numbers are zigzag varints.
 * Each shape is written once, after its parts, to which it refers by how far back they are.
 */
public final class LayoutCodec {
  private static final int END = 0;
  private static final int RUN = 1;
  private static final int REPEAT = 2;
  private static final int SEQUENCE = 3;

  private final ByteArrayOutputStream out;
  private final IdentityHashMap<Shape, Integer> written = new IdentityHashMap<>();

  private LayoutCodec(ByteArrayOutputStream out) {
    this.out = out;
  }

  public static void write(Layout layout, ByteArrayOutputStream out) {
    var codec = new LayoutCodec(out);
    codec.write(layout.shape());
    codec.put(END, layout.start(), layout.lowerBound(), layout.extent());
  }

  private void write(Shape shape) {
    if (written.containsKey(shape)) {
      return;
    }
    switch (shape) {
      case Run run -> put(RUN, run.basic.code(), run.elements);
      case Repeat repeat -> {
        write(repeat.item);
        put(REPEAT, repeat.count, repeat.stride, back(repeat.item));
      }
      case Sequence sequence -> {
        for (Shape part : sequence.parts) {
          write(part);
        }
        put(SEQUENCE, sequence.parts.length);
        for (int i = 0; i < sequence.parts.length; i++) {
          put(sequence.offsets[i] - sequence.offsets[Math.max(0, i - 1)], back(sequence.parts[i]));
        }
      }
    }
    written.put(shape, written.size());
  }

  private int back(Shape shape) {
    return written.size() - written.getOrDefault(shape, 0);
  }

  private void put(long... numbers) {
    for (long number : numbers) {
      long bits = (number << 1) ^ (number >> 63);
      for (; (bits >>> 7) != 0; bits >>>= 7) {
        out.write((int) bits | 0x80);
      }
      out.write((int) bits);
    }
  }

  /** Reads what {@link #write} wrote. Anything else throws an unchecked exception. */
  public static Layout read(ByteBuffer in) {
    var shapes = new ArrayList<Shape>();
    for (long tag = get(in); tag != END; tag = get(in)) {
      shapes.add(
          switch (Math.toIntExact(tag)) {
            case RUN -> {
              Basic basic = Basic.ofCode(Math.toIntExact(get(in)));
              yield new Run(basic, get(in, 0, Long.MAX_VALUE >> basic.shift()) * basic.size());
            }
            case REPEAT -> Repeat.of(get(in, 2, Long.MAX_VALUE), get(in), part(in, shapes));
            case SEQUENCE -> sequence(in, shapes);
            default -> throw new IllegalArgumentException("tag " + tag);
          });
    }
    return new Layout(shapes.getLast(), get(in), null, null).resized(get(in), get(in));
  }

  private static Shape sequence(ByteBuffer in, List<Shape> shapes) {
    var offsets = new long[(int) get(in, 2, in.remaining())];
    var parts = new Shape[offsets.length];
    for (int i = 0; i < parts.length; i++) {
      offsets[i] = Math.addExact(offsets[Math.max(0, i - 1)], get(in));
      parts[i] = part(in, shapes);
    }
    return Sequence.of(offsets, parts, parts.length);
  }

  private static Shape part(ByteBuffer in, List<Shape> shapes) {
    Shape part = shapes.get(shapes.size() - (int) get(in, 1, shapes.size()));
    if (part.size == 0) {
      throw new IllegalArgumentException("an empty part");
    }
    return part;
  }

  private static long get(ByteBuffer in, long least, long most) {
    long number = get(in);
    if (number < least || number > most) {
      throw new IllegalArgumentException(number + " is not in " + least + ".." + most);
    }
    return number;
  }

  private static long get(ByteBuffer in) {
    long bits = 0;
    byte next = -1;
    for (int shift = 0; next < 0; shift += 7) {
      next = in.get();
      bits |= (next & 0x7FL) << shift;
    }
    return (bits >>> 1) ^ -(bits & 1);
  }
}
