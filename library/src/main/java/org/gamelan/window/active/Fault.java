package org.gamelan.window.active;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;

/** An error that a target met, on its way to the origin whose access caused it. */
@SuppressWarnings("EnumOrdinal") // all ranks run the same library
final class Fault {
  private static final int MOST_BYTES = 2000;

  private Fault() {}

  /** Sends the error's words, and returns the detail for the reply that must follow. */
  static int send(Context context, int origin, MpiException error) {
    byte[] words = error.explanation().getBytes(UTF_8);
    var send = new Send();
    send.cursor.open(words, Math.min(words.length, MOST_BYTES), Datatype.BYTE, false);
    context.engine().start(send.to(context, origin, Tags.FAULT));
    return error.errorClass().ordinal();
  }

  /** The error that a reply with that detail announced. */
  static MpiException receive(Context context, int target, int detail, Patience patience) {
    var words = new byte[MOST_BYTES];
    var receive = new Receive();
    receive.cursor.open(words, true);
    context.engine().start(receive.from(context, target, Tags.FAULT));
    patience.await(receive);
    return of(target, detail, ": " + new String(words, 0, (int) receive.bytes(), UTF_8));
  }

  static MpiException withoutWords(int target, int detail) {
    return of(target, detail, ". The next flush or the end of the epoch says why.");
  }

  private static MpiException of(int target, int detail, String rest) {
    return new MpiException(
        ErrorClass.values()[detail], "rank " + target + " of the window refused an access" + rest);
  }
}
