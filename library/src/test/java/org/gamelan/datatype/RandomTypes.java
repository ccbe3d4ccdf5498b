package org.gamelan.datatype;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.gamelan.datatype.layout.Basic;

/** Builds random nested datatypes, each beside its type map. */
public final class RandomTypes {
  /** A datatype and what it should mean. */
  public record Sample(Datatype type, TypeMap map) {}

  private final Random random;
  private final List<Sample> leaves;
  private final long unit;

  /** Types over these leaves, whose displacements in bytes are multiples of the unit. */
  public RandomTypes(Random random, List<Sample> leaves, long unit) {
    this.random = random;
    this.leaves = leaves;
    this.unit = unit;
  }

  public static Sample leaf(Basic basic) {
    return new Sample(Datatype.of(basic), TypeMap.of(basic));
  }

  /** A type that stands for a struct of one element of each basic type, at these offsets. */
  public static Sample leaf(Datatype type, List<Basic> basics, long... offsets) {
    TypeMap map = TypeMap.empty();
    for (int i = 0; i < offsets.length; i++) {
      map.add(TypeMap.of(basics.get(i)), offsets[i], 1);
    }
    return new Sample(type, map);
  }

  /** Types over every basic type but PACKED, at any alignment. */
  public static RandomTypes mixed(Random random) {
    var basics =
        Arrays.stream(Basic.values())
            .filter(basic -> basic != Basic.PACKED && basic != Basic.SERIALIZED);
    return new RandomTypes(random, basics.map(RandomTypes::leaf).toList(), 1);
  }

  /** A committed type. */
  public Sample next() {
    Sample sample = nested(random.nextInt(5));
    sample.type.commit();
    return sample;
  }

  private Sample nested(int depth) {
    if (depth == 0) {
      return leaves.get(random.nextInt(leaves.size()));
    }
    Sample old = nested(depth - 1);
    if (old.map.entries().size() > 150 || Math.abs(old.map.extent()) > 4000) {
      return old;
    }
    return switch (random.nextInt(12)) {
      case 0 -> {
        long count = length();
        yield new Sample(old.type.contiguous(count), old.map.placed(0, count));
      }
      case 1, 2, 3 -> vector(old);
      case 4, 5 -> indexed(old);
      case 6, 7 -> struct(old, depth);
      case 8 -> {
        long lowerBound = random.nextLong(-8, 9) * unit;
        long extent = random.nextBoolean() ? old.map.size() / unit * unit : displacement(old, true);
        yield new Sample(old.type.resized(lowerBound, extent), old.map.resized(lowerBound, extent));
      }
      case 9 -> subarray(old);
      case 10 -> darray(old);
      default -> new Sample(old.type.duplicate(), old.map);
    };
  }

  private long length() {
    return random.nextInt(20) == 0 ? 0 : random.nextLong(1, 4);
  }

  private long displacement(Sample old, boolean inBytes) {
    long extents = random.nextLong(-6, 16);
    return inBytes ? extents * old.map.extent() + random.nextLong(3) * unit : extents;
  }

  private static TypeMap blocks(Sample old, long[] lengths, long[] displacements, boolean inBytes) {
    TypeMap map = TypeMap.empty();
    for (int i = 0; i < lengths.length; i++) {
      map.add(old.map, displacements[i] * (inBytes ? 1 : old.map.extent()), lengths[i]);
    }
    return map;
  }

  private Sample vector(Sample old) {
    boolean inBytes = random.nextBoolean();
    int count = random.nextInt(8);
    long length = length();
    long stride = displacement(old, inBytes);
    long[] lengths = IntStream.range(0, count).mapToLong(_ -> length).toArray();
    long[] places = IntStream.range(0, count).mapToLong(i -> i * stride).toArray();
    return new Sample(
        inBytes ? old.type.hvector(count, length, stride) : old.type.vector(count, length, stride),
        blocks(old, lengths, places, inBytes));
  }

  private Sample indexed(Sample old) {
    boolean inBytes = random.nextBoolean();
    boolean equal = random.nextBoolean();
    long length = length();
    var lengths = new long[random.nextInt(5)];
    var places = new long[lengths.length];
    Arrays.setAll(lengths, _ -> equal ? length : length());
    Arrays.setAll(places, _ -> displacement(old, inBytes));
    Datatype type;
    if (equal) {
      type =
          inBytes ? old.type.hindexedBlock(length, places) : old.type.indexedBlock(length, places);
    } else {
      type = inBytes ? old.type.hindexed(lengths, places) : old.type.indexed(lengths, places);
    }
    return new Sample(type, blocks(old, lengths, places, inBytes));
  }

