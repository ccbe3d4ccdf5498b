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

  /** Making {@link RecordHandles} takes milliseconds, so they wait for so many values. */
  static final int USES_TO_UNROLL = 10_000;

  private final RecordParts parts;
  private final List<Form> forms;
  private final List<Class<?>> records;
  private final int fingerprint;

  // Threads may race for these, and then do some work twice.
  private int uses;
  private @Nullable RecordHandles handles;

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
    RecordHandles unrolled = handles;
    if (unrolled != null) {
      unrolled.write(value, out);
      return;
    }
    countUse();
    @Nullable Object[] components = parts.split(value);
    for (int i = 0; i < components.length; i++) {
      forms.get(i).writeNullable(components[i], out);
    }
  }

  @Override
  public Object read(Input in) {
    RecordHandles unrolled = handles;
    if (unrolled != null) {
      return unrolled.read(in);
    }
    countUse();
    @Nullable Object[] components = new Object[forms.size()];
    for (int i = 0; i < components.length; i++) {
      components[i] = forms.get(i).readNullable(in);
    }
    return parts.join(components);
  }

  private void countUse() {
    if (forms.size() <= RecordHandles.MOST_COMPONENTS && ++uses >= USES_TO_UNROLL) {
      handles = new RecordHandles(parts, forms);
    }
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
