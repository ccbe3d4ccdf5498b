package org.gamelan.benchmarks.growth;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.gamelan.Mpi;
import org.gamelan.datatype.Datatype;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;
import org.gamelan.window.Window;

/** Many windows, attachments, accesses and pieces of the library's memory. */
final class WindowLoads {
  static final List<Load> ALL =
      List.of(
          new Load("windows", 200, WindowLoads::windows),
          new Load("window attachments", 5_000, WindowLoads::attachments),
          new Load("window gets in one epoch", 10_000, WindowLoads::gets),
          new Load("window gets with requests", 2_000, WindowLoads::requestedGets),
          new Load("allocations", 5_000, WindowLoads::allocations));

  private WindowLoads() {}

  /** Every second piece is freed first, which leaves the most gaps. */
  private static void allocations(Trial trial) {
    Mpi mpi = Mpi.of(trial.world);
    try (var even = Arena.ofConfined();
        var odd = Arena.ofConfined()) {
      for (int i = 0; i < trial.amount; i++) {
        mpi.allocate(1L + i % 500, i % 2 == 0 ? even : odd).set(JAVA_BYTE, 0, (byte) 1);
      }
      trial.peak(trial);
    }
  }

  private static void windows(Trial trial) {
    List<Window> all =
        Stream.generate(() -> Window.allocate(trial.world, 1, Datatype.INT))
            .limit(trial.amount)
            .toList();
    trial.peak(all);
    all.forEach(Window::close);
  }

  private static void attachments(Trial trial) {
    try (var window = Window.dynamic(trial.world)) {
      var pieces = new int[trial.amount][1];
      long[] addresses = Arrays.stream(pieces).mapToLong(window::attach).toArray();
      trial.world.sendReceiveReplace(addresses, trial.peer, 0, trial.peer, 0);
      window.fence();
      for (int i = 0; i < trial.amount; i++) {
        window.put(new int[] {i}, trial.peer, addresses[i]);
      }
      window.lastFence();
      trial.peak(pieces);
      for (int i = 0; i < trial.amount; i++) {
        Trial.expect(i, pieces[i][0]);
        window.detach(pieces[i]);
      }
    }
  }

  private static void gets(Trial trial) {
    var words = new int[trial.amount][1];
    try (var window = Window.over(trial.world, new int[] {1});
        var _ = window.fenced()) {
      Arrays.stream(words).forEach(word -> window.get(word, trial.peer, 0));
      trial.peak(words);
    }
    Arrays.stream(words).forEach(word -> Trial.expect(1, word[0]));
  }

  private static void requestedGets(Trial trial) {
    try (var window = Window.over(trial.world, new int[] {1});
        var _ = window.lockAll()) {
      var requests = new Request[trial.amount];
      Arrays.setAll(requests, _ -> window.nonblocking().get(new int[1], trial.peer, 0));
      trial.peak(requests);
      Requests.awaitAll(requests);
    }
  }
}
