package org.gamelan.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/**
 * A job to start, as launchers are told of it.
 *
 * @param port where its ranks find their parents
 */
public record SpawnRequest(List<Part> parts, String port) {
  /**
   * One program of the job.
   *
   * @param words what to run and its arguments, as after {@code mpiexec}
   * @param hosts a list as for {@code -H}, or empty
   * @param hostFile a file as for {@code --hostfile}, or empty
   * @param environment variables to set
   */
  public record Part(
      int ranks,
      List<String> words,
      String directory,
      String hosts,
      String hostFile,
      Map<String, String> environment) {}

  /** How far a job has come, as its parents see it. */
  public enum Stage {
    AWAITED,
    ARRIVED,
    ABANDONED
  }

  /** No word of a command or of the environment can hold it. */
  private static final String BETWEEN = "\0";

  /** The request as one word of letters and digits. */
  public String encode() {
    var fields = new ArrayList<>(List.of(port));
    for (Part part : parts) {
      Collections.addAll(
          fields, Integer.toString(part.ranks), part.directory, part.hosts, part.hostFile);
      fields.add(Integer.toString(part.words.size()));
      fields.addAll(part.words);
      fields.add(Integer.toString(part.environment.size()));
      part.environment.forEach((name, value) -> Collections.addAll(fields, name, value));
    }
    return HexFormat.of().formatHex(String.join(BETWEEN, fields).getBytes(UTF_8));
  }

  /** The inverse of {@link #encode}. Throws {@link IllegalArgumentException} for other text. */
  public static SpawnRequest decode(String word) {
    Iterator<String> fields =
        List.of(new String(HexFormat.of().parseHex(word), UTF_8).split(BETWEEN, -1)).iterator();
    try {
      String port = fields.next();
      var parts = new ArrayList<Part>();
      do {
        parts.add(decodePart(fields));
      } while (fields.hasNext());
      return new SpawnRequest(parts, port);
    } catch (NoSuchElementException e) {
      throw new IllegalArgumentException("the request is cut short", e);
    }
  }

  private static Part decodePart(Iterator<String> fields) {
    int ranks = Integer.parseInt(fields.next());
    String directory = fields.next();
    String hosts = fields.next();
    String hostFile = fields.next();
    var words = new ArrayList<String>();
    for (int left = Integer.parseInt(fields.next()); left > 0; left--) {
      words.add(fields.next());
    }
    var environment = new HashMap<String, String>();
    for (int left = Integer.parseInt(fields.next()); left > 0; left--) {
      environment.put(fields.next(), fields.next());
    }
    return new Part(ranks, words, directory, hosts, hostFile, environment);
  }
}
