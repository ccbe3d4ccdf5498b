package org.gamelan.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.RandomTypes;
import org.gamelan.datatype.TypeMap;
import org.gamelan.error.ErrorClass;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random views agree with a serial model. */
class ViewPropertiesTest {
  @Property(seed = "1", tries = 150)
  void ranksWriteAndReadWhatTheModelSays(@ForAll long seed) throws IOException {
    Job job = List.of(Job.values()).get(Math.floorMod(seed, Job.values().length));
    new Trial(seed).run(job, Files.createTempFile("gamelan-trial", ""));
  }

  /** Most such types are no filetypes, so this tests the refusals as much as the reads. */
  @Test
  void anyDatatypeIsReadByItsTypeMapOrRefused(@TempDir Path folder) throws IOException {
    var random = new Random(1);
    var content = new byte[3000];
    random.nextBytes(content);
    Path path = Files.write(folder.resolve("bytes"), content);
    var accepted = new AtomicInteger();
    Job.THREADS.run(
        1,
        world -> {
          try (var file = ParallelFile.open(world, path, FileMode.READ_ONLY)) {
            RandomTypes types = RandomTypes.mixed(random);
            for (int i = 0; i < 3000; i++) {
              accepted.addAndGet(check(file, types.next(), content) ? 1 : 0);
            }
          }
        });
    assertThat(accepted.get()).isBetween(300, 2700);
  }

  private static boolean check(ParallelFile file, RandomTypes.Sample sample, byte[] content) {
    var view = FileView.of(7, Datatype.BYTE, sample.type());
    List<TypeMap.Entry> entries = sample.map().entries();
    if (!neverDecrease(entries, 1, 0)) {
      assertFails(ErrorClass.TYPE, () -> file.setView(view), "filetype");
      return false;
    }
    file.setView(view);
    long extent = sample.type().extent();
    int tiles = extent > 0 && neverDecrease(entries, 2, extent) ? 3 : 1;
    byte[] read = new byte[(int) sample.type().size() * tiles];
    var expected = ByteBuffer.allocate(read.length);
    long[] places =
        IntStream.range(0, tiles)
            .boxed()
            .flatMap(tile -> entries.stream().map(entry -> bytesOf(entry, 7 + tile * extent)))
            .flatMapToLong(bytes -> bytes)
            .takeWhile(place -> place < content.length)
            .toArray();
    Arrays.stream(places).forEach(place -> expected.put(content[(int) place]));
    assertThat(file.readAll(read).bytes()).isEqualTo(places.length);
    assertThat(Arrays.mismatch(read, expected.array())).isEqualTo(-1);
    return true;
  }

  private static LongStream bytesOf(TypeMap.Entry entry, long origin) {
    return LongStream.range(0, entry.basic().size()).map(i -> origin + entry.offset() + i);
  }

  private static boolean neverDecrease(List<TypeMap.Entry> entries, int tiles, long extent) {
    long last = 0;
    for (int tile = 0; tile < tiles; tile++) {
      for (TypeMap.Entry entry : entries) {
        if (tile * extent + entry.offset() < last) {
          return false;
        }
        last = tile * extent + entry.offset();
      }
    }
    return true;
  }
}
