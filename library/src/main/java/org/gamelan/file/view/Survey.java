package org.gamelan.file.view;

import java.util.IdentityHashMap;
import java.util.Map;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Runs;
import org.gamelan.datatype.layout.Shape;

/** What one pass over a filetype's shape finds. Its time does not depend on repeat counts. */
final class Survey implements Runs {
  /** How elements follow each other, from best to worst. */
  enum Order {
    ASCENDING,
    OVERLAPPING,
    DECREASING
  }

  private final Map<Shape, Survey> known;
  private Order order = Order.ASCENDING;
  private long runs;
  private long lastElement;
  private long end;

  private Survey(Map<Shape, Survey> known) {
    this.known = known;
  }

  /** Surveys so many copies of a layout that is not empty. */
  static Survey of(Layout layout, long copies) {
    var survey = new Survey(new IdentityHashMap<>());
    survey.strided(0, layout.extent(), copies, layout.shape());
    return survey;
  }

  Order order() {
    return order;
  }

  /** The number of runs that do not touch the one before. */
  long runs() {
    return runs;
  }

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    follow(offset, 1, offset + bytes - basic.size(), offset + bytes);
  }

  @Override
  public void strided(long offset, long stride, long count, Shape item) {
    Survey one = known.get(item);
    if (one == null) {
      one = new Survey(known);
      item.walk(0, 0, item.size(), one);
      known.put(item, one);
    }
    worsen(one.order);
    if (count > 1) {
      worsen(one.orderOfNextAt(stride));
    }
    long last = offset + (count - 1) * stride;
    long joins = stride == one.end ? count - 1 : 0;
    follow(offset, count * one.runs - joins, last + one.lastElement, last + one.end);
  }

  private void follow(long start, long moreRuns, long newLastElement, long newEnd) {
    if (runs > 0) {
      worsen(orderOfNextAt(start));
      runs -= start == end ? 1 : 0;
    }
    runs += moreRuns;
    lastElement = newLastElement;
    end = newEnd;
  }

  private Order orderOfNextAt(long start) {
    if (start >= end) {
      return Order.ASCENDING;
    }
    return start >= lastElement ? Order.OVERLAPPING : Order.DECREASING;
  }

  private void worsen(Order found) {
    if (found.compareTo(order) > 0) {
      order = found;
    }
  }
}
