package org.gamelan.profile;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.gamelan.communicator.Communicator;
import org.gamelan.event.Event;
import org.gamelan.os.CallLine;
import org.gamelan.settings.Setting;
import org.gamelan.tool.Tools;
import org.jspecify.annotations.Nullable;

/** The recording of a rank that its launcher has asked for, from its start to its finalize. */
public final class Recording {
  /** The environment variable that holds an {@link #order}. */
  public static final String VARIABLE = "GAMELAN_LAUNCHER_RECORD";

  private static final long SAMPLE_NANOS = 20_000_000;

  /** A class and not a lambda, as below: the first use of a lambda takes milliseconds. */
  private static final class OwnStack implements Supplier<CallLine> {
    @Override
    public CallLine get() {
      return CallLine.of(Thread.currentThread());
    }
  }

  private final class Sampler extends Thread {
    Sampler() {
      super(null, null, "gamelan-profiler", 0, false);
      setDaemon(true);
    }

    /** The pauses vary, so that they keep no step with a program's own. */
    @Override
    public void run() {
      for (long last = System.nanoTime(); !isOver; ) {
        LockSupport.parkNanos(
            SAMPLE_NANOS / 2 + ThreadLocalRandom.current().nextLong(SAMPLE_NANOS));
        long now = System.nanoTime();
        recorder.sample(now, now - last);
        last = now;
      }
    }
  }

  private final Recorder recorder;
  private volatile boolean isOver;

  private Recording(Recorder recorder) {
    this.recorder = recorder;
  }

  /**
   * What a launcher tells a rank.
   *
   * @param epoch the job's time 0 on this host's {@link System#nanoTime}
   * @param clockError by how many nanoseconds that may be wrong
   */
  public static String order(long epoch, long clockError, Path file) {
    return epoch + " " + clockError + " " + file;
  }

  /** Starts to record as ordered. If that fails the rank runs on, and its report lacks it. */
  public static @Nullable Recording start(String order, Communicator world) {
    String[] words = order.split(" ", 3);
    var layout = new RecordLayout(world.size());
    MemorySegment memory;
    try {
      memory = RecordFile.map(Path.of(words[2]), layout.bytes());
    } catch (FileAlreadyExistsException e) {
      return null; // The rank has started MPI before, and its record ended with that.
    } catch (IOException e) {
      System.err.println("Rank " + world.rank() + " cannot keep a record for the profile: " + e);
      return null;
    }
    var recorder =
        new Recorder(
            memory, layout, Long.parseLong(words[0]), new OwnStack(), Setting.CALL_LINES.isOn());
    var recording = new Recording(recorder);
    int cores = Setting.CORES.count().orElse(Runtime.getRuntime().availableProcessors());
    recorder.start(
        System.nanoTime(), world.endpoint().context().id(), Long.parseLong(words[1]), cores);
    Tools.open(world).listen(Event.class, recorder);
    recording.new Sampler().start();
    return recording;
  }

  /** Ends the record, as the rank finalizes. */
  public void stop() {
    isOver = true;
    recorder.finish(System.nanoTime());
  }
}
