package org.gamelan.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gamelan.messaging.Ranks.PROC_NULL;
import static org.gamelan.messaging.Ranks.UNDEFINED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.gamelan.group.Group.Range;
import org.junit.jupiter.api.Test;

final class GroupTest {
  private static final long SELF = 2;
  private static final Group TEN = Group.of(LongStream.range(0, 10).toArray(), SELF);

  @Provide
  Arbitrary<List<Long>> members() {
    return Arbitraries.longs()
        .between(0, 7)
        .map(n -> ((n / 4) << 32) | (n % 4))
        .list()
        .uniqueElements();
  }

  @Property(seed = "1")
  void setOperationsAgreeWithLists(
      @ForAll("members") List<Long> a, @ForAll("members") List<Long> b) {
    assertHolds(group(a).union(group(b)), Stream.concat(a.stream(), b.stream()).distinct());
    assertHolds(group(a).intersection(group(b)), a.stream().filter(b::contains));
    assertHolds(group(a).difference(group(b)), a.stream().filter(p -> !b.contains(p)));
    assertHolds(Group.EMPTY.union(group(a)), a.stream());
    assertThat(group(a).translate(IntStream.range(0, a.size()).toArray(), group(b)))
        .containsExactly(a.stream().mapToInt(p -> rankIn(b, p)).toArray());
    Similarity ifReordered =
        Set.copyOf(a).equals(Set.copyOf(b)) ? Similarity.SIMILAR : Similarity.UNEQUAL;
    assertThat(group(a).compare(group(b)))
        .isEqualTo(a.equals(b) ? Similarity.IDENTICAL : ifReordered);
  }

  @Property(seed = "1")
  void subsetsAgreeWithLists(@ForAll("members") List<Long> all, @ForAll long seed) {
    var random = new Random(seed);
    var shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    List<Long> some = shuffled.subList(0, random.nextInt(all.size() + 1));
    int[] ranks = some.stream().mapToInt(all::indexOf).toArray();
    assertHolds(group(all).include(ranks), some.stream());
    assertHolds(group(all).exclude(ranks), all.stream().filter(p -> !some.contains(p)));
  }

  @Test
  void rangesRunBothWaysAndMayStopShort() {
    Range[] ranges = {new Range(9, 4, -2), new Range(0, 3, 2), new Range(8, 10, 3)};
    assertThat(TEN.includeRanges(ranges).processes()).containsExactly(9, 7, 5, 0, 2, 8);
    assertThat(TEN.excludeRanges(ranges).processes()).containsExactly(1, 3, 4, 6);
    assertThat(TEN.includeRanges(new Range(9, 0, -1)).compare(TEN)).isEqualTo(Similarity.SIMILAR);
  }

  @Test
  void theNullProcessTranslatesToItself() {
    assertThat(TEN.translate(new int[] {PROC_NULL, 3}, Group.EMPTY))
        .containsExactly(PROC_NULL, UNDEFINED);
  }

  @Test
  void badRanksAreNamed() {
    assertThatThrownBy(() -> TEN.include(1, 10)).hasMessageContainingAll("rank 10", "0 to 9");
    assertThatThrownBy(() -> TEN.exclude(4, 4)).hasMessageContaining("rank 4 is listed twice");
    assertThatThrownBy(() -> TEN.translate(new int[] {-1}, TEN)).hasMessageContaining("rank -1");
    assertThatThrownBy(() -> TEN.includeRanges(new Range(0, Integer.MAX_VALUE, 1)))
        .hasMessageContaining("rank 10");
    assertThatThrownBy(() -> TEN.includeRanges(new Range(0, 9, 1), new Range(3, 9, 1)))
        .hasMessageContaining("rank 3 is listed twice");
    assertThatThrownBy(() -> new Range(0, 5, 0)).hasMessageContaining("stride of 0");
    assertThatThrownBy(() -> new Range(5, 0, 1)).hasMessageContaining("negative stride");
  }

  private static Group group(List<Long> members) {
    return Group.of(members.stream().mapToLong(p -> p).toArray(), SELF);
  }

  private static int rankIn(List<Long> members, long process) {
    return members.contains(process) ? members.indexOf(process) : UNDEFINED;
  }

  private static void assertHolds(Group group, Stream<Long> members) {
    List<Long> expected = members.toList();
    assertThat(Arrays.stream(group.processes()).boxed().toList()).isEqualTo(expected);
    assertThat(group.rank().orElse(UNDEFINED)).isEqualTo(rankIn(expected, SELF));
  }
}
