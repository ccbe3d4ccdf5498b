package mpi;

import java.nio.ByteBuffer;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI, and holds its constants. As in MPJ Express, most of them are not final. */
@SuppressWarnings("NonFinalStaticField")
public class MPI {
  public static final boolean DEBUG = true;
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  /** MPJ's switch between its algorithms. It has no effect. */
  public static boolean isOldSelected;

  public static int UNDEFINED = Numbers.UNDEFINED;
  public static int ANY_SOURCE = Numbers.ANY;
  public static int ANY_TAG = Numbers.ANY;
  public static int PROC_NULL = Numbers.PROC_NULL;

  public static final int IDENT = 0;
  public static final int SIMILAR = 1;
  public static final int UNEQUAL = 2;
  public static final int CONGRUENT = 3;

  public static int GRAPH = 1;
  public static int CART = 2;

  public static int THREAD_SINGLE = 1;
  public static int THREAD_FUNNELED = 2;
  public static int THREAD_SERIALIZED = 3;
  public static int THREAD_MULTIPLE = 4;

  // Keys for Comm.Attr_get.
  public static int TAG_UB = 0;
  public static int HOST = 1;
  public static int IO = 2;

  // Gamelan's messages take no room beyond their data.
  public static int BSEND_OVERHEAD;
  public static int SEND_OVERHEAD;
  public static int RECV_OVERHEAD;

  public static Datatype NULL = new Datatype() {};
  public static Datatype BYTE = Datatype.of(Shape.of(Element.BYTE));
  public static Datatype CHAR = Datatype.of(Shape.of(Element.CHAR));
  public static Datatype SHORT = Datatype.of(Shape.of(Element.SHORT));
  public static Datatype BOOLEAN = Datatype.of(Shape.of(Element.BOOLEAN));
  public static Datatype INT = Datatype.of(Shape.of(Element.INT));
  public static Datatype LONG = Datatype.of(Shape.of(Element.LONG));
  public static Datatype FLOAT = Datatype.of(Shape.of(Element.FLOAT));
  public static Datatype DOUBLE = Datatype.of(Shape.of(Element.DOUBLE));
  public static Datatype PACKED = Datatype.of(Shape.of(Element.PACKED));
  public static Datatype LB = Datatype.of(Shape.marker(true));
  public static Datatype UB = Datatype.of(Shape.marker(false));

  /** An element of any array of objects, such as a row of a matrix. */
  public static Datatype OBJECT = Datatype.of(Shape.of(Element.OBJECT));

  // A value and then an index, as two elements of one array.
  public static Datatype SHORT2 = pair(org.gamelan.datatype.Datatype.SHORT2, Element.SHORT);
  public static Datatype INT2 = pair(org.gamelan.datatype.Datatype.INT2, Element.INT);
  public static Datatype LONG2 = pair(org.gamelan.datatype.Datatype.LONG2, Element.LONG);
  public static Datatype FLOAT2 = pair(org.gamelan.datatype.Datatype.FLOAT2, Element.FLOAT);
  public static Datatype DOUBLE2 = pair(org.gamelan.datatype.Datatype.DOUBLE2, Element.DOUBLE);

  public static Op MAX = new Op(org.gamelan.reduction.Op.MAX, 1);
  public static Op MIN = new Op(org.gamelan.reduction.Op.MIN, 2);
  public static Op SUM = new Op(org.gamelan.reduction.Op.SUM, 3);
  public static Op PROD = new Op(org.gamelan.reduction.Op.PROD, 4);
  public static Op LAND = new Op(org.gamelan.reduction.Op.LAND, 5);
  public static Op BAND = new Op(org.gamelan.reduction.Op.BAND, 6);
  public static Op LOR = new Op(org.gamelan.reduction.Op.LOR, 7);
  public static Op BOR = new Op(org.gamelan.reduction.Op.BOR, 8);
  public static Op LXOR = new Op(org.gamelan.reduction.Op.LXOR, 9);
  public static Op BXOR = new Op(org.gamelan.reduction.Op.BXOR, 10);
  public static Op MAXLOC = new Op(org.gamelan.reduction.Op.MAXLOC, 11);
  public static Op MINLOC = new Op(org.gamelan.reduction.Op.MINLOC, 12);

  public static Intracomm COMM_WORLD = new Intracomm();
  public static Comm COMM_SELF = new Intracomm();
  public static Comm COMM_NULL = new Comm();
  public static Group GROUP_EMPTY = new Group(org.gamelan.group.Group.EMPTY);
  public static Group GROUP_NULL = new Group(null);
  public static Request REQUEST_NULL = new Request();
  public static Status EMPTY_STATUS = new Status(org.gamelan.request.Status.EMPTY);

  public static Errhandler ERRORS_ARE_FATAL = new Errhandler();
  public static Errhandler ERRORS_RETURN = new Errhandler();

  private static volatile Errhandler handler = ERRORS_RETURN;

  public MPI() {}

  private static Datatype pair(org.gamelan.datatype.Datatype pair, Element element) {
    return Datatype.of(Shape.of(pair, element, false, false));
  }

  /**
   * Starts MPI, also again after {@link #Finalize} ({@code MPI_Init}).
   *
   * @return the arguments, less those that the launcher put first
   * @throws MPIException if no launcher started the program, and {@code gamelan.np} is not set
   */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    try {
      World.start();
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
    return World.userArguments(args);
  }

  /** The same as {@link #Init}: any thread may always make any call ({@code MPI_Init_thread}). */
  public static String[] initThread(int required, int provided, String @Nullable [] args) {
    return Init(args);
  }

  /** Waits for all ranks to call it, and ends MPI ({@code MPI_Finalize}). */
  public static void Finalize() throws MPIException {
    try {
      World.finish();
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** Whether MPI has started and not ended ({@code MPI_Initialized}). */
  public static boolean Initialized() throws MPIException {
    return World.LIFETIME.isRunning();
  }

  /** {@code MPI_Is_thread_main}. */
  public static boolean isMainThread() {
    return Errors.get(World::mpi).isMainThread();
  }

  /** {@code MPI_Query_thread}. */
  public static int queryThread() {
    return THREAD_MULTIPLE;
  }

  /**
   * Buffered sends need no buffer, and this one does not limit them ({@code MPI_Buffer_attach}).
   */
  public static void Buffer_attach(ByteBuffer buffer) throws MPIException {}

  /** mpiJava's form of {@link #Buffer_attach(ByteBuffer)}. */
  public static void Buffer_attach(byte[] buffer) throws MPIException {}

  /** Waits for buffered messages to leave ({@code MPI_Buffer_detach}). */
  public static void Buffer_detach() throws MPIException {
    try {
      World.mpi().bufferedSends().flush();
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** {@code MPI_Get_processor_name}. */
  public static String Get_processor_name() throws MPIException {
    return Mpi.processorName();
  }

  /** The handler is only remembered: errors always throw. */
  public static void Errorhandler_set(Errhandler errhandler) throws MPIException {
    handler = errhandler;
  }

  /** The last handler that was set. */
  public static Errhandler Errorhandler_get() throws MPIException {
    return handler;
  }

  /** Seconds since some moment in the past ({@code MPI_Wtime}). */
  public static double Wtime() throws MPIException {
    return Mpi.time();
  }

  /** {@code MPI_Wtick}. */
  public static double Wtick() throws MPIException {
    return Mpi.tick();
  }
}
