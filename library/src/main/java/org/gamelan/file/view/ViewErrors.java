package org.gamelan.file.view;

import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.file.Conversion;
import org.jspecify.annotations.Nullable;

/** Mistakes with views and representations. */
final class ViewErrors {
  private ViewErrors() {}

  static MpiException badDisplacement(long displacement) {
    return new MpiException(
        ErrorClass.ARG,
        "the displacement is %d. Give a number of bytes from 0 to 2^62.".formatted(displacement));
  }

  static MpiException emptyEtype(Datatype etype) {
    return new MpiException(
        ErrorClass.TYPE,
        "the etype, %s, has no data, so offsets could count nothing. Give an element's type."
            .formatted(etype));
  }

  static MpiException notOfEtypes(Datatype filetype, Datatype etype) {
    return new MpiException(
        ErrorClass.TYPE,
        "the filetype, %s, is not made of whole etypes, %s. Build it from the etype."
            .formatted(filetype, etype));
  }

  static MpiException negative(Datatype filetype, long lowest) {
    return new MpiException(
        ErrorClass.TYPE,
        ("the filetype, %s, has an element at byte %d. Start it at 0 or later, and move the view's"
                + " displacement instead.")
            .formatted(filetype, lowest));
  }

  static MpiException decreasing(Datatype filetype) {
    return new MpiException(
        ErrorClass.TYPE,
        ("the displacements of the filetype, %s, decrease. Sort them, and put the order into the"
                + " buffer's datatype.")
            .formatted(filetype));
  }

  static MpiException overlapping(Datatype filetype) {
    return new MpiException(
        ErrorClass.TYPE,
        "the filetype, %s, names some bytes twice. Such a view can only be read."
            .formatted(filetype));
  }

  static MpiException emptyFiletype(Datatype filetype) {
    return new MpiException(
        ErrorClass.ARG,
        "the filetype, %s, is empty, so this rank sees no place in the file. Write no data."
            .formatted(filetype));
  }

  static MpiException cannotRepeat(Datatype filetype) {
    return new MpiException(
        ErrorClass.TYPE,
        ("the access goes past the first copy of the filetype, %s, whose extent of %d bytes would"
                + " start the next copy inside it. Resize it to span its data.")
            .formatted(filetype, filetype.extent()));
  }

  static MpiException badOffset(long offset) {
    return new MpiException(
        ErrorClass.ARG,
        "the offset in the view is %d. Stay between its start and byte 2^62 of the file."
            .formatted(offset));
  }

  static MpiException notWholeEtypes(long bytes, Datatype etype, long etypeBytes) {
    return new MpiException(
        ErrorClass.TYPE,
        ("the buffer has %d bytes of the file, which is no whole number of the view's etype, %s, of"
                + " %d. Change the count or the view.")
            .formatted(bytes, etype, etypeBytes));
  }

  static MpiException wrongElements(String buffer, Datatype etype) {
    return new MpiException(
        ErrorClass.TYPE,
        "the buffer holds %s, but the view's etype is %s. Make them alike, or make either BYTE."
            .formatted(buffer, etype));
  }

  static MpiException unknownRepresentation(@Nullable String name) {
    return new MpiException(
        ErrorClass.UNSUPPORTED_DATAREP,
        ("no data representation is named \"%s\". Give native, internal or external32, or register"
                + " it on this rank.")
            .formatted(name));
  }

  static MpiException badRegistration(int longestName) {
    return new MpiException(
        ErrorClass.ARG,
        "a representation needs a conversion, and a name of 1 to %d characters."
            .formatted(longestName));
  }

  static MpiException duplicateRepresentation(String name) {
    return new MpiException(
        ErrorClass.DUP_DATAREP,
        "a data representation is named \"%s\" already. Choose another name.".formatted(name));
  }

  static MpiException badExtent(String name, Datatype type, int extent) {
    return new MpiException(
        ErrorClass.CONVERSION,
        "the representation \"%s\" gives %s an extent of %d. Return 1 to %d."
            .formatted(name, type, extent, Conversion.MAX_EXTENT));
  }

  static MpiException conversionFailed(String name, Datatype type, RuntimeException cause) {
    return new MpiException(
        ErrorClass.CONVERSION,
        "the representation \"%s\" threw %s for %s.".formatted(name, cause, type),
        cause);
  }

  static MpiException tooDeep(int most) {
    return new MpiException(
        ErrorClass.TYPE,
        ("the datatype nests more than %d constructors, which only the native representation"
                + " allows. Build it in fewer steps.")
            .formatted(most));
  }
}
