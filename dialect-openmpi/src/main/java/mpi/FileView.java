package mpi;

/** What {@link File#setView} was given. */
public final class FileView {
  private final long disp;
  private final Datatype etype;
  private final Datatype filetype;
  private final String datarep;

  /** The displacement is in bytes. */
  public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
    this.disp = disp;
    this.etype = etype;
    this.filetype = filetype;
    this.datarep = datarep;
  }

  /** Where the view starts, in bytes. */
  public long getDisp() {
    return disp;
  }

  /** The unit of offsets. */
  public Datatype getEType() {
    return etype;
  }

  /** The pattern that repeats through the file. */
  public Datatype getFileType() {
    return filetype;
  }

  /** The name of the data representation. */
  public String getDataRep() {
    return datarep;
  }
}
