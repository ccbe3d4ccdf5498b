package org.gamelan.messaging;

/**
 * A message in outline, for reports: one that an operation waits for, or one that nobody took.
 *
 * @param rank the other side's rank in the context; for a receive, it and the tag may be wildcards
 * @param detail see {@link Send#detail}
 */
public record Envelope(boolean outgoing, long context, int rank, int tag, int detail, long bytes) {}
