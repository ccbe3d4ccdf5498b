package org.gamelan.request;

/**
 * One of several requests that has finished.
 *
 * @param index its place among the requests that were given
 * @param status how it ended
 */
public record Completion(int index, Status status) {}
