package org.gamelan.reduction;

import static org.gamelan.datatype.Datatype.BOOLEAN;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.DOUBLE_COMPLEX;
import static org.gamelan.datatype.Datatype.FLOAT;
import static org.gamelan.datatype.Datatype.FLOAT_COMPLEX;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.gamelan.datatype.Datatype;

/** The predefined operations, one packed element at a time, in the plainest way. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
final class Model {
  static final List<Op> OPS =
      List.of(
          Op.SUM,
          Op.PROD,
          Op.MIN,
          Op.MAX,
          Op.LAND,
          Op.LOR,
          Op.LXOR,
          Op.BAND,
          Op.BOR,
          Op.BXOR,
          Op.MINLOC,
          Op.MAXLOC,
          Op.REPLACE,
          Op.NO_OP);

  private static final List<Datatype> SIGNED =
      List.of(Datatype.BYTE, Datatype.SHORT, Datatype.INT, Datatype.LONG);
  private static final List<Datatype> UNSIGNED =
      List.of(
          Datatype.UNSIGNED_BYTE,
          Datatype.CHAR,
          Datatype.UNSIGNED_SHORT,
          Datatype.UNSIGNED_INT,
          Datatype.UNSIGNED_LONG);
  private static final List<Datatype> REAL = List.of(FLOAT, DOUBLE);
  private static final List<Datatype> COMPLEX = List.of(FLOAT_COMPLEX, DOUBLE_COMPLEX);
  private static final Map<Datatype, List<Datatype>> PARTS =
      Map.ofEntries(
          parts(FLOAT_COMPLEX, FLOAT, FLOAT),
          parts(DOUBLE_COMPLEX, DOUBLE, DOUBLE),
          parts(Datatype.INT2, Datatype.INT, Datatype.INT),
          parts(Datatype.SHORT_INT, Datatype.SHORT, Datatype.INT),
          parts(Datatype.LONG_INT, Datatype.LONG, Datatype.INT),
          parts(Datatype.FLOAT_INT, FLOAT, Datatype.INT),
          parts(Datatype.DOUBLE_INT, DOUBLE, Datatype.INT),
          parts(Datatype.SHORT2, Datatype.SHORT, Datatype.SHORT),
          parts(Datatype.LONG2, Datatype.LONG, Datatype.LONG),
          parts(Datatype.FLOAT2, FLOAT, FLOAT),
          parts(Datatype.DOUBLE2, DOUBLE, DOUBLE));

  static final List<Datatype> TYPES =
      List.of(SIGNED, UNSIGNED, REAL, PARTS.keySet(), List.of(BOOLEAN, Datatype.PACKED)).stream()
          .flatMap(types -> types.stream())
          .sorted((a, b) -> a.name().compareTo(b.name()))
          .toList();

  private static final double[] SPECIAL = {
    0.0, -0.0, 1, -1, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private Model() {}

  static boolean allows(Op op, Datatype type) {
    boolean integer = SIGNED.contains(type) || UNSIGNED.contains(type);
    return switch (op.toString()) {
      case "SUM", "PROD" -> integer || REAL.contains(type) || COMPLEX.contains(type);
      case "MIN", "MAX" -> integer || REAL.contains(type);
      case "LAND", "LOR", "LXOR" -> integer || type == BOOLEAN;
      case "BAND", "BOR", "BXOR" -> integer;
      case "MINLOC", "MAXLOC" -> PARTS.containsKey(type) && !COMPLEX.contains(type);
      default -> true;
    };
  }

  /** Packed elements, with many ties, zeros and special values among them. */
  static byte[] random(Datatype type, int count, Random random) {
    ByteBuffer data = wrap(new byte[count * (int) type.size()]);
    while (data.hasRemaining()) {
      for (Datatype part : parts(type)) {
        boolean special = random.nextBoolean();
        if (part == BOOLEAN) {
          data.put((byte) random.nextInt(2));
        } else if (REAL.contains(part)) {
          put(
              data,
              part,
              special ? SPECIAL[random.nextInt(SPECIAL.length)] : random.nextGaussian());
        } else {
          put(data, part, BigInteger.valueOf(special ? random.nextInt(-1, 2) : random.nextLong()));
        }
      }
    }
    return data.array();
  }

  static byte[] combine(Op op, Datatype type, byte[] left, byte[] right) {
    if (op == Op.REPLACE || op == Op.NO_OP) {
      return op == Op.REPLACE ? left : right;
    }
    ByteBuffer a = wrap(left);
    ByteBuffer b = wrap(right);
    ByteBuffer out = wrap(new byte[left.length]);
    while (out.hasRemaining()) {
      List<Number> result = apply(op, type, get(a, parts(type)), get(b, parts(type)));
      for (int i = 0; i < result.size(); i++) {
        put(out, parts(type).get(i), result.get(i));
      }
    }
    return out.array();
  }

  /** The numbers in packed data. All NaNs are equal, and the two zeros are not. */
  static List<Number> numbers(Datatype type, byte[] data) {
    var numbers = new ArrayList<Number>();
    for (ByteBuffer bytes = wrap(data); bytes.hasRemaining(); ) {
      numbers.addAll(get(bytes, parts(type)));
    }
    return numbers;
  }

  private static List<Number> apply(Op op, Datatype type, List<Number> x, List<Number> y) {
    if (op == Op.MINLOC || op == Op.MAXLOC) {
      int byValue = preference(x.getFirst(), y.getFirst(), op == Op.MINLOC);
      return (byValue != 0 ? byValue : preference(x.getLast(), y.getLast(), true)) > 0 ? x : y;
    } else if (x.getFirst() instanceof BigInteger a) {
      return List.of(apply(op, a, (BigInteger) y.getFirst()));
    }
    double a = x.getFirst().doubleValue();
    double b = x.getLast().doubleValue();
    double c = y.getFirst().doubleValue();
    double d = y.getLast().doubleValue();
    if (COMPLEX.contains(type)) {
      return op == Op.SUM ? List.of(a + c, b + d) : List.of(a * c - b * d, a * d + b * c);
    }
    return List.of(
        switch (op.toString()) {
          case "SUM" -> a + c;
          case "PROD" -> a * c;
          case "MIN" -> Math.min(a, c);
          default -> Math.max(a, c);
        });
  }

  private static BigInteger apply(Op op, BigInteger a, BigInteger b) {
    int truths = Math.abs(a.signum()) + Math.abs(b.signum());
    return switch (op.toString()) {
      case "SUM" -> a.add(b);
      case "PROD" -> a.multiply(b);
      case "MIN" -> a.min(b);
      case "MAX" -> a.max(b);
      case "LAND" -> BigInteger.valueOf(truths == 2 ? 1 : 0);
      case "LOR" -> BigInteger.valueOf(truths > 0 ? 1 : 0);
      case "LXOR" -> BigInteger.valueOf(truths == 1 ? 1 : 0);
      case "BAND" -> a.and(b);
      case "BOR" -> a.or(b);
      default -> a.xor(b);
    };
  }

  /** Positive if the first number wins, and 0 for a tie. */
  private static int preference(Number x, Number y, boolean least) {
    if (x instanceof BigInteger a) {
      return a.compareTo((BigInteger) y) * (least ? -1 : 1);
    }
    double a = x.doubleValue();
    double b = y.doubleValue();
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Boolean.compare(Double.isNaN(a), Double.isNaN(b));
    }
    return Double.compare(a + 0.0, b + 0.0) * (least ? -1 : 1);
  }

  private static List<Number> get(ByteBuffer data, List<Datatype> parts) {
    return parts.stream().map(part -> get(data, part)).toList();
  }

  private static Number get(ByteBuffer data, Datatype type) {
    if (REAL.contains(type)) {
      return type == FLOAT ? data.getFloat() : data.getDouble();
    }
    var value =
        BigInteger.valueOf(
            switch ((int) type.size()) {
              case 1 -> data.get();
              case 2 -> data.getShort();
              case 4 -> data.getInt();
              default -> data.getLong();
            });
    return SIGNED.contains(type) ? value : value.mod(BigInteger.TWO.pow(8 * (int) type.size()));
  }

  private static void put(ByteBuffer data, Datatype type, Number value) {
    if (type == FLOAT) {
      data.putFloat(value.floatValue());
    } else if (type == DOUBLE) {
      data.putDouble(value.doubleValue());
    } else {
      switch ((int) type.size()) {
        case 1 -> data.put(value.byteValue());
        case 2 -> data.putShort(value.shortValue());
        case 4 -> data.putInt(value.intValue());
        default -> data.putLong(value.longValue());
      }
    }
  }

  private static List<Datatype> parts(Datatype type) {
    return PARTS.getOrDefault(type, List.of(type));
  }

  private static Map.Entry<Datatype, List<Datatype>> parts(Datatype whole, Datatype... parts) {
    return Map.entry(whole, List.of(parts));
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }
}
