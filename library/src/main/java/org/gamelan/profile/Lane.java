package org.gamelan.profile;

import org.gamelan.event.Event;
import org.jspecify.annotations.Nullable;

/** One thread's present call, and what came before. The recorder's lock guards it. */
final class Lane {
  final Thread thread = Thread.currentThread();
  final int number;

  Event.@Nullable CallBegun call;
  int site = -1;
  int siteBefore = -1;
  int communicator;
  boolean isRead;
  long messagesBefore;
  long lastEnd;
  Lines.Situation exact = new Lines.Situation(0);
  Lines.Situation rough = exact;

  Lane(int number) {
    this.number = number;
  }
}
