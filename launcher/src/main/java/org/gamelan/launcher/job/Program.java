package org.gamelan.launcher.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One program of a job, as a command line asks for it.
 *
 * @param ranks how many ranks run it
 * @param words what to run, and its arguments
 * @param directory its ranks' working directory
 * @param environment variables to set for its ranks
 */
public record Program(
    int ranks, List<String> words, Path directory, Map<String, String> environment) {}
