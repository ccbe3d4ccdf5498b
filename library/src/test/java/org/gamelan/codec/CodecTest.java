package org.gamelan.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.Serial;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ArrayRecordComponent")
class CodecTest {
  record Point(int x, double y, boolean seen) {}

  record Line(Point from, Point to) {}

  record Table(String title, double[][] rows, Point[] marks, Long id) {}

  record Tree(DayOfWeek day, List<Tree> children, Map<String, Point> places) {}

  record Link(int value, Link next) {}

  record Empty() {}

  record Resolved(int value) implements Serializable {
    @Serial
    private Object readResolve() {
      return new Resolved(-value);
    }
  }

  private static Object[] roundTrip(Object... values) {
    var encoder = new Encoder();
    int offset = encoder.add("another parcel");
    int length = encoder.add(values, 0, values.length);
    var decoder = new Parcel(encoder.array(), offset, length).open(Object.class);
    var copies = new Object[decoder.count()];
    decoder.readInto(copies, 0);
    return copies;
  }

  private static Object[] samples() {
    var point = new Point(1, -0.0, true);
    return new Object[] {
      null,
      "plain",
      "",
      "\u00e9\u4e2d\ud800",
      true,
      (byte) -1,
      (short) -2,
      '\uffff',
      3,
      4L,
      5f,
      6.0,
      new boolean[] {true, false},
      new byte[] {1},
      new char[] {'a'},
      new short[] {2},
      new int[0],
      new long[] {4},
      new float[] {5},
      new double[][] {{1}, null, {}, {2, 3}},
      new int[2][3][4],
      new String[] {"a", null},
      new Integer[] {1, null},
      point,
      point,
      new Line(point, null),
      new Point[] {point, point},
      new Point[] {null, point},
      new Empty(),
      new Empty[] {new Empty()},
      new Table("t", new double[2][2], new Point[] {point}, null),
      BigInteger.TEN,
      new Link(1, new Link(2, null)),
      int.class,
      new Object[] {1, point},
      new Tree(DayOfWeek.MONDAY, List.of(new Tree(null, List.of(), Map.of())), Map.of("p", point))
    };
  }

  @Test
  void everyKindOfValueComesBack() {
    Object[] copies = roundTrip(samples());
    for (int i = 0; i < copies.length; i++) {
      Object sample = samples()[i];
      if (sample instanceof Table) {
        assertThat(copies[i]).usingRecursiveComparison().withStrictTypeChecking().isEqualTo(sample);
      } else {
        assertThat(copies[i]).isEqualTo(sample);
        assertThat(sample == null || sample.getClass().isInstance(copies[i])).isTrue();
      }
    }
  }

  @Property(seed = "1")
  void anyTextAndRowsComeBack(
      @ForAll String text, @ForAll List<long[]> rows, @ForAll double number) {
    Object[] values = {text, rows.toArray(long[][]::new), number};
    assertThat(roundTrip(values)).isEqualTo(values);
  }

  @Test
  void stringsArraysAndRecordsOfThemSkipJavaSerialization() {
    for (Object value :
        List.of("a", new double[2][2], new Table("t", null, new Point[1], 1L), List.of())) {
      var encoder = new Encoder();
      encoder.add(value);
      String streamMagic = "\u00ac\u00ed";
      assertThat(new String(encoder.array(), ISO_8859_1).contains(streamMagic))
          .isEqualTo(value instanceof List);
    }
  }

  @Test
  void serializedObjectsOfOneParcelKeepTheirSharingAndHooks() {
    var shared = new ArrayList<>(List.of(1));
    Object[] copies = roundTrip(shared, "between", shared, new Resolved(4));
    assertThat(copies[0]).isEqualTo(shared).isSameAs(copies[2]);
    assertThat(copies[3]).isEqualTo(new Resolved(-4));
  }

  @Test
  void whatCannotBeSentIsExplainedAndAppendsNothing() {
    var encoder = new Encoder();
    Link chain = null;
    for (int i = 0; i < 200_000; i++) {
      chain = new Link(i, chain);
    }
    Link deep = chain;
    assertFails(ErrorClass.TYPE, () -> encoder.add(deep), "too deeply");
    assertFails(ErrorClass.TYPE, () -> encoder.add(List.of(Thread.currentThread())), "Thread");
    var rows = new double[3000][];
    Arrays.fill(rows, new double[100_000]);
    assertFails(ErrorClass.COUNT, () -> encoder.add(rows), "at most");
    assertThat(encoder.size()).isZero();
  }

  @Test
  void aRecordThatHoldsItselfIsRefused() {
    var tree = new Tree(null, new ArrayList<>(), null);
    tree.children().add(tree);
    assertFails(ErrorClass.TYPE, () -> roundTrip(tree), "Tree", "itself");
  }

  @Test
  void aShortenedParcelIsAnError() {
    var encoder = new Encoder();
    int count = samples().length;
    int length = encoder.add(samples(), 0, count);
    int failures = 0;
    for (int cut = 0; cut < length; cut++) {
      try {
        new Parcel(encoder.array(), 0, cut).open(Object.class).readInto(new Object[count], 0);
      } catch (MpiException e) {
        failures++;
      }
    }
    assertThat(failures).isEqualTo(length);
  }

