package org.gamelan.diagnosis;

/** Where a rank's findings go that are not thrown, or not only. */
public interface Reports {
  /** Says that the job has failed, though its ranks may yet report a better reason. Returns. */
  default void condemn(String report) {}

  /** Tells of something that a rank left undone. The deed completes "rank R ...". */
  default void warn(int rank, String deed) {
    var warnings = new Warnings();
    warnings.add(rank, deed);
    warnings.text().ifPresent(System.err::println);
  }
}
