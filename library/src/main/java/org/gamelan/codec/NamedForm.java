package org.gamelan.codec;

import java.util.Arrays;

/** A class's form, and the bytes that tell a receiver which it is: its name and its fingerprint. */
final class NamedForm {
  final Form form;
  final byte[] header;
  private final Class<?>[] records;

  NamedForm(Class<?> type, Form form) {
    this.form = form;
    records = form.records().toArray(new Class<?>[0]);
    var out = new Output(new byte[Output.SLACK], false);
    out.writeString(type.getName());
    out.writeInt(form.fingerprint());
    header = Arrays.copyOf(out.array(), out.size());
  }

  /** Asks the serial filter about each record class, since its answers may change. */
  void checkFilterAllows() {
    for (Class<?> type : records) {
      JavaSerialization.checkFilterAllows(type);
    }
  }
}
