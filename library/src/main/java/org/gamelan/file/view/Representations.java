package org.gamelan.file.view;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.file.Conversion;
import org.gamelan.file.FileView;
import org.jspecify.annotations.Nullable;

/** The representations that one rank knows by name. Thread-safe. */
public final class Representations {
  /** {@code MPI_MAX_DATAREP_STRING}, less the end of a C string. */
  private static final int LONGEST_NAME = 127;

  private final Map<String, Representation> known =
      new ConcurrentHashMap<>(
          Map.of(
              FileView.NATIVE, Representation.NATIVE,
              FileView.INTERNAL, Representation.EXTERNAL32,
              FileView.EXTERNAL32, Representation.EXTERNAL32));

  public static Representations of(LocalRank local) {
    return local.shared(Representations.class, Representations::new);
  }

  public void register(@Nullable String name, @Nullable Conversion conversion) {
    if (name == null || name.isEmpty() || name.length() > LONGEST_NAME || conversion == null) {
      throw ViewErrors.badRegistration(LONGEST_NAME);
    } else if (known.putIfAbsent(name, new UserRepresentation(name, conversion)) != null) {
      throw ViewErrors.duplicateRepresentation(name);
    }
  }

  /** Programs write the standard's three names in capitals too. */
  Representation find(@Nullable String name) {
    Representation found = name == null ? null : known.get(name);
    if (found == null && name != null) {
      found = known.get(name.toLowerCase(Locale.ROOT));
      found = found instanceof UserRepresentation ? null : found;
    }
    if (found == null) {
      throw ViewErrors.unknownRepresentation(name);
    }
    return found;
  }
}
