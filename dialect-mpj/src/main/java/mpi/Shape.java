package mpi;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.UnaryOperator;
import org.gamelan.datatype.Datatype;
import org.gamelan.dialect.ParallelArrays;

/**
 * A library datatype, measured in array elements. The library sets a type's two bounds together,
 * where {@code MPI.LB} and {@code MPI.UB} set each alone, so this remembers which were set.
 *
 * @param size the elements in one item
 */
record Shape(Datatype library, Element element, long size, boolean lowerSet, boolean upperSet) {
  private static final Datatype NOTHING = Datatype.BYTE.contiguous(0);

  static Shape of(Element element) {
    return of(element.library, element, false, false);
  }

  static Shape of(Datatype library, Element element, boolean lowerSet, boolean upperSet) {
    if (!library.isPredefined()) {
      library.allowOverlap();
    }
    return new Shape(library.commit(), element, element.in(library.size()), lowerSet, upperSet);
  }

  /** {@code MPI.LB} or {@code MPI.UB}. */
  static Shape marker(boolean lower) {
    return of(NOTHING.resized(0, 0), Element.NONE, lower, !lower);
  }

  boolean holdsObjects() {
    return element == Element.OBJECT;
  }

  long lowerBound() {
    return element.in(library.lowerBound());
  }

  long extent() {
    return element.in(library.extent());
  }

  Shape derive(UnaryOperator<Datatype> constructor) {
    return of(constructor.apply(library), element, lowerSet, upperSet);
  }

  static Shape struct(int[] lengths, int[] displacements, mpi.Datatype[] types) {
    int blocks = lengths.length;
    ParallelArrays.checkLength("datatypes", types.length, blocks);
    Shape[] members =
        Arrays.stream(types, 0, blocks).map(mpi.Datatype::shape).toArray(Shape[]::new);
    Element element = commonElement(members);
    Datatype struct =
        Datatype.struct(
            Numbers.scaled(lengths, blocks, 1),
            Numbers.scaled(displacements, blocks, element.bytes),
            Arrays.stream(members).map(Shape::library).toArray(Datatype[]::new));
    var all = new LongSummaryStatistics();
    var lower = new LongSummaryStatistics();
    var upper = new LongSummaryStatistics();
    for (int i = 0; i < blocks; i++) {
      Shape member = members[i];
      if (lengths[i] > 0 && (member.size > 0 || member.lowerSet || member.upperSet)) {
        long start = displacements[i] + member.lowerBound();
        long end = start + lengths[i] * member.extent();
        all.accept(start);
        all.accept(end);
        if (member.lowerSet) {
          lower.accept(start);
        }
        if (member.upperSet) {
          upper.accept(end);
        }
      }
    }
    boolean lowerSet = lower.getCount() > 0;
    boolean upperSet = upper.getCount() > 0;
    if (lowerSet || upperSet) {
      long start = (lowerSet ? lower : all).getMin();
      long end = (upperSet ? upper : all).getMax();
      struct = struct.resized(start * element.bytes, (end - start) * element.bytes);
    }
    return of(struct, element, lowerSet, upperSet);
  }

  private static Element commonElement(Shape[] members) {
    Element common = Element.NONE;
    for (Shape member : members) {
      if (common == Element.NONE) {
        common = member.element;
      } else if (member.element != Element.NONE && member.element != common) {
        throw DialectErrors.mixedStruct(common, member.element);
      }
    }
    return common;
  }
}
