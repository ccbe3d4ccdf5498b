package org.gamelan.cursor;

import java.util.List;
import org.gamelan.datatype.layout.Rows;

/** Moves evenly spaced elements between rectangular rows and a stage of bytes. */
interface GridCopy {
  /** A copy of the loop for each primitive, so that each sees only one class of row. */
  ClassValue<GridCopy> BY_PRIMITIVE =
      new ClassValue<>() {
        @Override
        protected GridCopy computeValue(Class<?> primitive) {
          return (GridCopy) Clones.instantiate(Elements.class, List.of());
        }
      };

  /** The parameters are those of {@link ElementMover#stage}. */
  void copy(
      Rows rows,
      long index,
      long step,
      int count,
      byte[] stage,
      int position,
      int spacing,
      boolean toStage);
}