  private Sample struct(Sample first, int depth) {
    var types = new Datatype[random.nextInt(1, 5)];
    var lengths = new long[types.length];
    var places = new long[types.length];
    TypeMap map = TypeMap.empty();
    for (int i = 0; i < types.length; i++) {
      Sample member = i == 0 ? first : nested(random.nextInt(depth));
      types[i] = member.type;
      lengths[i] = length();
      long next = Math.ceilDiv(map.trueUpperBound(), unit) + random.nextInt(2) * random.nextLong(5);
      places[i] = random.nextInt(5) == 0 ? displacement(member, true) : next * unit;
      map.add(member.map, places[i], lengths[i]);
    }
    return new Sample(Datatype.struct(lengths, places, types), map);
  }

  private Sample subarray(Sample old) {
    long[] sizes = random.longs(random.nextInt(1, 4), 1, 5).toArray();
    long[] starts = Arrays.stream(sizes).map(random::nextLong).toArray();
    var subsizes = new long[sizes.length];
    Arrays.setAll(subsizes, d -> 1 + random.nextLong(sizes[d] - starts[d]));
    ArrayOrder order = random.nextBoolean() ? ArrayOrder.ROW_MAJOR : ArrayOrder.COLUMN_MAJOR;
    Predicate<long[]> inside =
        at ->
            IntStream.range(0, at.length)
                .allMatch(d -> at[d] >= starts[d] && at[d] < starts[d] + subsizes[d]);
    return new Sample(
        old.type.subarray(sizes, subsizes, starts, order), cells(old, sizes, order, inside));
  }

  private Sample darray(Sample old) {
    long[] sizes = random.longs(random.nextInt(1, 3), 1, 10).toArray();
    int[] grid = random.ints(sizes.length, 1, 4).toArray();
    int[] mine = Arrays.stream(grid).map(random::nextInt).toArray();
    var distributions = new Distribution[sizes.length];
    var blocks = new long[sizes.length];
    int processes = 1;
    int rank = 0;
    for (int d = 0; d < sizes.length; d++) {
      long least = Math.ceilDiv(sizes[d], grid[d]);
      int kind = random.nextInt(grid[d] == 1 ? 5 : 4);
      blocks[d] = new long[] {least, least + 1, 1, random.nextLong(1, 4), sizes[d]}[kind];
      distributions[d] =
          switch (kind) {
            case 0 -> Distribution.block();
            case 1 -> Distribution.block(blocks[d]);
            case 2 -> Distribution.cyclic();
            case 3 -> Distribution.cyclic(blocks[d]);
            default -> Distribution.none();
          };
      processes *= grid[d];
      rank = rank * grid[d] + mine[d];
    }
    ArrayOrder order = random.nextBoolean() ? ArrayOrder.ROW_MAJOR : ArrayOrder.COLUMN_MAJOR;
    Predicate<long[]> owned =
        at -> IntStream.range(0, at.length).allMatch(d -> at[d] / blocks[d] % grid[d] == mine[d]);
    return new Sample(
        old.type.darray(processes, rank, sizes, distributions, grid, order),
        cells(old, sizes, order, owned));
  }

  /** The chosen cells of an array, in memory order. */
  private static TypeMap cells(
      Sample old, long[] sizes, ArrayOrder order, Predicate<long[]> chosen) {
    long total = Arrays.stream(sizes).reduce(1, (a, b) -> a * b);
    TypeMap map = TypeMap.empty();
    for (long cell = 0; cell < total; cell++) {
      var at = new long[sizes.length];
      long left = cell;
      for (int i = 0; i < sizes.length; i++) {
        int d = order == ArrayOrder.ROW_MAJOR ? sizes.length - 1 - i : i;
        at[d] = left % sizes[d];
        left /= sizes[d];
      }
      map.add(old.map, cell * old.map.extent(), chosen.test(at) ? 1 : 0);
    }
    return map.resized(0, total * old.map.extent());
  }
}
