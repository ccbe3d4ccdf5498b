package mpi;

import org.gamelan.Mpi;
import org.gamelan.error.ErrorClass;

/**
 * The numbers of {@link MPI}, with Open MPI's values. As there, none is a compile-time constant, so
 * a class file never holds a copy.
 */
public abstract sealed class MPIConstants permits MPI {
  // Special ranks, tags and counts.
  public static final int ANY_SOURCE = linked(-1);
  public static final int ANY_TAG = linked(-1);
  public static final int PROC_NULL = linked(-2);
  public static final int ROOT = linked(-4);
  public static final int UNDEFINED = linked(Mpi.UNDEFINED);

  // Levels of thread support.
  public static final int THREAD_SINGLE = linked(0);
  public static final int THREAD_FUNNELED = linked(1);
  public static final int THREAD_SERIALIZED = linked(2);
  public static final int THREAD_MULTIPLE = linked(3);

  // Kinds of topology.
  public static final int CART = linked(1);
  public static final int GRAPH = linked(2);
  public static final int DIST_GRAPH = linked(3);

  // Results of comparisons.
  public static final int IDENT = linked(0);
  public static final int CONGRUENT = linked(1);
  public static final int SIMILAR = linked(2);
  public static final int UNEQUAL = linked(3);

  // Attribute keys.
  public static final int KEYVAL_INVALID = linked(-1);
  public static final int TAG_UB = linked(0);
  public static final int HOST = linked(1);
  public static final int IO = linked(2);
  public static final int WTIME_IS_GLOBAL = linked(3);
  public static final int APPNUM = linked(4);
  public static final int LASTUSEDCODE = linked(5);
  public static final int UNIVERSE_SIZE = linked(6);
  public static final int WIN_BASE = linked(7);
  public static final int WIN_SIZE = linked(8);
  public static final int WIN_DISP_UNIT = linked(9);

  // The version of the standard.
  public static final int VERSION = linked(Mpi.VERSION);
  public static final int SUBVERSION = linked(Mpi.SUBVERSION);

  // Sizes. The library's own limits are no lower.
  public static final int BSEND_OVERHEAD = linked(128);
  public static final int MAX_OBJECT_NAME = linked(64);
  public static final int MAX_PORT_NAME = linked(1024);
  public static final int MAX_DATAREP_STRING = linked(128);
  public static final int MAX_INFO_KEY = linked(36);
  public static final int MAX_INFO_VAL = linked(256);

  // Layouts of arrays.
  public static final int ORDER_C = linked(0);
  public static final int ORDER_FORTRAN = linked(1);
  public static final int DISTRIBUTE_BLOCK = linked(0);
  public static final int DISTRIBUTE_CYCLIC = linked(1);
  public static final int DISTRIBUTE_NONE = linked(2);
  public static final int DISTRIBUTE_DFLT_DARG = linked(-1);

  // Files.
  public static final int MODE_CREATE = linked(1);
  public static final int MODE_RDONLY = linked(2);
  public static final int MODE_WRONLY = linked(4);
  public static final int MODE_RDWR = linked(8);
  public static final int MODE_DELETE_ON_CLOSE = linked(16);
  public static final int MODE_UNIQUE_OPEN = linked(32);
  public static final int MODE_EXCL = linked(64);
  public static final int MODE_APPEND = linked(128);
  public static final int MODE_SEQUENTIAL = linked(256);
  public static final int DISPLACEMENT_CURRENT = linked(-54278278);
  public static final int SEEK_SET = linked(600);
  public static final int SEEK_CUR = linked(602);
  public static final int SEEK_END = linked(604);

  // Windows.
  public static final int MODE_NOCHECK = linked(1);
  public static final int MODE_NOPRECEDE = linked(2);
  public static final int MODE_NOPUT = linked(4);
  public static final int MODE_NOSTORE = linked(8);
  public static final int MODE_NOSUCCEED = linked(16);
  public static final int LOCK_EXCLUSIVE = linked(1);
  public static final int LOCK_SHARED = linked(2);

