package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.SocketChannel;

/** Where a {@link Doorman} sends the callers who have proved the secret. */
interface Admission {
  /** Whether the process may have a connection now. If so, it counts until {@link #closed}. */
  boolean admit(long process);

  void closed(long process);

  void handOver(long process, SocketChannel channel);

  /** Says that no caller can be let in, which all of them would wait for in silence. */
  void cannotAccept(IOException cause);
}
