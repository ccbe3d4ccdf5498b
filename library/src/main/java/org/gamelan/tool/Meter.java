package org.gamelan.tool;

import org.jspecify.annotations.Nullable;

/** One tool's reading of a {@link Counter}. A level can only be read. Thread-safe. */
public final class Meter implements AutoCloseable {
  private final Tools tools;
  private final Counter counter;
  private @Nullable Gauge running;

  /** The meter's value, less the reading of the gauge if that runs. */
  private long offset;

  private boolean closed;

  Meter(Tools tools, Counter counter) {
    this.tools = tools;
    this.counter = counter;
    running = counter.kind() == Counter.Kind.LEVEL ? Gauge.open(tools, counter) : null;
  }

  /** Goes on counting from the present value ({@code MPI_T_pvar_start}). */
  public synchronized Meter start() {
    checkTotal("started");
    if (running == null) {
      running = Gauge.open(tools, counter);
      offset -= running.reading().getAsLong();
    }
    return this;
  }

  /** Keeps the present value ({@code MPI_T_pvar_stop}). */
  public synchronized void stop() {
    checkTotal("stopped");
    halt();
  }

  /** The present value ({@code MPI_T_pvar_read}). */
  public synchronized long read() {
    checkOpen();
    return value();
  }

  /** Makes that the present value ({@code MPI_T_pvar_write}). */
  public synchronized void set(long value) {
    checkTotal("set");
    offset += value - value();
  }

  /** Goes back to 0 ({@code MPI_T_pvar_reset}). */
  public void reset() {
    set(0);
  }

  /** Reads and goes back to 0, with nothing lost between ({@code MPI_T_pvar_readreset}). */
  public synchronized long readAndReset() {
    checkTotal("reset");
    long value = value();
    offset -= value;
    return value;
  }

  /** Ends the meter ({@code MPI_T_pvar_handle_free}). */
  @Override
  public synchronized void close() {
    halt();
    closed = true;
  }

  private long value() {
    return offset + (running == null ? 0 : running.reading().getAsLong());
  }

  private void halt() {
    if (running != null) {
      running.end().run();
      offset = value();
      running = null;
    }
  }

  private void checkTotal(String deed) {
    checkOpen();
    if (counter.kind() == Counter.Kind.LEVEL) {
      throw ToolErrors.isLevel(counter, deed);
    }
  }

  private void checkOpen() {
    tools.checkOpen();
    if (closed) {
      throw ToolErrors.closed("meter");
    }
  }
}
