package org.gamelan.benchmarks.worker;

import org.gamelan.datatype.Datatype;
import org.gamelan.reduction.Op;
import org.gamelan.window.Window;

/** The jobs' one-sided calls through Gamelan's own API. */
final class ModernWindowCalls implements WindowCalls {
  private final Window window;
  private Datatype column = Datatype.DOUBLE;

  ModernWindowCalls(Window window) {
    this.window = window;
  }

  @Override
  public void lockAll() {
    window.lockAll();
  }

  @Override
  public void unlockAll() {
    window.unlockAll();
  }

  @Override
  public void fence() {
    window.fence();
  }

  @Override
  public void flush(int target) {
    window.flush(target);
  }

  @Override
  public void put(Object view, int target) {
    window.put(view, target, 0);
  }

  @Override
  public void get(Object view, int target) {
    window.get(view, target, 0);
  }

  @Override
  public void add(Object view, int target) {
    window.accumulate(view, target, 0, Op.SUM);
  }

  @Override
  public long increment(int target) {
    return window.fetchAndAdd(1, target, 0);
  }

  @Override
  public void defineColumn(int rows, int stride) {
    column = Datatype.DOUBLE.vector(rows, 1, stride).commit();
  }

  @Override
  public void putColumn(Object view, int target) {
    window.put(view, target, 0, 1, column);
  }

  @Override
  public void close() {
    window.close();
  }
}
