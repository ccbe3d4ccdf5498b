package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.gamelan.Mpi;
import org.jspecify.annotations.Nullable;

/** Start-up, shut-down, the predefined objects, and buffers. */
public final class MPI extends MPIConstants {
  // Error handlers.
  public static final Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;
  public static final Errhandler ERRORS_ABORT = Errhandler.ABORT;
  public static final Errhandler ERRORS_RETURN = Errhandler.RETURN;

  // Communicators.
  public static final Intracomm COMM_WORLD = new Intracomm();
  public static final Intracomm COMM_SELF = new Intracomm();

  // Operations.
  public static final Op MAX = new Op(org.gamelan.reduction.Op.MAX);
  public static final Op MIN = new Op(org.gamelan.reduction.Op.MIN);
  public static final Op SUM = new Op(org.gamelan.reduction.Op.SUM);
  public static final Op PROD = new Op(org.gamelan.reduction.Op.PROD);
  public static final Op LAND = new Op(org.gamelan.reduction.Op.LAND);
  public static final Op BAND = new Op(org.gamelan.reduction.Op.BAND);
  public static final Op LOR = new Op(org.gamelan.reduction.Op.LOR);
  public static final Op BOR = new Op(org.gamelan.reduction.Op.BOR);
  public static final Op LXOR = new Op(org.gamelan.reduction.Op.LXOR);
  public static final Op BXOR = new Op(org.gamelan.reduction.Op.BXOR);
  public static final Op MINLOC = new Op(org.gamelan.reduction.Op.MINLOC);
  public static final Op MAXLOC = new Op(org.gamelan.reduction.Op.MAXLOC);
  public static final Op REPLACE = new Op(org.gamelan.reduction.Op.REPLACE);
  public static final Op NO_OP = new Op(org.gamelan.reduction.Op.NO_OP);

  // Datatypes.
  public static final Datatype DATATYPE_NULL = new Datatype();
  public static final Datatype BYTE =
      new Datatype(org.gamelan.datatype.Datatype.UNSIGNED_BYTE, Element.BYTE);
  public static final Datatype CHAR =
      new Datatype(org.gamelan.datatype.Datatype.CHAR, Element.CHAR);
  public static final Datatype SHORT =
      new Datatype(org.gamelan.datatype.Datatype.SHORT, Element.SHORT);
  public static final Datatype BOOLEAN =
      new Datatype(org.gamelan.datatype.Datatype.BOOLEAN, Element.BOOLEAN);
  public static final Datatype INT = new Datatype(org.gamelan.datatype.Datatype.INT, Element.INT);
  public static final Datatype LONG =
      new Datatype(org.gamelan.datatype.Datatype.LONG, Element.LONG);
  public static final Datatype FLOAT =
      new Datatype(org.gamelan.datatype.Datatype.FLOAT, Element.FLOAT);
  public static final Datatype DOUBLE =
      new Datatype(org.gamelan.datatype.Datatype.DOUBLE, Element.DOUBLE);
  public static final Datatype FLOAT_COMPLEX =
      new Datatype(org.gamelan.datatype.Datatype.FLOAT_COMPLEX, Element.FLOAT);
  public static final Datatype DOUBLE_COMPLEX =
      new Datatype(org.gamelan.datatype.Datatype.DOUBLE_COMPLEX, Element.DOUBLE);
  public static final Datatype PACKED =
      new Datatype(org.gamelan.datatype.Datatype.PACKED, Element.BYTE);
  public static final Datatype INT2 =
      new Datatype(org.gamelan.datatype.Datatype.INT2, Element.BYTE);
  public static final Datatype SHORT_INT =
      new Datatype(org.gamelan.datatype.Datatype.SHORT_INT, Element.BYTE);
  public static final Datatype LONG_INT =
      new Datatype(org.gamelan.datatype.Datatype.LONG_INT, Element.BYTE);
  public static final Datatype FLOAT_INT =
      new Datatype(org.gamelan.datatype.Datatype.FLOAT_INT, Element.BYTE);
  public static final Datatype DOUBLE_INT =
      new Datatype(org.gamelan.datatype.Datatype.DOUBLE_INT, Element.BYTE);

  // Views of the pair types.
  public static final Int2 int2 = new Int2();
  public static final ShortInt shortInt = new ShortInt();
  public static final LongInt longInt = new LongInt();
  public static final FloatInt floatInt = new FloatInt();
  public static final DoubleInt doubleInt = new DoubleInt();

  // Other objects.
  public static final Request REQUEST_NULL = new Request(null, COMM_WORLD);
  public static final Group GROUP_EMPTY = new Group(org.gamelan.group.Group.EMPTY);
  public static final Info INFO_ENV = new Info(Info.Kind.ENVIRONMENT);
  public static final Info INFO_NULL = new Info(Info.Kind.NULL);

  /** An instance has no use: every member is static. */
  public MPI() {}

