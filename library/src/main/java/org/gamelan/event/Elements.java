package org.gamelan.event;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The components of an event, with those of its traffic in place of that. */
final class Elements {
  private Elements() {}

  static List<String> names(Class<?> type) {
    var names = new ArrayList<String>();
    for (RecordComponent part : type.getRecordComponents()) {
      names.addAll(part.getType().isRecord() ? names(part.getType()) : List.of(part.getName()));
    }
    return List.copyOf(names);
  }

  static Map<String, Object> of(Record whole) {
    var elements = new LinkedHashMap<String, Object>();
    for (RecordComponent part : whole.getClass().getRecordComponents()) {
      try {
        Object value = part.getAccessor().invoke(whole);
        elements.putAll(value instanceof Record inner ? of(inner) : Map.of(part.getName(), value));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
    return Collections.unmodifiableMap(elements);
  }
}
