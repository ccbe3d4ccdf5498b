package org.gamelan.dynamic;

import java.io.IOException;
import org.gamelan.creation.Parley;
import org.gamelan.transport.tcp.Conversation;

/** The line between two leaders that have met at a port. */
record SocketParley(Conversation conversation) implements Parley {
  @Override
  public byte[] trade(byte[] own) {
    try {
      return conversation.trade(own);
    } catch (IOException e) {
      throw DynamicErrors.noAnswer(e);
    }
  }

  @Override
  public void close() {
    conversation.close();
  }
}
