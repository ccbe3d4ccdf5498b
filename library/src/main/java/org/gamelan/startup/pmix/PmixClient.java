package org.gamelan.startup.pmix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.gamelan.settings.Setting;
import org.gamelan.startup.JobManager;

/** A rank's connection to a launcher that speaks PMIx. It can be finished only once. */
public final class PmixClient implements JobManager {
  private static final String SYSTEMS_LIBRARY = "libpmix.so.2";

  /** Goes before each card, since PMIx keeps no empty text. */
  private static final String MARK = ":";

  private final Libpmix pmix;
  private final int size;
  private final int programIndex;
  private final int universeSize;
  private int exchanges;

  /** Connects to the launcher, whose process on this host is given if it is known. */
  public PmixClient(Optional<ProcessHandle> daemon) {
    pmix = new Libpmix(library(daemon));
    pmix.connect();
    size = pmix.size();
    programIndex = pmix.number(pmix.rank(), "pmix.appnum").orElse(0);
    universeSize = Math.max(size, pmix.number(Libpmix.JOB, "pmix.univ.size").orElse(0));
  }

  /** The file to load: the one that is set, or else the launcher's own, or else the system's. */
  public static String library(Optional<ProcessHandle> daemon) {
    String chosen = Setting.PMIX_LIBRARY.value();
    return chosen.isEmpty()
        ? daemon.flatMap(PmixClient::libraryOf).orElse(SYSTEMS_LIBRARY)
        : chosen;
  }

  /** Loads a libpmix, and returns what it says of itself. */
  public static String version(String file) {
    return new Libpmix(file).version();
  }

  /** The libpmix that a process has loaded, if Linux lets this one see it. */
  public static Optional<String> libraryOf(ProcessHandle process) {
    try (Stream<String> maps = Files.lines(Path.of("/proc/" + process.pid() + "/maps"))) {
      return maps.filter(line -> line.contains("/libpmix.so") && !line.endsWith("(deleted)"))
          .map(line -> line.substring(line.indexOf('/')))
          .findFirst();
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }

  @Override
  public int rank() {
    return pmix.rank();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public String jobName() {
    return pmix.namespace();
  }

  @Override
  public int programIndex() {
    return programIndex;
  }

  @Override
  public int universeSize() {
    return universeSize;
  }

  @Override
  public synchronized List<String> exchange(String card) {
    String key = "gamelan.card." + exchanges++;
    pmix.put(key, MARK + HexFormat.of().formatHex(card.getBytes(UTF_8)));
    pmix.fence(true);
    var cards = new ArrayList<String>(size);
    for (int owner = 0; owner < size; owner++) {
      String digits = pmix.text(owner, key).substring(MARK.length());
      cards.add(new String(HexFormat.of().parseHex(digits), UTF_8));
    }
    return List.copyOf(cards);
  }

  @Override
  public void barrier() {
    pmix.fence(false);
  }

  @Override
  public void finish() {
    pmix.finish();
  }

  @Override
  public void abort(int status, String reason) {
    try {
      pmix.abort(status, reason);
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }
}
