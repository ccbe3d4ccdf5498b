package org.gamelan.datatype.layout;

/** Adjacent elements of one basic type. */
public final class Run extends Shape {
  final Basic basic;

  /** A run of so many bytes, which must be a whole number of elements. */
  public Run(Basic basic, long bytes) {
    super(new Prefix().add(basic, bytes >> basic.shift()), bytes, 0, bytes, 0);
    this.basic = basic;
  }

  @Override
  Shape mergeBytes() {
    return new Run(Basic.BYTE, size);
  }

  @Override
  public void walk(long offset, long skip, long bytes, Runs runs) {
    runs.part(offset, skip, bytes, basic);
  }
}
