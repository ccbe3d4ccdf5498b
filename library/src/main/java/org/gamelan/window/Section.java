package org.gamelan.window;

import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;

/**
 * A row, a column or a block of one rank's {@link Matrix}. A buffer for it has exactly its
 * elements, row by row: flat, or as an array of rows. Each access is one transfer, and needs an
 * epoch.
 */
public final class Section {
  private final Window window;
  private final int rank;
  private final long displacement;
  private final long rows;
  private final int columns;
  private final Datatype type;

  Section(Window window, int rank, long displacement, long rows, int columns, Datatype type) {
    this.window = window;
    this.rank = rank;
    this.displacement = displacement;
    this.rows = rows;
    this.columns = columns;
    this.type = type;
  }

  /** Writes these elements. */
  public void put(Object values) {
    checkFits("put", values);
    window.put(values, rank, displacement, 1, type);
  }

  /** Reads these elements. They are there after a flush or the end of the epoch. */
  public void get(Object values) {
    checkFits("get", values);
    window.get(values, rank, displacement, 1, type);
  }

  /** Combines values into these elements, each atomically. */
  public void accumulate(Object values, Op op) {
    checkFits("accumulate", values);
    window.accumulate(values, rank, displacement, 1, type, op);
  }

  private void checkFits(String call, Object values) {
    if (rank == Ranks.PROC_NULL) {
      return;
    }
    Data data = window.ask(call, () -> Data.of(values));
    if (data.bytes() != type.size()) {
      throw window.report(call, MatrixErrors.wrongSize(rows, columns, type.size(), data));
    }
  }
}
