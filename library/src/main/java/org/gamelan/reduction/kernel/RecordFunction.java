package org.gamelan.reduction.kernel;

import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.RecordView;

/** A user's function of two records. */
public final class RecordFunction<R extends Record> extends UserReducer implements Operation {
  /** How many records exist as objects at a time. */
  private static final int BATCH = 256;

  private final Class<R> recordClass;
  private final BinaryOperator<R> function;

  public RecordFunction(Class<R> recordClass, BinaryOperator<R> function, boolean commutative) {
    super(commutative, (int) Datatype.of(recordClass).size());
    this.recordClass = recordClass;
    this.function = function;
  }

  @Override
  public Reducer reducer(Datatype type) {
    RecordView records = type.layout().records();
    if (type.size() > 0 && (records == null || records.recordClass() != recordClass)) {
      throw ReductionErrors.notDefined(
          "this user operation", type, recordClass.getSimpleName() + " records");
    }
    return this;
  }

  @Override
  void apply(long left, long right, long out, long bytes) {
    var cursor = new Cursor();
    for (long done = 0; done < bytes; done += (long) BATCH * unit()) {
      int count = (int) Math.min(BATCH, (bytes - done) / unit());
      R[] in = read(cursor, left + done, count);
      R[] inout = read(cursor, right + done, count);
      for (int i = 0; i < count; i++) {
        inout[i] = Objects.requireNonNull(function.apply(in[i], inout[i]), "its result is null");
      }
      cursor.open(inout, false);
      cursor.pack(out + done, count * unit());
    }
  }

  private R[] read(Cursor cursor, long address, int count) {
    @SuppressWarnings("unchecked") // made from R's own class
    R[] records = (R[]) Array.newInstance(recordClass, count);
    cursor.open(records, true);
    cursor.unpack(address, count * unit());
    return records;
  }
}
