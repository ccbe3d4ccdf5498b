package mpi;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import org.gamelan.pack.Packing;

/** The function of an {@link Op}: {@code inOut = in op inOut}. Override either method. */
public abstract class UserFunction {
  public UserFunction() {}

  /** Works on two arrays of the datatype's element type. */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(
        getClass().getName() + " must override one of the call methods of UserFunction.");
  }

  /** Works on two buffers in native order. Unless overridden, it calls the other form on copies. */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    callOnArrays(in, inOut, count, datatype);
  }

  void callOnArrays(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    Object inOutVec = toArray(inOut, datatype.element);
    call(toArray(in, datatype.element), inOutVec, count, datatype);
    Packing.pack(inOutVec, inOut, 0);
  }

  private static Object toArray(ByteBuffer buffer, Element element) {
    Object array = Array.newInstance(element.primitive, buffer.capacity() / element.bytes);
    Packing.unpack(buffer, 0, array);
    return array;
  }
}
