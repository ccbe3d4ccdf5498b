package org.gamelan.datatype;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.LongStream;
import org.gamelan.datatype.layout.Basic;

/** The standard's definition of a datatype, with no cleverness: a list of entries, and markers. */
public record TypeMap(List<Entry> entries, List<Long> lowerMarkers, List<Long> upperMarkers) {
  /** One element. */
  public record Entry(Basic basic, long offset) {}

  static TypeMap empty() {
    return new TypeMap(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  static TypeMap of(Basic basic) {
    return new TypeMap(List.of(new Entry(basic, 0)), List.of(), List.of());
  }

  /** Appends so many copies of a map, one extent apart. */
  TypeMap add(TypeMap map, long displacement, long count) {
    long extent = map.extent();
    for (long i = 0; i < count; i++) {
      long shift = displacement + i * extent;
      map.entries.forEach(entry -> entries.add(new Entry(entry.basic, entry.offset + shift)));
      map.lowerMarkers.forEach(marker -> lowerMarkers.add(marker + shift));
      map.upperMarkers.forEach(marker -> upperMarkers.add(marker + shift));
    }
    return this;
  }

  TypeMap resized(long lowerBound, long extent) {
    return new TypeMap(entries, List.of(lowerBound), List.of(lowerBound + extent));
  }

  /** So many items, from an origin. */
  public TypeMap placed(long origin, long count) {
    return empty().add(this, origin, count);
  }

  public int size() {
    return entries.stream().mapToInt(entry -> entry.basic.size()).sum();
  }

  public long trueLowerBound() {
    return entries.stream().mapToLong(Entry::offset).min().orElse(0);
  }

  public long trueUpperBound() {
    return entries.stream().mapToLong(entry -> entry.offset + entry.basic.size()).max().orElse(0);
  }

  long lowerBound() {
    return lowerMarkers.stream().min(Long::compare).orElse(trueLowerBound());
  }

  long extent() {
    if (!upperMarkers.isEmpty()) {
      return upperMarkers.stream().max(Long::compare).orElseThrow() - lowerBound();
    }
    long alignment = entries.stream().mapToLong(entry -> entry.basic.width()).max().orElse(1);
    return Math.ceilDiv(trueUpperBound() - trueLowerBound(), alignment) * alignment;
  }

  /** Where each packed byte lies, in memory that has its numbers in native or reversed order. */
  public int[] places(boolean reversed) {
    return entries.stream()
        .flatMapToLong(
            entry ->
                LongStream.range(0, entry.basic.size())
                    .map(i -> entry.offset + (reversed ? i ^ (entry.basic.width() - 1) : i)))
        .mapToInt(Math::toIntExact)
        .toArray();
  }

  public boolean overlaps() {
    var seen = new HashSet<Integer>();
    for (int place : places(false)) {
      if (!seen.add(place)) {
        return true;
      }
    }
    return false;
  }
}
