package org.gamelan.file.view;

import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Prefix;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.file.FileView;
import org.jspecify.annotations.Nullable;

/** A rank's checked view. Immutable. */
public final class View {
  private final FileView given;
  private final Representation representation;
  private final long unit;
  private final Tiling tiling;

  /** Throws if the view is not one that the standard allows. */
  public View(FileView view, Representations known, boolean checksTypes) {
    Layout etype = Datatype.committedLayout(view.etype());
    Layout filetype = Datatype.committedLayout(view.filetype());
    given = copy(view);
    representation = known.find(view.representation());
    if (etype.size() == 0) {
      throw ViewErrors.emptyEtype(view.etype());
    } else if (filetype.size() % etype.size() != 0
        || (checksTypes && !haveAlikeElements(etype, filetype, filetype.size()))) {
      throw ViewErrors.notOfEtypes(view.filetype(), view.etype());
    }
    unit = representation.layout(view.etype()).size();
    tiling =
        new Tiling(view.displacement(), given.filetype(), representation.layout(view.filetype()));
  }

  private static boolean haveAlikeElements(Layout one, Layout other, long bytes) {
    return bytes == 0 || Signatures.match(signature(one, bytes), signature(other, bytes));
  }

  private static int signature(Layout layout, long bytes) {
    int uniform = layout.uniformSignature();
    return uniform != Signatures.NONE
        ? uniform
        : Signatures.of(new Prefix().of(layout.shape(), bytes));
  }

  private static FileView copy(FileView view) {
    return new FileView(
        view.displacement(),
        view.etype().handle(),
        view.filetype().handle(),
        view.representation());
  }

  /** What the user gave, with types that the user may free. */
  public FileView describe() {
    return copy(given);
  }

  /** The bytes of an etype in the file. */
  public long unit() {
    return unit;
  }

  public Tiling tiling() {
    return tiling;
  }

  /** The extent of a type in the file. */
  public long extent(Datatype type) {
    Datatype.committedLayout(type == null || type.isFreed() ? type : type.handle());
    return representation.layout(type).extent();
  }

  /** Opens a user's buffer, and checks that it is made of etypes. */
  public Payload open(@Nullable Object buffer, boolean writing, boolean checksTypes) {
    var cursor = new Cursor();
    cursor.open(buffer, !writing);
    if (!writing) {
      cursor.refuseOverlap();
    }
    Payload payload = representation.payload(cursor);
    Datatype etype = given.etype();
    if (payload.bytes() % unit != 0) {
      throw ViewErrors.notWholeEtypes(payload.bytes(), etype, unit);
    } else if (checksTypes
        && !haveAlikeElements(etype.layout(), cursor.type().layout(), cursor.size())) {
      throw ViewErrors.wrongElements(cursor.describeSignature(cursor.size()), etype);
    }
    return payload;
  }

  /** Puts an opened buffer at an offset. */
  public Access place(Payload payload, long offset, boolean writing) {
    long position = position(offset);
    long bytes = !writing && tiling.isEmpty() ? 0 : payload.bytes();
    if (bytes > 0) {
      tiling.check(offset, position, bytes, writing);
    }
    return new Access(tiling, position, bytes, payload, writing);
  }

  /** Throws unless the offset is one that a pointer can have. */
  public long position(long offset) {
    if (offset < 0 || offset > Tiling.LARGEST / unit) {
      throw ViewErrors.badOffset(offset);
    }
    return offset * unit;
  }

  /** The byte of the file at an offset. */
  public long byteOffset(long offset) {
    long position = position(offset);
    if (!tiling.isEmpty()) {
      tiling.check(offset, position, 1, false);
    }
    return tiling.place(position);
  }

  /** The offset of the first etype that starts at or past the end of a file of that size. */
  public long endOffset(long fileBytes) {
    return Math.ceilDiv(tiling.positionAt(fileBytes), unit);
  }
}
