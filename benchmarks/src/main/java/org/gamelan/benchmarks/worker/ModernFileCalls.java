package org.gamelan.benchmarks.worker;

import java.nio.file.Path;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.file.FileMode;
import org.gamelan.file.FileView;
import org.gamelan.file.ParallelFile;

/** A temporary file, through Gamelan's own API. */
final class ModernFileCalls implements FileCalls {
  private final ParallelFile file;

  ModernFileCalls(Communicator world) {
    long job = world.broadcast(ProcessHandle.current().pid(), 0);
    Path path = Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp"), "gamelan-benchmark-" + job);
    file =
        ParallelFile.open(
            world,
            path,
            FileMode.CREATE,
            FileMode.EXCLUSIVE,
            FileMode.READ_WRITE,
            FileMode.DELETE_ON_CLOSE);
  }

  @Override
  public void setView(long[] sizes, long[] counts, long[] starts) {
    if (sizes.length == 1) {
      file.setView(FileView.of(starts[0] * Double.BYTES, Datatype.DOUBLE, Datatype.DOUBLE));
      return;
    }
    Datatype box = Datatype.DOUBLE.subarray(sizes, counts, starts).commit();
    file.setView(FileView.of(0, Datatype.DOUBLE, box));
  }

  @Override
  public void write(Object view, boolean collective) {
    if (collective) {
      file.writeAtAll(0, view);
    } else {
      file.writeAt(0, view);
    }
  }

  @Override
  public void read(Object view, boolean collective) {
    if (collective) {
      file.readAtAll(0, view);
    } else {
      file.readAt(0, view);
    }
  }

  @Override
  public void empty() {
    file.setSize(0);
  }

  @Override
  public void close() {
    file.close();
  }
}
