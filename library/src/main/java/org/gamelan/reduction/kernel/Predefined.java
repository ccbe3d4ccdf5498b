package org.gamelan.reduction.kernel;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.RecordView;
import org.jspecify.annotations.Nullable;

/** The predefined operations, and which types each takes (MPI 5.0, section 6.9.2). */
public enum Predefined implements Operation {
  SUM,
  PROD,
  MIN,
  MAX,
  LAND,
  LOR,
  LXOR,
  BAND,
  BOR,
  BXOR,
  MINLOC,
  MAXLOC,
  REPLACE,
  NO_OP;

  /** By predefined type. */
  @SuppressWarnings("ImmutableEnumChecker") // a memo of immutable values
  private final Map<Datatype, Reducer> reducers = new ConcurrentHashMap<>();

  /** By basic type, and last for none. They are immutable, so threads may race to remember one. */
  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable BasicReducer[] known = new BasicReducer[Integer.SIZE + 1];

  /** See {@link Reducer#code}. */
  @SuppressWarnings("EnumOrdinal") // all ranks run the same library
  public int code() {
    return ordinal() + 1;
  }

  /** All but the two that only one-sided calls take. */
  public boolean commutative() {
    return this != REPLACE && this != NO_OP;
  }

  /** The reducer of a basic type that {@link #reducer} has been asked for; else null. */
  public @Nullable BasicReducer known(Datatype type) {
    BasicReducer found = known[slot(type)];
    return found != null && found.type() == type ? found : null;
  }

  private static int slot(Datatype type) {
    return Integer.numberOfTrailingZeros(type.layout().shape().basics());
  }

  @Override
  public Reducer reducer(Datatype type) {
    BasicReducer found = known(type);
    return found == null ? find(type) : found.reducer();
  }

  private Reducer find(Datatype type) {
    Datatype element = type.isPredefined() ? type : element(type);
    Reducer reducer = element == null ? null : reducers.get(element);
    if (reducer != null) {
      return reducer;
    }
    reducer = element == null ? null : create(element);
    if (reducer == null) {
      if (type.size() == 0) {
        return new ChoosingReducer(this, 1);
      }
      throw ReductionErrors.notDefined(name(), type, domain());
    } else if (element != null && element.isPredefined()) {
      reducers.put(element, reducer);
      Basic basic = Basic.first(element.layout().shape().basics());
      if (element == Datatype.of(basic)) {
        known[slot(element)] = new BasicReducer(this, element, basic.bit(), basic.size(), reducer);
      }
    }
    return reducer;
  }

  private boolean locates() {
    return this == MINLOC || this == MAXLOC;
  }

  /** What a derived type is reduced as: a predefined type, or a record that may be a pair. */
  private @Nullable Datatype element(Datatype type) {
    RecordView records = type.layout().records();
    if (records != null && locates()) {
      return Datatype.of(records.recordClass().asSubclass(Record.class));
    }
    return type.predefinedType().orElse(null);
  }

  private @Nullable Reducer create(Datatype element) {
    if (!commutative()) {
      return new ChoosingReducer(this, (int) element.size());
    } else if (locates()) {
      return LocationReducer.of(this, element);
    }
    Basic basic = Basic.first(element.layout().shape().basics());
    if (element.size() != basic.size()) {
      return null;
    } else if (this == PROD && basic.width() < basic.size()) {
      return new ComplexProduct(basic);
    }
    Kernel kernel = kernel(basic);
    return kernel == null ? null : new ElementReducer(code(), basic.size(), kernel);
  }

  private @Nullable Kernel kernel(Basic basic) {
    Formula formula = Formula.valueOf(name());
    boolean orders = this == MIN || this == MAX;
    return switch (basic) {
      case BYTE, SHORT, INT, LONG -> formula.onIntegers(basic.size());
      case UNSIGNED_BYTE, CHAR, UNSIGNED_SHORT, UNSIGNED_INT, UNSIGNED_LONG ->
          formula.unsigned().onIntegers(basic.size());
      case BOOLEAN -> this == LAND || this == LOR || this == LXOR ? formula.onIntegers(1) : null;
      case FLOAT, DOUBLE ->
          orders || this == SUM || this == PROD ? formula.onFloats(basic.size()) : null;
      case FLOAT_COMPLEX, DOUBLE_COMPLEX -> this == SUM ? formula.onFloats(basic.width()) : null;
      case PACKED, SERIALIZED -> null;
    };
  }

  private String domain() {
    return switch (this) {
      case SUM, PROD -> "integers, floating-point numbers or complex numbers, all of one type";
      case MIN, MAX -> "integers or floating-point numbers, all of one type";
      case LAND, LOR, LXOR -> "booleans or integers, all of one type";
      case BAND, BOR, BXOR -> "integers or bytes, all of one type";
      case MINLOC, MAXLOC ->
          "a value with an index: a pair such as DOUBLE_INT, or a record of two numbers";
      case REPLACE, NO_OP -> "elements that are all of one predefined type";
    };
  }
}
