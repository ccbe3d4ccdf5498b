package org.gamelan.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

/** Runs twice: with Linux's calls, and with GAMELAN_OS=portable. */
class OsTest {
  private final Os os = Os.CURRENT;

  @Test
  void theSettingChoosesThePath() {
    boolean portable = "portable".equals(System.getenv("GAMELAN_OS")) || !Libc.Platform.SUPPORTED;
    assertThat(os).isInstanceOf(portable ? PortableOs.class : LinuxOs.class);
  }

  @Test
  void aThreadMovesToEachCoreAndStaysFree() {
    BitSet allowed = os.allowedCores();
    assertThat(allowed.isEmpty()).isEqualTo(os instanceof PortableOs);
    for (int core : allowed.stream().toArray()) {
      // The kernel may take the thread elsewhere at once.
      int reached = -1;
      for (int tries = 0; tries < 100 && reached != core; tries++) {
        os.moveToCore(core);
        reached = os.currentCore();
      }
      assertThat(reached).isEqualTo(core);
    }
    os.moveToCore(allowed.length());
    assertThat(os.allowedCores()).isEqualTo(allowed);
  }

  @Test
  void copyMovesExactlyItsRun() {
    Region region = os.createPrivate(Region.PAGE);
    long start = region.address();
    for (int at = 0; at < 9000; at += Long.BYTES) {
      Raw.setLong(start + at, at + 1);
    }
    os.copy(start + 8, start + 20_000, 8000);
    assertThat(Raw.getLong(start + 19_992)).isZero();
    assertThat(Raw.getLong(start + 20_000)).isEqualTo(9);
    assertThat(Raw.getLong(start + 27_992)).isEqualTo(8001);
    assertThat(Raw.getLong(start + 28_000)).isZero();
    Reference.reachabilityFence(region);
  }

  @Test
  void copyArrayGoesEitherWay() {
    Region region = os.createPrivate(Region.PAGE);
    var numbers = new long[] {1, 2, 3, 4, 5, 6};
    os.copyArray(MemorySegment.ofArray(numbers).asSlice(8, 16), region.address() + 8, true);
    os.copyArray(MemorySegment.ofArray(numbers).asSlice(8, 32), region.address(), false);
    assertThat(numbers).containsExactly(1, 0, 2, 3, 0, 6);
    Reference.reachabilityFence(region);
  }

  @Test
  void sharedMemoryOutlivesItsName() {
    Region own = os.createShared(4 * Region.PAGE);
    assertThat(own.name())
        .doesNotStartWith(System.getProperty("user.dir") + "/gamelan")
        .startsWith("/");
    Region other = os.attach(own.name(), own.bytes());
    own.dropName();
    Raw.setLong(own.address() + Region.PAGE, 42);
    assertThat(Raw.getLong(other.address() + Region.PAGE)).isEqualTo(42);
    own.clear(8, 3 * Region.PAGE);
    assertThat(Raw.getLong(other.address() + Region.PAGE)).isZero();
    Reference.reachabilityFence(own);
    Reference.reachabilityFence(other);
  }

  @Test
  void sleepEndsAtItsLimitOrAtOnceIfTheValueDiffers() {
    Region region = os.createPrivate(Region.PAGE);
    assertThat(Raw.getLong(region.address())).isZero();
    os.sleepWhile(region.address(), 0, 1_000_000);
    os.sleepWhile(region.address(), 1, 3_600_000_000_000L);
    Reference.reachabilityFence(region);
  }
}
