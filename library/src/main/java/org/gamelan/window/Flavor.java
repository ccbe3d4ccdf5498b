package org.gamelan.window;

/** How a window was made ({@code MPI_WIN_CREATE_FLAVOR}). */
public enum Flavor {
  /** By {@code Window.over}. */
  OVER,
  /** By {@code Window.allocate}. */
  ALLOCATED,
  /** By {@code Window.allocateShared}. */
  SHARED,
  /** By {@code Window.dynamic}. */
  DYNAMIC
}
