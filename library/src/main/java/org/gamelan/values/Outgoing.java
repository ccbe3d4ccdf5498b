package org.gamelan.values;

import java.util.Arrays;
import org.gamelan.codec.Encoder;
import org.gamelan.codec.Parcel;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.error.MpiException;
import org.gamelan.members.Members;
import org.jspecify.annotations.Nullable;

/**
 * A rank's parcels for one collective. If one cannot be made, each holds that failure instead: the
 * rank still takes part, so that nobody waits for it, and throws afterwards.
 */
final class Outgoing {
  private final Parcel[] parcels;
  private @Nullable MpiException failure;

  Outgoing(Members members, Packer packer, int count) {
    parcels = new Parcel[count];
    var encoder = new Encoder();
    int[] lengths = new int[count];
    try {
      Arrays.setAll(lengths, destination -> packer.pack(encoder, destination));
      for (int i = 0, offset = 0; i < count; offset += lengths[i++]) {
        parcels[i] = new Parcel(encoder.array(), offset, lengths[i]);
      }
    } catch (MpiException e) {
      failure = e;
      var notice = new Encoder();
      int length = notice.addFailure(members.rank(), e);
      Arrays.fill(parcels, new Parcel(notice.array(), 0, length));
    }
  }

  Parcel first() {
    return parcels[0];
  }

  Blocks blocks() {
    return blocks(parcels);
  }

  static Blocks blocks(Parcel[] parcels) {
    return Blocks.of(Arrays.stream(parcels).map(Parcel::data).toArray(Data[]::new));
  }

  /** Negative for a failure, so that ranks that see only the length know of it too. */
  int[] signedLengths() {
    int sign = failure == null ? 1 : -1;
    return Arrays.stream(parcels).mapToInt(parcel -> sign * parcel.length()).toArray();
  }

  @Nullable MpiException failure() {
    return failure;
  }

  void throwIfFailed() {
    if (failure != null) {
      throw failure;
    }
  }
}
