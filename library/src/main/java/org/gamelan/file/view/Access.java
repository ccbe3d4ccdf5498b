package org.gamelan.file.view;

/**
 * One rank's checked read or write.
 *
 * @param position where it starts among the bytes that the view shows
 * @param bytes its length in the file
 */
public record Access(Tiling tiling, long position, long bytes, Payload payload, boolean writing) {
  public long end() {
    return position + bytes;
  }

  /** The part that lies before the end of a file of that size. The tiling must ascend. */
  public Access within(long fileBytes) {
    long kept = tiling.positionAt(fileBytes, position, end()) - position;
    return new Access(tiling, position, kept, payload, writing);
  }

  public Access with(Payload other) {
    return new Access(tiling, position, bytes, other, writing);
  }
}
