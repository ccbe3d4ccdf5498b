package org.gamelan.launcher.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gamelan.launcher.LaunchException;

/**
 * A folder with a file for each stream of each rank, which gets the stream's bytes as they come.
 */
public record RankFiles(Path folder) {
  /** Makes the folder if need be, or refuses the job. */
  public static RankFiles in(Path folder) {
    try {
      if (!Files.isWritable(Files.createDirectories(folder))) {
        throw new IOException("it is read-only");
      }
      return new RankFiles(folder);
    } catch (IOException e) {
      throw LaunchException.usage(
          "--output-dir names %s, which is not a folder that you can write to (%s)."
              .formatted(folder, e));
    }
  }

  void carry(int job, int rank, String stream, InputStream from, Pumps pumps) throws IOException {
    String name = (job == 1 ? "" : "job-" + job + "-") + "rank-" + rank + "." + stream;
    OutputStream to = Files.newOutputStream(folder.resolve(name));
    pumps.start(name, from, (chunk, count) -> to.write(chunk, 0, count), to);
  }
}
