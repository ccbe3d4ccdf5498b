package org.gamelan.values;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.gamelan.codec.Encoder;
import org.gamelan.codec.Parcel;
import org.gamelan.datatype.Data;
import org.gamelan.members.Members;

/**
 * The collectives on parcels of objects. Each is two plain collectives: the lengths, then the
 * bytes. They finish before anything is thrown or decoded, so one rank's failure strands no other.
 */
public final class Parcels {
  /** A broadcast's first message has the length and the start; short objects need no second. */
  private static final int HEAD_BYTES = 240;

  private static final int FIRST_BYTES = HEAD_BYTES - Integer.BYTES;

  private static final Packer NOTHING = (to, _) -> to.add(null);

  private Parcels() {}

  /** The root gets its own parcel back; its mates in an intercommunicator get a parcel of null. */
  public static Parcel broadcast(Members members, Packer packer, int root) {
    boolean receives = members.contributes(root) && !members.isRoot(root);
    var own = new Outgoing(members, members.isRoot(root) ? packer : NOTHING, receives ? 0 : 1);
    var head = ByteBuffer.allocate(HEAD_BYTES);
    if (!receives) {
      own.first().copyStartTo(head.putInt(own.first().length()));
    }
    members.blocking().broadcast(Data.of(head.array(), HEAD_BYTES, Encoder.TYPE), root);
    int length = head.getInt(0);
    Parcel parcel;
    // The root's mates do not learn the length, so between groups there is always a second.
    if (length <= FIRST_BYTES && members.remote() == null) {
      parcel = new Parcel(head.array(), Integer.BYTES, length);
    } else {
      parcel = receives ? Parcel.blank(length) : own.first();
      members.blocking().broadcast(parcel.data(), root);
    }
    own.throwIfFailed();
    return parcel;
  }

  /** Every rank's parcel at the root, and nothing elsewhere. */
  public static Optional<List<Parcel>> gather(Members members, Packer packer, int root) {
    members.checkRoot(root);
    var own = new Outgoing(members, members.contributes(root) ? packer : NOTHING, 1);
    int[] lengths = allLengths(members, own);
    Parcel[] parcels = members.isRoot(root) ? blanks(lengths) : new Parcel[0];
    members.blocking().gather(own.first().data(), Outgoing.blocks(parcels), root);
    own.throwIfFailed();
    if (members.isRoot(root)) {
      return Optional.of(List.of(parcels));
    }
    for (int rank = 0; rank < lengths.length; rank++) {
      if (lengths[rank] < 0) {
        throw ValueErrors.otherRankFailed(rank);
      }
    }
    return Optional.empty();
  }

  /** Every rank's parcel. */
  public static List<Parcel> allgather(Members members, Packer packer) {
    var own = new Outgoing(members, packer, 1);
    Parcel[] parcels = blanks(allLengths(members, own));
    members.blocking().allgather(own.first().data(), Outgoing.blocks(parcels));
    own.throwIfFailed();
    return List.of(parcels);
  }

  /** This rank's parcel from the root; nothing in the root's group of an intercommunicator. */
  public static Optional<Parcel> scatter(Members members, Packer packer, int root) {
    var own = new Outgoing(members, packer, members.isRoot(root) ? members.peers() : 0);
    int[] length = new int[1];
    members.blocking().scatter(own.signedLengths(), length, root);
    Parcel parcel = blanks(length)[0];
    members.blocking().scatter(own.blocks(), parcel.data(), root);
    own.throwIfFailed();
    return members.contributes(root) ? Optional.of(parcel) : Optional.empty();
  }

  /** The parcel that each rank has for this one. */
  public static List<Parcel> alltoall(Members members, Packer packer) {
    var own = new Outgoing(members, packer, members.peers());
    int[] lengths = new int[members.peers()];
    members.blocking().alltoall(own.signedLengths(), lengths);
    Parcel[] parcels = blanks(lengths);
    members.blocking().alltoall(own.blocks(), Outgoing.blocks(parcels));
    own.throwIfFailed();
    return List.of(parcels);
  }

  private static int[] allLengths(Members members, Outgoing own) {
    int[] lengths = new int[members.peers()];
    members.blocking().allgather(own.signedLengths(), lengths);
    return lengths;
  }

  private static Parcel[] blanks(int[] signedLengths) {
    return Arrays.stream(signedLengths)
        .map(Math::abs)
        .mapToObj(Parcel::blank)
        .toArray(Parcel[]::new);
  }
}
