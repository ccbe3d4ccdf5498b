package org.gamelan.diagnosis;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** What the ranks say to each other in search of a deadlock. */
sealed interface Note extends Wire.Writer {
  /**
   * Asks a rank to answer once it stands still, however long that takes.
   *
   * @param inFull whether the answer is to have the rank's standing
   */
  record Question(int asker, int wave, boolean inFull) implements Note {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeBoolean(true);
      out.writeInt(asker);
      out.writeInt(wave);
      out.writeBoolean(inFull);
    }
  }

  /**
   * Says that since the question came, every thread of a rank has tried in vain to go on.
   *
   * @param stamp differs between two answers if anything happened at the rank between them
   * @param balance frames sent, less frames read
   * @param doubt see {@link OtherThreads#doubt}
   * @param standing one, if the question was in full
   */
  record Answer(int rank, int wave, long stamp, long balance, String doubt, List<Standing> standing)
      implements Note {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeBoolean(false);
      out.writeInt(rank);
      out.writeInt(wave);
      out.writeLong(stamp);
      out.writeLong(balance);
      Wire.writeTexts(out, doubt);
      Wire.writeList(out, standing);
    }
  }

  static Note read(DataInput in) throws IOException {
    return in.readBoolean()
        ? new Question(in.readInt(), in.readInt(), in.readBoolean())
        : new Answer(
            in.readInt(),
            in.readInt(),
            in.readLong(),
            in.readLong(),
            in.readUTF(),
            Wire.readList(in, Standing::read));
  }
}
