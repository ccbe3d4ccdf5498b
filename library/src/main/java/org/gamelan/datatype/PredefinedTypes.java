package org.gamelan.datatype;

import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.DOUBLE2;
import static org.gamelan.datatype.Datatype.DOUBLE_COMPLEX;
import static org.gamelan.datatype.Datatype.DOUBLE_INT;
import static org.gamelan.datatype.Datatype.FLOAT;
import static org.gamelan.datatype.Datatype.FLOAT2;
import static org.gamelan.datatype.Datatype.FLOAT_COMPLEX;
import static org.gamelan.datatype.Datatype.FLOAT_INT;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.datatype.Datatype.INT2;
import static org.gamelan.datatype.Datatype.LONG;
import static org.gamelan.datatype.Datatype.LONG2;
import static org.gamelan.datatype.Datatype.LONG_INT;
import static org.gamelan.datatype.Datatype.SHORT;
import static org.gamelan.datatype.Datatype.SHORT2;
import static org.gamelan.datatype.Datatype.SHORT_INT;

import java.util.List;
import java.util.Optional;
import org.gamelan.datatype.layout.DatatypeErrors;

/** Finds a predefined type by what it holds. */
final class PredefinedTypes {
  private static final List<Datatype> PAIRS =
      List.of(INT2, SHORT_INT, LONG_INT, FLOAT_INT, DOUBLE_INT, SHORT2, LONG2, FLOAT2, DOUBLE2);

  private PredefinedTypes() {}

  static Optional<Datatype> pair(Datatype value, Datatype index) {
    if (!value.isPredefined() || !index.isPredefined()) {
      return Optional.empty();
    }
    String label = value == index ? value + "2" : value + "_" + index;
    return PAIRS.stream().filter(pair -> pair.toString().equals(label)).findFirst();
  }

  static Datatype number(TypeClass typeClass, int size) {
    List<Datatype> candidates =
        switch (typeClass) {
          case INTEGER -> List.of(BYTE, SHORT, INT, LONG);
          case REAL -> List.of(FLOAT, DOUBLE);
          case COMPLEX -> List.of(FLOAT_COMPLEX, DOUBLE_COMPLEX);
        };
    return candidates.stream()
        .filter(type -> type.size() == size)
        .findFirst()
        .orElseThrow(() -> DatatypeErrors.noSuchSize(typeClass, size));
  }
}
