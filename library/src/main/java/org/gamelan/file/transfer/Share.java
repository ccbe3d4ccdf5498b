package org.gamelan.file.transfer;

import java.lang.foreign.MemorySegment;
import org.gamelan.file.view.Pieces;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;

/** The part of a rank's access that lies in one aggregator's window, in one round. */
final class Share {
  final Pieces pieces = new Pieces();
  final Send listing = new Send();
  final Send outgoing = new Send();
  final Receive incoming = new Receive();

  /** The packed bytes, or the room for them. It is empty if the rank has none in the window. */
  MemorySegment data = MemorySegment.NULL;

  boolean isEmpty() {
    return data.byteSize() == 0;
  }

  /** Drops the user's memory. */
  void forget() {
    data = MemorySegment.NULL;
    if (outgoing.isDone() && incoming.isDone()) {
      outgoing.cursor.close();
      incoming.cursor.close();
    }
  }
}
