package org.gamelan.launcher.job;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.gamelan.launcher.profile.Run;
import org.gamelan.profile.Recording;

/** The files in which one host's ranks record themselves for a profile, and their way home. */
final class HostRecords {
  private final Path folder;
  private final List<Integer> ranks;
  private long epoch;
  private long clockError;

  HostRecords(Path folder, List<Integer> ranks) {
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

  private byte[] read(int rank) throws IOException {
    return Files.exists(file(rank)) ? Files.readAllBytes(file(rank)) : new byte[0];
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
