package org.gamelan.cursor;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.LayoutCodec;

/**
 * A datatype as a few bytes, for the target of a one-sided call. What arrives has the same type
 * map, bounds and predefined type, but no name, construction or record class.
 */
public final class DatatypeCodec {
  private DatatypeCodec() {}

  public static byte[] encode(Datatype type) {
    var out = new ByteArrayOutputStream();
    LayoutCodec.write(type.layout(), out);
    // The predefined type follows, as its one or two basic types.
    type.predefinedType()
        .map(Datatype::layout)
        .ifPresent(
            element -> {
              out.write(element.basicAt(0).code());
              if (element.size() > element.basicAt(0).size()) {
                out.write(element.basicAt(element.size() - 1).code());
              }
            });
    return out.toByteArray();
  }

  /** A committed type from exactly the bytes that {@link #encode} gave. */
  public static Datatype decode(byte[] encoded) {
    var in = ByteBuffer.wrap(encoded);
    try {
      Layout layout = LayoutCodec.read(in);
      Datatype predefined = in.hasRemaining() ? basic(in) : null;
      if (predefined != null && in.hasRemaining()) {
        predefined = Datatype.valueIndex(predefined, basic(in)).orElseThrow();
      }
      return Datatype.of(layout, predefined);
    } catch (RuntimeException e) {
      throw DatatypeErrors.garbled(encoded.length, e);
    }
  }

  private static Datatype basic(ByteBuffer in) {
    return Datatype.of(Basic.ofCode(in.get()));
  }
}
