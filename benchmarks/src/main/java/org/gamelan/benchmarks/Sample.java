package org.gamelan.benchmarks;

/**
 * One timing.
 *
 * @param nanos the time of one operation
 * @param probeBefore the nanoseconds that a cache line took between the ranks, just before
 * @param probeAfter the same just after
 */
record Sample(double nanos, long probeBefore, long probeAfter) {}
