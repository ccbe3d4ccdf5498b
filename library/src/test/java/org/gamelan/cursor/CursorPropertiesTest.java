package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.RandomTypes;
import org.gamelan.datatype.TypeMap;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.error.MpiException;
import org.gamelan.pack.External32;
import org.gamelan.pack.Packing;

/** Random types on every kind of memory, against the list of places that the type map gives. */
@PropertyDefaults(tries = 600, shrinking = ShrinkingMode.OFF)
class CursorPropertiesTest {
  private static final List<Basic> PRIMITIVES =
      List.of(
          Basic.BYTE,
          Basic.BOOLEAN,
          Basic.CHAR,
          Basic.SHORT,
          Basic.INT,
          Basic.LONG,
          Basic.FLOAT,
          Basic.DOUBLE);

  private record Inner(short a, byte b) {}

  private record Outer(byte c, long d, Inner inner, int e) {}

  // Shared by all tries, as a rank's cursors are by its messages.
  private final Cursor cursor = new Cursor();
  private final Cursor other = new Cursor();

  @Property(seed = "1")
  void mixedTypesInByteMemory(@ForAll long seed) {
    var random = new Random(seed);
    new Trial(random, RandomTypes.mixed(random), 1, false, _ -> false)
        .run(image -> Memories.bytes(image, random));
  }

  @Property(seed = "2")
  void mixedTypesInTheOtherByteOrder(@ForAll long seed) {
    var random = new Random(seed);
    new Trial(random, RandomTypes.mixed(random), 1, true, _ -> false)
        .run(image -> Memories.byteBuffer(image, Memories.FOREIGN, random));
  }

  @Property(seed = "3", tries = 1500)
  void arraysRowsAndTypedBuffers(@ForAll long seed) {
    var random = new Random(seed);
    Basic element = PRIMITIVES.get(random.nextInt(PRIMITIVES.size()));
    Basic leaf = element != Basic.BOOLEAN && random.nextInt(8) == 0 ? Basic.BYTE : element;
    long unit = random.nextInt(8) == 0 ? 1 : element.size();
    var types = new RandomTypes(random, List.of(RandomTypes.leaf(leaf)), unit);
    var trial = new Trial(random, types, element.size(), false, _ -> false);
    // No float is a NaN, whose bits need not survive a copy.
    trial.mask = element == Basic.BOOLEAN ? 1 : 0xBF;
    trial.run(image -> Memories.elements(image, element, random));
  }

  @Property(seed = "4")
  void arraysOfRecords(@ForAll long seed) {
    var random = new Random(seed);
    var basics = List.of(Basic.BYTE, Basic.LONG, Basic.SHORT, Basic.BYTE, Basic.INT);
    var leaf = RandomTypes.leaf(Datatype.of(Outer.class), basics, 0, 8, 16, 18, 20);
    IntPredicate padding = i -> (i % 24 > 0 && i % 24 < 8) || i % 24 == 19;
    new Trial(random, new RandomTypes(random, List.of(leaf), 24), 24, false, padding)
        .run(CursorPropertiesTest::records);
  }

  private static Memories.Sample records(byte[] image) {
    ByteBuffer from = Memories.wrap(image);
    var records = new Outer[image.length / 24];
    for (int i = 0, at = 0; i < records.length; i++, at += 24) {
      var inner = new Inner(from.getShort(at + 16), from.get(at + 18));
      records[i] = new Outer(from.get(at), from.getLong(at + 8), inner, from.getInt(at + 20));
    }
    return new Memories.Sample(
        records,
        () -> {
          var bytes = new byte[image.length];
          ByteBuffer to = Memories.wrap(bytes);
          for (Outer r : records) {
            to.put(r.c).put(new byte[7]).putLong(r.d).putShort(r.inner.a).put(r.inner.b);
            to.put((byte) 0).putInt(r.e);
          }
          return bytes;
        });
  }

