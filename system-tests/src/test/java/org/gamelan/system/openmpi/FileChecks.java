package org.gamelan.system.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.openmpi.Checks.WORLD;
import static org.gamelan.system.openmpi.Checks.fails;
import static org.gamelan.system.openmpi.Checks.ints;

import java.nio.file.Path;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;

/** Files. */
final class FileChecks {
  private FileChecks() {}

  private static String newName(int rank) throws MPIException {
    long[] job = {rank == 0 ? ProcessHandle.current().pid() : 0};
    WORLD.bcast(job, 1, MPI.LONG, 0);
    return Path.of(System.getProperty("java.io.tmpdir"), "gamelan-checks-" + job[0]).toString();
  }

  public static void filesAreWrittenAndReadThroughViews(int rank) throws MPIException {
    int amode = MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;
    var file = new File(WORLD, "ufs:" + newName(rank), amode);
    assertThat(file.getAMode()).isEqualTo(amode);
    Datatype column = Datatype.createResized(MPI.INT, 0, 12);
    column.commit();
    file.setView(4L * rank, MPI.INT, column, "external32");
    assertThat(file.getView().getFileType()).isSameAs(column);
    assertThat(file.getTypeExtent(column)).isEqualTo(3);
    file.writeAll(ints(rank), 1, MPI.INT);
    file.iWriteAll(MPI.newIntBuffer(1).put(0, 3 + rank), 1, MPI.INT).waitFor();
    int[] last = ints(6 + rank);
    file.writeAtAllBegin(2, last, 1, MPI.INT);
    fails(MPI.ERR_REQUEST, "readAllBegin", () -> file.readAllEnd(last));
    assertThat(file.writeAtAllEnd(last).getCount(MPI.INT)).isEqualTo(1);
    assertThat(file.getByteOffset(file.getPosition())).isEqualTo(24 + 4L * rank);

    file.setView(0, MPI.INT, MPI.INT, "external32");
    var all = new int[10];
    assertThat(file.iReadAt(0, all, 10, MPI.INT).waitStatus().getCount(MPI.INT)).isEqualTo(9);
    assertThat(all).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 0);
    file.seekShared(-3, MPI.SEEK_END);
    file.readOrdered(all, 1, MPI.INT);
    assertThat(all[0]).isEqualTo(6 + rank);
    file.close();
    fails(MPI.ERR_FILE, "in File.getSize", file::getSize);
  }

  public static void filesThrowTheirErrorsOnEveryRank(int rank) throws MPIException {
    String name = newName(rank);
    WORLD.setErrhandler(MPI.ERRORS_ARE_FATAL);
    fails(MPI.ERR_NO_SUCH_FILE, name, () -> new File(WORLD, name, MPI.MODE_RDONLY));
    fails(MPI.ERR_NO_SUCH_FILE, "in File.delete", () -> File.delete(name));
    fails(MPI.ERR_AMODE, "1024", () -> new File(WORLD, name, 1024));
    var file = new File(WORLD, name, MPI.MODE_CREATE | MPI.MODE_WRONLY | MPI.MODE_DELETE_ON_CLOSE);
    assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
    fails(MPI.ERR_COUNT, "in File.writeAll", () -> file.writeAll(ints(1), 1 - rank, MPI.INT));
    fails(MPI.ERR_ARG, "SEEK_SET", () -> file.seek(0, 0));
    assertThat(file.getSize()).isZero();
    file.close();
    WORLD.setErrhandler(MPI.ERRORS_RETURN);
  }
}