  /** Joins the job, and returns a copy of the arguments ({@code MPI_Init}). */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    InitThread(args, THREAD_MULTIPLE);
    return args == null ? new String[0] : args.clone();
  }

  /** Grants the level that is asked for; all are thread-safe ({@code MPI_Init_thread}). */
  public static int InitThread(String @Nullable [] args, int required) throws MPIException {
    Errors.run(() -> World.start(required));
    return required;
  }

  /** {@code MPI_Query_thread}. */
  public static int queryThread() throws MPIException {
    return Errors.get(World::threadLevel);
  }

  /** {@code MPI_Is_thread_main}. */
  public static boolean isThreadMain() throws MPIException {
    return Errors.get(() -> World.mpi().isMainThread());
  }

  /** Waits for every rank to get here, and leaves the job ({@code MPI_Finalize}). */
  public static void Finalize() throws MPIException {
    Errors.run(World::finish);
  }

  /** {@code MPI_Initialized}. */
  public static boolean isInitialized() throws MPIException {
    return World.LIFETIME.hasStarted();
  }

  /** {@code MPI_Finalized}. */
  public static boolean isFinalized() throws MPIException {
    return World.LIFETIME.hasFinished();
  }

  /** {@code MPI_Wtime}. */
  public static double wtime() throws MPIException {
    return Mpi.time();
  }

  /** {@code MPI_Wtick}. */
  public static double wtick() throws MPIException {
    return Mpi.tick();
  }

  /** {@code MPI_Get_version}. */
  public static Version getVersion() {
    return new Version();
  }

  /** {@code MPI_Get_library_version}. */
  public static String getLibVersion() {
    return Mpi.libraryVersion();
  }

  /** {@code MPI_Get_processor_name}. */
  public static String getProcessorName() throws MPIException {
    return Errors.get(Mpi::processorName);
  }

  /** Limits buffered sends to the length of the array ({@code MPI_Buffer_attach}). */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    Errors.run(() -> World.attach(buffer));
  }

  /** Waits for buffered sends to leave, and returns the array ({@code MPI_Buffer_detach}). */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    return Errors.<byte @Nullable []>get(World::detach);
  }

  /** Does nothing, as the standard prescribes without a profiler ({@code MPI_Pcontrol}). */
  public static void pControl(int level, @Nullable Object argument) {}

  /** So many zero bytes, direct and in native order ({@code MPI_Alloc_mem}). */
  public static ByteBuffer newByteBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.BYTE);
  }

  /** So many zero chars, direct and in native order ({@code MPI_Alloc_mem}). */
  public static CharBuffer newCharBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.CHAR).asCharBuffer();
  }

  /** So many zero shorts, direct and in native order ({@code MPI_Alloc_mem}). */
  public static ShortBuffer newShortBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.SHORT).asShortBuffer();
  }

  /** So many zero ints, direct and in native order ({@code MPI_Alloc_mem}). */
  public static IntBuffer newIntBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.INT).asIntBuffer();
  }

  /** So many zero longs, direct and in native order ({@code MPI_Alloc_mem}). */
  public static LongBuffer newLongBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.LONG).asLongBuffer();
  }

  /** So many zero floats, direct and in native order ({@code MPI_Alloc_mem}). */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.FLOAT).asFloatBuffer();
  }

  /** So many zero doubles, direct and in native order ({@code MPI_Alloc_mem}). */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return Allocations.allocate(capacity, Element.DOUBLE).asDoubleBuffer();
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static ByteBuffer slice(ByteBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice().order(ByteOrder.nativeOrder());
  }

  /** A view of the array from an offset on. */
  public static ByteBuffer slice(byte[] array, int offset) {
    return slice(ByteBuffer.wrap(array), offset);
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static CharBuffer slice(CharBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice();
  }

  /** A view of the array from an offset on. */
  public static CharBuffer slice(char[] array, int offset) {
    return slice(CharBuffer.wrap(array), offset);
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static ShortBuffer slice(ShortBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice();
  }

  /** A view of the array from an offset on. */
  public static ShortBuffer slice(short[] array, int offset) {
    return slice(ShortBuffer.wrap(array), offset);
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static IntBuffer slice(IntBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice();
  }

  /** A view of the array from an offset on. */
  public static IntBuffer slice(int[] array, int offset) {
    return slice(IntBuffer.wrap(array), offset);
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static LongBuffer slice(LongBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice();
  }

  /** A view of the array from an offset on. */
  public static LongBuffer slice(long[] array, int offset) {
    return slice(LongBuffer.wrap(array), offset);
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static FloatBuffer slice(FloatBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice();
  }

  /** A view of the array from an offset on. */
  public static FloatBuffer slice(float[] array, int offset) {
    return slice(FloatBuffer.wrap(array), offset);
  }

  /** A view from an offset on. The buffer is cleared, and its position left at the offset. */
  public static DoubleBuffer slice(DoubleBuffer buffer, int offset) {
    return buffer.clear().position(offset).slice();
  }

  /** A view of the array from an offset on. */
  public static DoubleBuffer slice(double[] array, int offset) {
    return slice(DoubleBuffer.wrap(array), offset);
  }
}