  // Error classes.
  public static final int SUCCESS = ErrorCodes.of(ErrorClass.SUCCESS);
  public static final int ERR_BUFFER = ErrorCodes.of(ErrorClass.BUFFER);
  public static final int ERR_COUNT = ErrorCodes.of(ErrorClass.COUNT);
  public static final int ERR_TYPE = ErrorCodes.of(ErrorClass.TYPE);
  public static final int ERR_TAG = ErrorCodes.of(ErrorClass.TAG);
  public static final int ERR_COMM = ErrorCodes.of(ErrorClass.COMM);
  public static final int ERR_RANK = ErrorCodes.of(ErrorClass.RANK);
  public static final int ERR_REQUEST = ErrorCodes.of(ErrorClass.REQUEST);
  public static final int ERR_ROOT = ErrorCodes.of(ErrorClass.ROOT);
  public static final int ERR_GROUP = ErrorCodes.of(ErrorClass.GROUP);
  public static final int ERR_OP = ErrorCodes.of(ErrorClass.OP);
  public static final int ERR_TOPOLOGY = ErrorCodes.of(ErrorClass.TOPOLOGY);
  public static final int ERR_DIMS = ErrorCodes.of(ErrorClass.DIMS);
  public static final int ERR_ARG = ErrorCodes.of(ErrorClass.ARG);
  public static final int ERR_UNKNOWN = ErrorCodes.of(ErrorClass.UNKNOWN);
  public static final int ERR_TRUNCATE = ErrorCodes.of(ErrorClass.TRUNCATE);
  public static final int ERR_OTHER = ErrorCodes.of(ErrorClass.OTHER);
  public static final int ERR_INTERN = ErrorCodes.of(ErrorClass.INTERN);
  public static final int ERR_IN_STATUS = ErrorCodes.of(ErrorClass.IN_STATUS);
  public static final int ERR_PENDING = ErrorCodes.of(ErrorClass.PENDING);
  public static final int ERR_ACCESS = ErrorCodes.of(ErrorClass.ACCESS);
  public static final int ERR_AMODE = ErrorCodes.of(ErrorClass.AMODE);
  public static final int ERR_ASSERT = ErrorCodes.of(ErrorClass.ASSERT);
  public static final int ERR_BAD_FILE = ErrorCodes.of(ErrorClass.BAD_FILE);
  public static final int ERR_BASE = ErrorCodes.of(ErrorClass.BASE);
  public static final int ERR_CONVERSION = ErrorCodes.of(ErrorClass.CONVERSION);
  public static final int ERR_DISP = ErrorCodes.of(ErrorClass.DISP);
  public static final int ERR_DUP_DATAREP = ErrorCodes.of(ErrorClass.DUP_DATAREP);
  public static final int ERR_FILE_EXISTS = ErrorCodes.of(ErrorClass.FILE_EXISTS);
  public static final int ERR_FILE_IN_USE = ErrorCodes.of(ErrorClass.FILE_IN_USE);
  public static final int ERR_FILE = ErrorCodes.of(ErrorClass.FILE);
  public static final int ERR_INFO_KEY = ErrorCodes.of(ErrorClass.INFO_KEY);
  public static final int ERR_INFO_NOKEY = ErrorCodes.of(ErrorClass.INFO_NOKEY);
  public static final int ERR_INFO_VALUE = ErrorCodes.of(ErrorClass.INFO_VALUE);
  public static final int ERR_INFO = ErrorCodes.of(ErrorClass.INFO);
  public static final int ERR_IO = ErrorCodes.of(ErrorClass.IO);
  public static final int ERR_KEYVAL = ErrorCodes.of(ErrorClass.KEYVAL);
  public static final int ERR_LOCKTYPE = ErrorCodes.of(ErrorClass.LOCKTYPE);
  public static final int ERR_NAME = ErrorCodes.of(ErrorClass.NAME);
  public static final int ERR_NO_MEM = ErrorCodes.of(ErrorClass.NO_MEM);
  public static final int ERR_NOT_SAME = ErrorCodes.of(ErrorClass.NOT_SAME);
  public static final int ERR_NO_SPACE = ErrorCodes.of(ErrorClass.NO_SPACE);
  public static final int ERR_NO_SUCH_FILE = ErrorCodes.of(ErrorClass.NO_SUCH_FILE);
  public static final int ERR_PORT = ErrorCodes.of(ErrorClass.PORT);
  public static final int ERR_PROC_ABORTED = ErrorCodes.of(ErrorClass.PROC_ABORTED);
  public static final int ERR_QUOTA = ErrorCodes.of(ErrorClass.QUOTA);
  public static final int ERR_READ_ONLY = ErrorCodes.of(ErrorClass.READ_ONLY);
  public static final int ERR_RMA_CONFLICT = ErrorCodes.of(ErrorClass.RMA_CONFLICT);
  public static final int ERR_RMA_SYNC = ErrorCodes.of(ErrorClass.RMA_SYNC);
  public static final int ERR_SERVICE = ErrorCodes.of(ErrorClass.SERVICE);
  public static final int ERR_SIZE = ErrorCodes.of(ErrorClass.SIZE);
  public static final int ERR_SPAWN = ErrorCodes.of(ErrorClass.SPAWN);
  public static final int ERR_UNSUPPORTED_DATAREP = ErrorCodes.of(ErrorClass.UNSUPPORTED_DATAREP);
  public static final int ERR_UNSUPPORTED_OPERATION =
      ErrorCodes.of(ErrorClass.UNSUPPORTED_OPERATION);
  public static final int ERR_WIN = ErrorCodes.of(ErrorClass.WIN);
  public static final int ERR_LASTCODE = linked(92);
  public static final int ERR_SYSRESOURCE = linked(-2);

  MPIConstants() {}

  private static int linked(int value) {
    return value;
  }
}
