package org.gamelan.launcher.place;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SlotsTest {
  @Property(seed = "1")
  void eachHostGetsItsShareInAnyOrder(
      @ForAll @Size(min = 1, max = 7) List<@IntRange(min = 1, max = 9) Integer> counts,
      @ForAll @IntRange(min = 1, max = 150) int ranks,
      @ForAll Slots.Order order) {
    var shares = new ArrayList<Slots.Share>();
    counts.forEach(count -> shares.add(new Slots.Share(Host.named("h" + shares.size()), count)));
    var slots = new Slots(shares);
    List<Host> hosts = slots.hostOfRank(ranks, order);
    assertThat(hosts).hasSize(ranks);
    for (Slots.Share share : shares) {
      assertThat(Collections.frequency(hosts, share.host()))
          .isBetween(
              share.slots() * (ranks / slots.total()),
              share.slots() * Math.ceilDiv(ranks, slots.total()));
    }
    if (order == Slots.Order.FILL) {
      assertThat(hosts).isSortedAccordingTo(Comparator.comparing(Host::name));
    } else {
      assertThat(hosts.subList(0, new HashSet<>(hosts).size())).doesNotHaveDuplicates();
    }
  }
}
