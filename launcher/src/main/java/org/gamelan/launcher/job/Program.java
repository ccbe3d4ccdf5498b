package org.gamelan.launcher.job;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.gamelan.settings.Setting;

/**
 * One program of a job, as a command line asks for it.
 *
 * @param ranks how many ranks run it
 * @param jvmOptions options for {@code java} that stood before it
 * @param words what to run, and its arguments
 * @param directory its ranks' working directory
 * @param environment variables to set for its ranks
 */
public record Program(
    int ranks,
    List<String> jvmOptions,
    List<String> words,
    Path directory,
    Map<String, String> environment)
    implements Serializable {
  /** A word that stands for each rank's own number. No real argument can hold its first letter. */
  public static final String RANK = "\0rank";

  /** Copies the collections, into kinds that can be sent to another host. */
  public Program {
    jvmOptions = List.copyOf(jvmOptions);
    words = List.copyOf(words);
    environment = Map.copyOf(environment);
  }

  /** What its command line gives a setting, with {@code -D} or else with {@code -x}. */
  Optional<String> given(Setting setting) {
    String option = "-D" + setting.property() + "=";
    return Stream.concat(jvmOptions.stream(), words.stream())
        .filter(word -> word.startsWith(option))
        .map(word -> word.substring(option.length()))
        .findFirst()
        .or(() -> Optional.ofNullable(environment.get(setting.variable())));
  }

  /** Its words, for a reader. */
  String title() {
    return String.join(" ", words).replace(RANK, "RANK");
  }

  /** For each rank of a job of these programs, the index of its own. */
  static List<Integer> ofEachRank(List<Program> programs) {
    var indices = new ArrayList<Integer>();
    for (int index = 0; index < programs.size(); index++) {
      indices.addAll(Collections.nCopies(programs.get(index).ranks(), index));
    }
    return indices;
  }
}
