package org.gamelan.window.access;

/** What an access does to the target's memory. */
public enum AccessKind {
  PUT("put", false),
  GET("get", true),
  ACCUMULATE("accumulate", false),
  GET_ACCUMULATE("getAccumulate", true),
  COMPARE_AND_SWAP("compareAndSwap", true);

  private final String call;
  private final boolean fetches;

  AccessKind(String call, boolean fetches) {
    this.call = call;
    this.fetches = fetches;
  }

  /** The name that errors give. */
  public String call() {
    return call;
  }

  /** Whether the origin learns what the memory held. */
  public boolean fetches() {
    return fetches;
  }

  /** Whether it is atomic with respect to the others of which this is true. */
  public boolean isAtomic() {
    return this != PUT && this != GET;
  }
}
