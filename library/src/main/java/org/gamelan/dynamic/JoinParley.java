package org.gamelan.dynamic;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.gamelan.creation.Parley;

/** A line over the program's own socket. It reads no more than the other end's part. */
record JoinParley(Socket socket) implements Parley {
  private static final int MARK = 0x47616d31;

  /** One process's introduction or card. Both ends can write this much before either reads. */
  private static final int LONGEST = 2048;

  @Override
  public byte[] trade(byte[] own) {
    try {
      var block = ByteBuffer.allocate(2 * Integer.BYTES + own.length);
      socket.getOutputStream().write(block.putInt(MARK).putInt(own.length).put(own).array());
      var in = new DataInputStream(socket.getInputStream());
      int length = in.readInt() == MARK ? in.readInt() : -1;
      if (length < 0 || length > LONGEST) {
        throw new IOException("it holds other data");
      }
      var theirs = new byte[length];
      in.readFully(theirs);
      return theirs;
    } catch (IOException e) {
      throw DynamicErrors.badSocket(e);
    }
  }
}
