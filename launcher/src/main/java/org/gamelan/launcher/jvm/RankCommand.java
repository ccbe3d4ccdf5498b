package org.gamelan.launcher.jvm;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The exact command that starts a rank.
 *
 * @param isJava whether it starts a JVM
 * @param advice looks for what to add to the report when the rank has failed
 */
public record RankCommand(List<String> words, boolean isJava, Supplier<Optional<String>> advice) {}
