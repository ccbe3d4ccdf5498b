package org.gamelan.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.junit.jupiter.api.Test;

final class AttributesTest {
  private final IllegalStateException failure = new IllegalStateException("no");

  @Property(seed = "1")
  void everyValueIsDeletedOnceAndTheRestNewestFirst(@ForAll List<Integer> steps) {
    var deleted = new ArrayList<Integer>();
    var keys = Stream.generate(() -> deleting((_, value) -> deleted.add(value))).limit(4).toList();
    var store = new Attributes("owner");
    var model = new LinkedHashMap<AttributeKey<Integer>, Integer>();
    var expected = new ArrayList<Integer>();
    for (int step : steps) {
      var key = keys.get(step & 3);
      Optional.ofNullable(model.remove(key)).ifPresent(expected::add);
      if (step % 3 == 0) {
        store.delete(key);
      } else {
        store.set(key, step);
        model.put(key, step);
      }
      assertThat(store.get(key)).isEqualTo(Optional.ofNullable(model.get(key)));
    }
    store.deleteAll();
    expected.addAll(model.sequencedValues().reversed());
    assertThat(deleted).isEqualTo(expected);
  }

  @Test
  void aClosedKeysCallbacksStillRun() {
    var deleted = new ArrayList<String>();
    var key = deleting((owner, value) -> deleted.add(owner + " " + value));
    var original = new Attributes("original");
    var duplicate = new Attributes("duplicate");
    original.set(key, 1);
    key.close();
    original.copyTo(duplicate);
    original.deleteAll();
    duplicate.deleteAll();
    assertThat(deleted).containsExactly("original 1", "duplicate 2");
    assertThatThrownBy(() -> original.set(key, 3)).hasMessageContaining("KEYVAL");
  }

  @Test
  void onlyInheritedKeysAreCopied() {
    AttributeKey<String> plain = AttributeKey.create();
    AttributeKey<String> inherited = AttributeKey.inherited();
    var original = new Attributes("original");
    var duplicate = new Attributes("duplicate");
    original.set(plain, "a");
    original.set(inherited, "b");
    original.copyTo(duplicate);
    assertThat(duplicate.get(plain)).isEmpty();
    assertThat(duplicate.get(inherited)).contains("b");
  }

  @Test
  void aDatatypeCopiesAndDeletesItsAttributes() {
    var deleted = new ArrayList<Integer>();
    var key = deleting((_, value) -> deleted.add(value));
    try (var type = Datatype.INT.contiguous(2)) {
      type.attributes().set(key, 1);
      try (var duplicate = type.duplicate()) {
        assertThat(duplicate.attributes().get(key)).contains(2);
      }
    }
    assertThat(deleted).containsExactly(2, 1);
  }

  @Test
  void aFailedDeleteKeepsTheValue() {
    var key =
        deleting(
            (_, _) -> {
              throw failure;
            });
    var store = new Attributes("owner");
    store.set(key, 1);
    assertThatThrownBy(() -> store.set(key, 2)).isInstanceOf(MpiException.class).hasCause(failure);
    assertThatThrownBy(store::deleteAll).hasCause(failure);
    assertThat(store.get(key)).contains(1);
  }

  @Test
  void aFailedCopyDeletesTheCopiesMade() {
    var deleted = new ArrayList<Integer>();
    var store = new Attributes("owner");
    store.set(deleting((_, value) -> deleted.add(value)), 1);
    store.set(
        AttributeKey.create(
            (_, _) -> {
              throw failure;
            },
            (_, _) -> {}),
        5);
    assertThatThrownBy(() -> store.copyTo(new Attributes("duplicate"))).hasCause(failure);
    assertThat(deleted).containsExactly(2);
  }

  @Test
  void aCallbackMayWaitForAnotherThreadThatUsesTheStore() {
    var store = new Attributes("owner");
    var deleted = new ArrayList<Integer>();
    var late = deleting((_, value) -> deleted.add(value));
    store.set(deleting((_, _) -> CompletableFuture.runAsync(() -> store.set(late, 7)).join()), 1);
    store.deleteAll();
    assertThat(deleted).containsExactly(7);
  }

  @Test
  void racingThreadsDeleteEachValueOnce() {
    var deleted = new ConcurrentLinkedQueue<Integer>();
    var key = deleting((_, value) -> deleted.add(value));
    var store = new Attributes("owner");
    IntStream.range(0, 20_000).parallel().forEach(value -> store.set(key, value));
    store.deleteAll();
    assertThat(deleted.stream().mapToInt(value -> value).sorted().toArray())
        .isEqualTo(IntStream.range(0, 20_000).toArray());
  }

  private static AttributeKey<Integer> deleting(AttributeKey.Deleter<Integer> deleter) {
    return AttributeKey.create((_, value) -> Optional.of(value + 1), deleter);
  }
}
