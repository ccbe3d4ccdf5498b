package org.gamelan.launcher.jvm;

import java.util.List;

/** The exact command that starts a rank, and whether it starts a JVM. */
public record RankCommand(List<String> words, boolean isJava) {}
