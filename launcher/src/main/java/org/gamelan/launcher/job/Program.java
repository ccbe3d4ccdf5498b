package org.gamelan.launcher.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
    Map<String, String> environment) {
  /** A word that stands for each rank's own number. No real argument can hold its first letter. */
  public static final String RANK = "\0rank";
}
