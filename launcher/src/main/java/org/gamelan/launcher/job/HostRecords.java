package org.gamelan.launcher.job;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.gamelan.launcher.profile.Run;
import org.gamelan.profile.RecordLayout;
import org.gamelan.profile.Recording;

/** The files in which one host's ranks record themselves for a profile, and their way home. */
final class HostRecords {
  private final Path folder;
  private final List<Integer> ranks;
  private final int jobSize;
  private long epoch;
  private long clockError;

  HostRecords(Path folder, List<Integer> ranks, int jobSize) {
    this.jobSize = jobSize;
    this.folder = folder;
    this.ranks = ranks;
  }

  void create() throws IOException {
    Files.createDirectory(folder);
  }

  /** Says when the job's time 0 is on this host's clock, give or take so many nanoseconds. */
  void setEpoch(long nanoTime, long error) {
    epoch = nanoTime;
    clockError = error;
  }

  /** The value of {@link Recording#VARIABLE} for a rank. */
  String order(int rank) {
    return Recording.order(epoch, clockError, file(rank));
  }

  private Path file(int rank) {
    return folder.resolve(Integer.toString(rank));
  }

  /** The part that is in use, which in a short job is small. */
  private byte[] read(int rank) throws IOException {
    try (var in = new RandomAccessFile(file(rank).toFile(), "r")) {
      var head = new byte[(RecordLayout.CALL_COUNT + 1) * Long.BYTES];
      in.readFully(head);
      long calls =
          ByteBuffer.wrap(head).order(RecordLayout.ORDER).getLong(head.length - Long.BYTES);
      byte[] record = Arrays.copyOf(head, new RecordLayout(jobSize).bytes(calls));
      in.readFully(record, head.length, record.length - head.length);
      return record;
    } catch (FileNotFoundException | EOFException neverBegun) {
      return new byte[0];
    }
  }

  void addTo(Run run) throws IOException {
    for (int rank : ranks) {
      run.add(rank, read(rank));
    }
  }

  /** Sends the records to the launcher, and closes the stream. */
  void send(OutputStream to) throws IOException {
    try (var out = new DataOutputStream(new DeflaterOutputStream(to))) {
      for (int rank : ranks) {
        byte[] record = read(rank);
        out.writeInt(record.length);
        out.write(record);
      }
    }
  }

  /** Takes what another host sends, or as much of it as comes before the host is lost. */
  static void receive(InputStream from, List<Integer> ranks, Run run) {
    try (var in = new DataInputStream(new InflaterInputStream(from))) {
      for (int rank : ranks) {
        run.add(rank, in.readNBytes(in.readInt()));
      }
    } catch (IOException e) {
      // The report names the ranks that have no record.
    }
  }
}
