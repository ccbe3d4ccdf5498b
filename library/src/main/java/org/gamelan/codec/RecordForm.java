package org.gamelan.codec;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record whose components all have forms: each in turn. */
final class RecordForm implements Form {
  /** The most that a record's datatype takes, if they are all two words wide. */
  private static final int MOST_PACKED_COMPONENTS = 120;

  private final RecordParts parts;
  private final List<Form> forms;
  private final List<Class<?>> records;
  private final int fingerprint;

  RecordForm(RecordParts parts, List<Form> forms) {
    this.parts = parts;
    this.forms = List.copyOf(forms);
    records =
        Stream.concat(Stream.of(parts.type()), forms.stream().flatMap(f -> f.records().stream()))
            .distinct()
            .toList();
    fingerprint = parts.fingerprint() + forms.stream().map(Form::fingerprint).toList().hashCode();
  }

  /** Whether every value can be packed. One with a nested record cannot, if that is null. */
  boolean hasDatatype() {
    RecordComponent[] components = parts.type().getRecordComponents();
    return components.length > 0
        && components.length <= MOST_PACKED_COMPONENTS
        && Arrays.stream(components).allMatch(component -> component.getType().isPrimitive());
  }

  @Override
  public void write(Object value, Output out) {
    @Nullable Object[] components = parts.split(value);
    for (int i = 0; i < components.length; i++) {
      forms.get(i).writeNullable(components[i], out);
    }
  }

  @Override
  public Object read(Input in) {
    @Nullable Object[] components = new Object[forms.size()];
    for (int i = 0; i < components.length; i++) {
      components[i] = forms.get(i).readNullable(in);
    }
    return parts.join(components);
  }

  @Override
  public int fingerprint() {
    return fingerprint;
  }

  @Override
  public List<Class<?>> records() {
    return records;
  }
}
