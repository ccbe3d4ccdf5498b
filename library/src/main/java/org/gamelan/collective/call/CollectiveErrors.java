package org.gamelan.collective.call;

import java.util.Arrays;
import java.util.List;
import org.gamelan.codec.Encoder;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/** What can go wrong with a collective. */
public final class CollectiveErrors {
  private static final String SAME_ORDER =
      " Every rank must make the same collective calls, in the same order, with the same root and"
          + " operation.";

  private CollectiveErrors() {}

  public static MpiException badRoot(int root, int ranks, boolean betweenGroups) {
    return new MpiException(
        ErrorClass.ROOT,
        betweenGroups
            ? ("the root is %d. On an intercommunicator the root gives ROOT, the rest of its group"
                    + " PROC_NULL, and the other group the root's rank, here 0 to %d.")
                .formatted(root, ranks - 1)
            : "the root is %d, but the ranks of this communicator are 0 to %d. Give one of those."
                .formatted(root, ranks - 1));
  }

  static MpiException misplaced(Blocks given) {
    return new MpiException(
        ErrorClass.BUFFER,
        given == Blocks.IN_PLACE
            ? "IN_PLACE is not allowed here. It replaces the send buffer of a rank that receives, or"
                + " the root's receive buffer in a scatter, and never on an intercommunicator."
            : "Blocks were given where one buffer belongs. Use the collective whose name ends in v.");
  }

  static MpiException noBlocks(String role) {
    return new MpiException(
        ErrorClass.BUFFER,
        "the %s buffer counts at this rank, but has no blocks. Give Blocks.of(buffer, counts)."
            .formatted(role));
  }

  static MpiException noOperation() {
    return new MpiException(ErrorClass.OP, "the operation is null. Give one, such as Op.SUM.");
  }

  static MpiException notBetweenGroups(Kind kind) {
    return new MpiException(
        ErrorClass.COMM,
        "an intercommunicator has no %s. Merge its groups first.".formatted(kind.call()));
  }

  static MpiException notDivisible(Operand all, int blocks) {
    return new MpiException(
        ErrorClass.COUNT,
        ("the %s buffer holds %d %s, which do not make %d equal blocks. Give a multiple of %4$d, or"
                + " use the collective that takes counts.")
            .formatted(all.role(), all.items(), all.type(), blocks));
  }

  static MpiException notOneBlockEach(Operand own, Operand all, int ranks) {
    return new MpiException(
        ErrorClass.COUNT,
        ("the %s buffer holds %s (%d bytes), but it must hold the %s buffer's %s for each of %d"
                + " ranks (%d bytes). Resize it, or give part of it with Data.slice.")
            .formatted(
                all.role(),
                all.describe(0),
                all.bytes(),
                own.role(),
                own.describe(0),
                ranks,
                own.bytes() * ranks));
  }

  static MpiException ownBlocksDiffer(Operand one, int oneBlock, Operand other, int otherBlock) {
    boolean sameLength = one.bytes(oneBlock) == other.bytes(otherBlock);
    return new MpiException(
        sameLength ? ErrorClass.TYPE : ErrorClass.COUNT,
        "%s, but %s. They must be the same%s."
            .formatted(
                contents(one, oneBlock),
                contents(other, otherBlock),
                sameLength ? "" : ": resize one, or give part of it with Data.slice"));
  }

  private static String contents(Operand operand, int block) {
    return "%sthe %s buffer holds %s"
        .formatted(
            operand.blocks() > 1 ? "this rank's block of " : "",
            operand.role(),
            operand.describe(block));
  }

  static MpiException countsDiffer(long[] counts, Operand all) {
    return new MpiException(
        ErrorClass.COUNT,
        "the counts add up to %.0f, but the data to reduce is %d %s. They must be equal."
            .formatted(Arrays.stream(counts).asDoubleStream().sum(), all.items(), all.type()));
  }

  /** Another rank is in another collective, or has another root or operation. */
  public static MpiException callsDiffer(Call call, String other, int detail) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "rank %d called %s, but %s called %s.%s"
            .formatted(
                call.rank(),
                Detail.describe(call.detail),
                other,
                Detail.describe(detail),
                SAME_ORDER));
  }

  /** The ranks' last calls differed, though neither had to wait for the other. */
  public static MpiException earlierCallsDiffer(int rank, int detail, int other, int otherDetail) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "in the collective call before this, rank %d called %s, but rank %d called %s.%s"
            .formatted(
                rank, Detail.describe(detail), other, Detail.describe(otherDetail), SAME_ORDER));
  }

  /** A message of a collective has come that no call of this rank's took. */
  public static MpiException unmatched(int other, int otherDetail) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "earlier, rank %d called %s, but this rank made another call in its place, or none.%s"
            .formatted(other, Detail.describe(otherDetail), SAME_ORDER));
  }

  /** A message of a collective was sent to a rank that had finalized. */
  public static MpiException unheard(int other, int detail) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "earlier, this rank called %s, but rank %d finalized with another call in its place, or none.%s"
            .formatted(Detail.describe(detail), other, SAME_ORDER));
  }

  /** Another rank's data has another length or other types than this rank expects of it. */
  public static MpiException dataDiffers(
      Call call, String other, int signature, long bytes, int ownSignature, long ownBytes) {
    boolean sums = call.isBetweenGroups() && call.send.blocks() > 0 && call.reduces();
    boolean isPiece = (call.reduces() || call.kind() == Kind.BROADCAST) && ownBytes < call.bytes();
    return new MpiException(
        ErrorClass.NOT_SAME,
        "in %s, %s has %s where rank %d expects %s%s. %s"
            .formatted(
                Detail.describe(call.detail),
                other,
                words(signature, bytes),
                call.rank(),
                words(ownSignature, ownBytes),
                isPiece ? ", as one piece of its " + words(ownSignature, call.bytes()) : "",
                sums
                    ? "Both groups must reduce the same amount, so their counts must have equal sums."
                    : "The ranks must agree on the amount of data and on its basic types."));
  }

  private static String words(int signature, long bytes) {
    if (signature == Signatures.ANY) {
      return bytes == 0 ? "nothing" : bytes + " bytes";
    } else if (Encoder.isParcel(signature)) {
      return "an object";
    }
    return Cursor.describe(signature, bytes)
        .orElse("%d bytes of mixed types (signature %x)".formatted(bytes, signature));
  }

  /** Another rank will never give what this one waits for. */
  public static MpiException leftEarly(Call call, int other) {
    return new MpiException(
            ErrorClass.NOT_SAME,
            ("rank %d will not take part in %s: the call failed there, or that rank freed the"
                    + " communicator or finalized without it.%s")
                .formatted(other, Detail.describe(call.detail), SAME_ORDER))
        .asConsequence();
  }

  public static MpiException failedElsewhere(Call call, String other) {
    return new MpiException(
            ErrorClass.NOT_SAME,
            "%s has failed at %s, whose data this rank needs. See that rank's error."
                .formatted(Detail.describe(call.detail), other))
        .asConsequence();
  }

  public static MpiException concurrent() {
    return new MpiException(
        ErrorClass.COMM,
        "another blocking collective is under way on this communicator. Give each thread a"
            + " duplicate of its own.");
  }

  public static MpiException unknownAlgorithm(String name, List<String> known) {
    return new MpiException(
        ErrorClass.ARG,
        "%s names the algorithm \"%s\". Give some of %s, with commas between them."
            .formatted(Setting.COLLECTIVES.variable(), name, known));
  }
}