  /** Some items of one random type, in the least memory that holds them. */
  private final class Trial {
    private final Random random;
    private final Datatype type;
    private final long count;
    private final long offset;
    private final int unit;
    private final TypeMap map;
    private final boolean reversed;
    private final IntPredicate padding;
    private final int[] places;
    int mask = 0xFF;

    Trial(Random random, RandomTypes types, int unit, boolean reversed, IntPredicate padding) {
      RandomTypes.Sample sample = types.next();
      while (Math.abs(sample.type().extent()) + sample.type().trueExtent() > 20_000) {
        sample = types.next();
      }
      this.random = random;
      this.unit = unit;
      this.reversed = reversed;
      this.padding = padding;
      type = sample.type();
      boolean many = Math.abs(type.extent()) + type.size() < 100 && random.nextInt(4) == 0;
      count = random.nextInt(many ? 1500 : 5);
      offset = Math.ceilDiv(-sample.map().placed(0, count).trueLowerBound(), unit);
      map = sample.map().placed(offset * unit, count);
      places = map.places(reversed);
    }

    void run(Function<byte[], Memories.Sample> memories) {
      byte[] image = noise((int) Math.ceilDiv(map.trueUpperBound(), unit) * unit);
      for (int i = 0; i < image.length; i++) {
        image[i] = padding.test(i) ? 0 : image[i];
      }
      Memories.Sample sample = memories.apply(image.clone());
      Data data = Data.of(sample.memory(), offset, count, type);
      checkBounds(sample.memory());
      checkPack(data, gather(image, places));
      checkExternal(data, image);
      if (!map.overlaps()) {
        checkUnpack(data, sample, image);
        checkCopy(data, memories, image);
      }
    }

    private void checkBounds(Object memory) {
      for (long wrong = offset - 1; places.length > 0 && wrong <= offset + 1; wrong += 2) {
        long outside = wrong;
        assertThatThrownBy(() -> Data.of(memory, outside, count, type))
            .isInstanceOf(MpiException.class);
      }
    }

    private void checkPack(Data data, byte[] expected) {
      try (var arena = Arena.ofConfined()) {
        MemorySegment packed = arena.allocate(expected.length);
        cursor.open(data, false);
        assertThat(cursor.size()).isEqualTo(expected.length);
        for (int[] fragment : fragments(expected.length)) {
          cursor.seek(fragment[0]);
          cursor.pack(packed.address() + fragment[0], fragment[1]);
        }
        assertThat(packed.toArray(JAVA_BYTE)).isEqualTo(expected);
        MemorySegment contiguous = cursor.contiguous();
        if (contiguous != null) {
          assertThat(contiguous.toArray(JAVA_BYTE)).isEqualTo(expected);
          assertThat(cursor.nativeAddress())
              .isEqualTo(contiguous.isNative() ? contiguous.address() : 0);
        }
        cursor.close();
      }
    }

    private void checkExternal(Data data, byte[] image) {
      boolean bigEndian = reversed == Memories.FOREIGN.equals(ByteOrder.BIG_ENDIAN);
      var external = new byte[places.length];
      assertThat(External32.pack(data, external, 0)).isEqualTo(External32.size(count, type));
      assertThat(external).isEqualTo(gather(image, map.places(!bigEndian)));
      if (!map.overlaps()) {
        Packing.unpack(new byte[places.length], 0, data);
        External32.unpack(external, 0, data);
      }
    }

    /** Receives a message that may be short, and must leave everything else alone. */
    private void checkUnpack(Data data, Memories.Sample sample, byte[] image) {
      long items = random.nextBoolean() ? count : random.nextLong(count + 1);
      byte[] message = noise((int) (items * type.size()));
      try (var arena = Arena.ofConfined()) {
        MemorySegment packed = arena.allocateFrom(JAVA_BYTE, message);
        cursor.open(data, true);
        cursor.refuseOverlap();
        for (int[] fragment : fragments(message.length)) {
          cursor.seek(fragment[0]);
          cursor.unpack(packed.address() + fragment[0], fragment[1]);
        }
        cursor.close();
      }
      for (int i = 0; i < message.length; i++) {
        image[places[i]] = message[i];
      }
      assertThat(sample.image().get()).isEqualTo(image);
    }