  record Checked(long value, String text, Point place) {
    Checked {
      if (value == 0x7e7e7e7e7e7e7e7eL) {
        throw new IllegalArgumentException("no such value");
      }
    }
  }

  @Test
  void aRecordThatIsOftenSentBehavesAsBefore() {
    var values = new Object[RecordForm.USES_TO_UNROLL];
    Arrays.setAll(
        values,
        i ->
            i % 2 == 0
                ? new Checked(i, "t" + i, new Point(i, -i, true))
                : new Checked(i, null, null));
    var encoder = new Encoder();
    int length = encoder.add(new Checked(0x7e7e7e7e7e7e7e7dL, "", null));
    encoder.array()[new String(encoder.array(), ISO_8859_1).indexOf("}~~~")] = '~';
    var refused = new Parcel(encoder.array(), 0, length);
    for (int round = 0; round < 2; round++) {
      assertFails(ErrorClass.TYPE, () -> refused.single(Checked.class), "no such value");
      assertThat(roundTrip(values)).isEqualTo(values);
    }
    var empties = new Object[RecordForm.USES_TO_UNROLL];
    Arrays.fill(empties, new Empty());
    assertThat(roundTrip(empties)).isEqualTo(empties);
  }

  private static byte[] withEnclosures(Object value) {
    var encoder = new Encoder(new SpareBytes());
    encoder.add(value);
    var cursor = new Cursor();
    cursor.open(encoder.withEnclosures(), false);
    var message = new byte[(int) cursor.size()];
    cursor.pack(MemorySegment.ofArray(message), 0, message.length);
    return message;
  }

  private static Object receive(byte[] message, int step) {
    var arrived = new Arrived<>(Object.class, new SpareBytes());
    var cursor = new Cursor();
    arrived.open(cursor, Encoder.TYPE.layout().uniformSignature(), message.length);
    for (int at = 0; at < message.length; at += step) {
      cursor.unpack(MemorySegment.ofArray(message), at, Math.min(step, message.length - at));
    }
    return arrived.value(new SpareBytes(), new Habit());
  }

  record Mixed(byte[] odd, boolean[] flags, String text, double[][] rows, char[] letters) {}

  @Property(seed = "1", tries = 50)
  void enclosuresComeBackHoweverTheMessageIsCut(
      @ForAll @IntRange(min = 1, max = 3000) int step, @ForAll long seed) {
    var random = new Random(seed);
    var odd = new byte[1020 + random.nextInt(9)];
    random.nextBytes(odd);
    var flags = new boolean[1500];
    flags[random.nextInt(flags.length)] = true;
    double[] row = random.doubles(200).toArray();
    double[][] rows = {row, null, random.doubles(random.nextInt(300)).toArray(), row};
    var sent = new Mixed(odd, flags, "t", rows, "\u4e2d".repeat(513).toCharArray());
    assertThat(receive(withEnclosures(sent), step)).usingRecursiveComparison().isEqualTo(sent);
  }

  @Test
  void aDamagedHeadOfEnclosuresIsAnErrorOrHarmless() {
    double[][] rows = {new double[128], new double[130]};
    byte[] message = withEnclosures(rows);
    int failures = 0;
    for (int at = 0; at < message.length - 258 * Double.BYTES; at++) {
      for (int damage : new int[] {1, 0x7f, 0xff}) {
        byte[] damaged = message.clone();
        damaged[at] ^= (byte) damage;
        try {
          receive(damaged, 64);
        } catch (MpiException e) {
          failures++;
        }
      }
    }
    assertThat(failures).isGreaterThan(100);
  }

  @Test
  void enclosuresCountTowardsTheLimit() {
    var rows = new double[3000][];
    Arrays.fill(rows, new double[100_000]);
    assertFails(ErrorClass.COUNT, () -> new Encoder(new SpareBytes()).add(rows), "at most");
  }

  @Test
  void classesResolveInTheReceiversLoader() throws Exception {
    URL tests = getClass().getProtectionDomain().getCodeSource().getLocation();
    try (var loader = new URLClassLoader(new URL[] {tests}, null)) {
      Class<?> foreign = loader.loadClass(Point.class.getName());
      var encoder = new Encoder();
      int first = encoder.add(new Point(1, 2, true));
      int second = encoder.add(List.of(new Point(1, 2, true)));
      assertThat(new Parcel(encoder.array(), 0, first).single(foreign)).isInstanceOf(foreign);
      Thread.currentThread().setContextClassLoader(loader);
      List<?> list = new Parcel(encoder.array(), first, second).single(List.class);
      assertThat(list.getFirst()).isInstanceOf(foreign);
      Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
      list = new Parcel(encoder.array(), first, second).single(List.class);
      assertThat(list.getFirst()).isInstanceOf(Point.class);
    } finally {
      Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
    }
  }
}
