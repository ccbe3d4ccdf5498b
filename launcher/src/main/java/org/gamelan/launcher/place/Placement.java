package org.gamelan.launcher.place;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;
import org.gamelan.os.CpuGroup;
import org.jspecify.annotations.Nullable;

/**
 * Open MPI's rules for {@code --map-by}, {@code --rank-by} and {@code --bind-to}, except that
 * nothing is bound unless it is asked for, and that ranks may outnumber cores.
 */
public final class Placement implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Set<String> IDLE_MODIFIERS =
      Set.of(
          "oversubscribe",
          "nooversubscribe",
          "span",
          "corecpus",
          "inherit",
          "noinherit",
          "overload-allowed",
          "overload",
          "no-overload",
          "if-supported");

  private @Nullable CpuGroup mapLevel;
  private @Nullable CpuGroup bindLevel;
  private boolean unbound;
  private CpuGroup unit = CpuGroup.CORE;
  private int ranksPerPart;
  private int unitsPerRank;
  private @Nullable Boolean dealRanks;
  private boolean dealsToHosts;
  private boolean numbersByHost;
  private @Nullable String processorList;
  private boolean reports;

  /** Takes a value such as {@code socket} or {@code ppr:2:node:PE=4}. */
  public void mapBy(String value) {
    var words = words(value);
    if (words.getFirst().equals("ppr")) {
      if (words.size() < 3) {
        throw LaunchException.usage("--map-by " + value + " is incomplete. Write ppr:2:node.");
      }
      words.removeFirst();
      ranksPerPart = count(words.removeFirst(), "--map-by ppr");
    }
    String level = words.removeFirst();
    dealsToHosts = level.equals("node") && !hasPattern();
    if (!level.isEmpty()) {
      mapLevel = named(level, "--map-by");
    }
    for (String modifier : words) {
      if (modifier.startsWith("pe=")) {
        coresPerRank(modifier.substring("pe=".length()));
      } else if (modifier.equals("hwtcpus")) {
        countThreads();
      } else {
        requireIdle(modifier, "--map-by");
      }
    }
    if (mapLevel == CpuGroup.HWTHREAD) {
      countThreads();
    }
  }

  /** Takes a value such as {@code core} or {@code none}; MPICH's {@code core:4} is four cores. */
  public void bindTo(String value) {
    var words = words(value);
    String level = words.removeFirst();
    unbound = level.equals("none");
    bindLevel = unbound ? null : named(level, "--bind-to");
    if (bindLevel == CpuGroup.HWTHREAD) {
      countThreads();
    }
    for (String modifier : words) {
      if (modifier.matches("\\d+")) {
        coresPerRank(modifier);
      } else {
        requireIdle(modifier, "--bind-to");
      }
    }
  }

  /** Takes the order in which ranks are numbered: part after part, or dealt round the parts. */
  public void rankBy(String value) {
    String order = words(value).getFirst();
    numbersByHost = order.equals("node");
    dealRanks =
        switch (order) {
          case "fill", "slot", "core", "hwthread" -> false;
          case "span" -> true;
          default -> named(order, "--rank-by") == CpuGroup.NODE ? null : true;
        };
  }

  /** Gives each rank that many cores. */
  public void coresPerRank(String count) {
    unitsPerRank = count(count, "the number of cores per rank");
  }

  /** Counts hardware threads as cores. */
  public void countThreads() {
    unit = CpuGroup.HWTHREAD;
  }

  /** Keeps ranks to the processors in a list such as {@code 0-3,8}. */
  public void limitTo(String list) {
    Topology.requireList(list);
    processorList = list;
  }

  /** Has {@link #binding} tell where each rank runs. */
  public void report() {
    reports = true;
  }

  private static CpuGroup named(String word, String option) {
    List<String> names =
        Stream.of(CpuGroup.values()).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    if (names.contains(word)) {
      return CpuGroup.valueOf(word.toUpperCase(Locale.ROOT));
    }
    return switch (word) {
      case "package" -> CpuGroup.SOCKET;
      case "slot", "board", "machine", "seq" -> CpuGroup.NODE;
      default ->
          throw LaunchException.usage(
              option + " does not know \"" + word + "\". It takes one of " + names + ".");
    };
  }

  private static List<String> words(String value) {
    return new ArrayList<>(List.of(value.toLowerCase(Locale.ROOT).split("[:,]", -1)));
  }

  private static void requireIdle(String modifier, String option) {
    if (!IDLE_MODIFIERS.contains(modifier)) {
      throw LaunchException.usage(
          option
              + " does not know \""
              + modifier
              + "\". Write, say, --map-by ppr:2:node:PE=4 --bind-to core.");
    }
  }

  private static int count(String text, String what) {
    if (!text.matches("\\d{1,4}") || Integer.parseInt(text) == 0) {
      throw LaunchException.usage(what + " must be from 1 to 9999, not \"" + text + "\".");
    }
    return Integer.parseInt(text);
  }

  /** Whether a {@code ppr} pattern was given. */
  public boolean hasPattern() {
    return ranksPerPart > 0;
  }

  /** The ranks that the pattern puts on every host, whatever its processors; 0 if it depends. */
  public int ranksOnAnyHost() {
    return mapLevel() == CpuGroup.NODE ? ranksPerPart : 0;
  }

  /** How many ranks this host is good for: as the pattern says, or else one for each core. */
  public int ranksOnThisHost() {
    return hasPattern() ? ranks(thisHost()) : Runtime.getRuntime().availableProcessors();
  }

  /** How ranks are given to hosts. */
  public Slots.Order order() {
    if (dealsToHosts) {
      return Slots.Order.DEAL;
    }
    return numbersByHost ? Slots.Order.NUMBER_IN_TURNS : Slots.Order.FILL;
  }

  private Topology thisHost() {
    return processorList == null ? Topology.current() : Topology.current().limitedTo(processorList);
  }

  /** The processors of this host's ranks, in their order. */
  public Binding binding(List<Integer> ranks, Consumer<String> notes) {
    Binding binding = Binding.NONE;
    if (binds() || processorList != null) {
      if (Platform.LINUX) {
        Topology host = thisHost();
        binding =
            new Binding(
                binds()
                    ? processors(host, ranks.size())
                    : Collections.nCopies(ranks.size(), host.processors()));
      } else {
        notes.accept("ranks are not bound to processors: only Linux allows that.");
      }
    }
    for (int index = 0; reports && index < ranks.size(); index++) {
      notes.accept("rank " + ranks.get(index) + binding.describe(index));
    }
    return binding;
  }

  /** How many ranks the pattern puts on the host. */
  public int ranks(Topology host) {
    return ranksPerPart * host.parts(mapLevel()).size();
  }

  private CpuGroup mapLevel() {
    if (mapLevel != null) {
      return mapLevel;
    }
    return bindLevel == null ? CpuGroup.NODE : bindLevel;
  }

  /** Whether binding was asked for. */
  public boolean binds() {
    return bindLevel != null || (unitsPerRank > 0 && !unbound);
  }

  /** Each rank takes the next cores of its part, and is bound to what holds them. */
  public List<List<Integer>> processors(Topology host, int ranks) {
    boolean partsAreTooSmall = unitsPerRank > 1 && mapLevel().compareTo(unit) <= 0;
    List<List<Integer>> parts = host.parts(partsAreTooSmall ? CpuGroup.NODE : mapLevel());
    List<List<Integer>> units = host.parts(unit);
    List<List<Integer>> targets = host.parts(bindLevel == null ? unit : bindLevel);
    var bound = new ArrayList<List<Integer>>();
    for (Seat seat : seats(ranks, parts.size())) {
      List<List<Integer>> own = touching(units, parts.get(seat.part()));
      var taken = new HashSet<Integer>();
      int width = Math.max(1, unitsPerRank);
      for (int i = 0; i < Math.min(width, own.size()); i++) {
        taken.addAll(own.get((seat.index() * width + i) % own.size()));
      }
      bound.add(touching(targets, taken).stream().flatMap(List::stream).sorted().toList());
    }
    return bound;
  }

  /** A rank's part of the host, and how many ranks came to that part before it. */
  private record Seat(int part, int index) {}

  private List<Seat> seats(int ranks, int parts) {
    var seats = new ArrayList<Seat>();
    for (int i = 0; i < ranks; i++) {
      seats.add(
          ranksPerPart > 0
              ? new Seat(i / ranksPerPart % parts, parts == 1 ? i : i % ranksPerPart)
              : new Seat(i % parts, i / parts));
    }
    if (dealRanks != null) {
      seats.sort(Comparator.comparingInt(dealRanks ? Seat::index : Seat::part));
    }
    return seats;
  }

  private static List<List<Integer>> touching(
      List<List<Integer>> parts, Collection<Integer> processors) {
    var wanted = new HashSet<>(processors);
    return parts.stream().filter(part -> !Collections.disjoint(wanted, part)).toList();
  }
}