    /** Copies to the same places of other memory, through joined data. */
    private void checkCopy(Data data, Function<byte[], Memories.Sample> memories, byte[] image) {
      var expected = new byte[image.length];
      Memories.Sample target = memories.apply(expected.clone());
      long cut = random.nextLong(count + 1);
      cursor.open(
          random.nextBoolean() ? data : Data.join(data.items(0, cut), data.items(cut, count - cut)),
          false);
      other.open(Data.of(target.memory(), offset, count, type), 0, count, true);
      assertThat(other.accepts(cursor.signature(), cursor.size())).isTrue();
      long first = random.nextLong(places.length + 1L);
      Cursor.copy(cursor, other, first);
      Cursor.copy(cursor, other, places.length - first);
      for (int place : places) {
        expected[place] = image[place];
      }
      assertThat(target.image().get()).isEqualTo(expected);
    }

    /** Starts and lengths that cover so many bytes, in order or not. */
    private List<int[]> fragments(int bytes) {
      var fragments = new ArrayList<int[]>();
      int most = 1 << random.nextInt(2, 17);
      for (int at = 0; at < bytes; at += fragments.getLast()[1]) {
        fragments.add(new int[] {at, Math.min(bytes - at, random.nextInt(most))});
      }
      if (random.nextBoolean()) {
        Collections.shuffle(fragments, random);
      }
      return fragments;
    }

    private byte[] noise(int bytes) {
      var noise = new byte[bytes];
      for (int i = 0; i < bytes; i++) {
        noise[i] = (byte) (random.nextInt() & mask);
      }
      return noise;
    }
  }

  private static byte[] gather(byte[] image, int[] places) {
    var packed = new byte[places.length];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = image[places[i]];
    }
    return packed;
  }

  @Property(seed = "5")
  void signaturesDependOnlyOnTheSequenceOfTypes(@ForAll long seed) {
    var random = new Random(seed);
    RandomTypes.Sample sample = RandomTypes.mixed(random).next();
    TypeMap all = sample.map().placed(0, 3);
    var memory = new byte[(int) (all.trueUpperBound() - all.trueLowerBound())];
    cursor.open(Data.of(memory, -all.trueLowerBound(), 3, sample.type()), false);
    Basic[] basics = all.entries().stream().map(TypeMap.Entry::basic).toArray(Basic[]::new);
    openSpelledOut(basics);
    assertThat(other.signature()).isEqualTo(cursor.signature());
    assertThat(other.describeSignature(other.size()))
        .isEqualTo(cursor.describeSignature(cursor.size()));

    Basic[] prefix = Arrays.copyOf(basics, random.nextInt(basics.length + 1));
    openSpelledOut(prefix);
    assertThat(cursor.accepts(other.signature(), other.size())).isTrue();
    if (other.signature() != 0) {
      int changed = random.nextInt(prefix.length);
      prefix[changed] = prefix[changed] == Basic.INT ? Basic.FLOAT : Basic.INT;
      openSpelledOut(prefix);
      long bytes = other.size();
      boolean untyped = cursor.describeSignature(bytes).matches("(\\d+ (UNSIGNED_)?BYTE(, )?)+");
      assertThat(cursor.accepts(other.signature(), bytes)).isEqualTo(untyped);
    }
  }

  private void openSpelledOut(Basic[] basics) {
    var ones = new long[basics.length];
    var places = new long[basics.length];
    Arrays.fill(ones, 1);
    Arrays.setAll(places, i -> 17L * i);
    Datatype[] types = Arrays.stream(basics).map(Datatype::of).toArray(Datatype[]::new);
    other.open(
        new byte[17 * basics.length], 1, Datatype.struct(ones, places, types).commit(), false);
  }
}
