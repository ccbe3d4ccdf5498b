package org.gamelan.startup.pmi;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.gamelan.dynamic.Spawner;
import org.gamelan.transport.fabric.Fabric;
import org.jspecify.annotations.Nullable;

/** A rank's side of PMI-1.1, with the extensions of Gamelan's own launcher where it has them. */
final class PmiClient implements Membership {
  /** With the longest job name and key, a line stays under the 1,024 bytes that Slurm reads. */
  private static final int PIECE_LENGTH = 640;

  private final LineChannel launcher;
  private final int rank;
  private final int size;
  private final boolean extended;
  private final CarrierHost carrierHost = new CarrierHost(this);
  private volatile String jobName = "";
  private volatile int programIndex;
  private volatile int universeSize;
  private volatile boolean tolerant;
  private volatile boolean hasOtherHosts;
  private @Nullable String parentPort;
  private boolean hasMetParent;
  private int exchanges;

  /** Unless it is extended, a {@link ForeignJob} must stand in front of it and do the reporting. */
  PmiClient(LineChannel launcher, int rank, int size, boolean extended) {
    this.launcher = launcher;
    this.rank = rank;
    this.size = size;
    this.extended = extended;
  }

  @Override
  public synchronized void init() {
    tolerant = !ask("cmd=init pmi_version=1 pmi_subversion=1").field(PmiMessage.TOLERANT).isEmpty();
    carrierHost.rankHasStarted();
    jobName = ask("cmd=get_my_kvsname").field("kvsname");
    programIndex = Math.max(0, ask("cmd=get_appnum").number("appnum"));
    PmiMessage universe = ask("cmd=get_universe_size");
    universeSize = Math.max(size, universe.number("size"));
    hasOtherHosts = universe.field(PmiMessage.OTHER_HOSTS).equals("true");
    String program = System.getenv(Spawner.PROGRAM_VARIABLE);
    if (program != null) {
      // A job that a spawned process starts by hand inherits the variable, but has no such key.
      PmiMessage parent = relay("cmd=get kvsname=" + jobName + " key=" + Spawner.PARENT_KEY);
      if (parent.succeeded()) {
        parentPort = parent.field("value");
        programIndex = Integer.parseInt(program);
      }
    }
  }

  @Override
  public Spawner spawner() {
    return extended ? new OwnSpawner(this, hasOtherHosts) : new ForeignSpawner(this);
  }

  @Override
  public synchronized Optional<String> takeParentPort() {
    Optional<String> port = hasMetParent ? Optional.empty() : Optional.ofNullable(parentPort);
    hasMetParent = true;
    return port;
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public String jobName() {
    return jobName;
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
  public Optional<Fabric> fabric() {
    return extended ? carrierHost.fabric() : Optional.empty();
  }

  /** A card is stored in pieces; each ends in "+" if another follows, and in "." if not. */
  @Override
  public synchronized List<String> exchange(String card) {
    int exchange = exchanges++;
    String encoded = PmiMessage.encode(card);
    int pieces = Math.max(1, Math.ceilDiv(encoded.length(), PIECE_LENGTH));
    for (int piece = 0; piece < pieces; piece++) {
      int start = piece * PIECE_LENGTH;
      String value =
          piece == pieces - 1
              ? encoded.substring(start) + "."
              : encoded.substring(start, start + PIECE_LENGTH) + "+";
      ask(
          "cmd=put kvsname="
              + jobName
              + " key="
              + prefix(exchange, piece)
              + rank
              + " value="
              + value);
    }
    barrier();
    return readCards(exchange);
  }

  private List<String> readCards(int exchange) {
    var fetched = new ArrayList<String[]>();
    var cards = new ArrayList<String>(size);
    for (int owner = 0; owner < size; owner++) {
      var encoded = new StringBuilder();
      boolean more = true;
      for (int piece = 0; more; piece++) {
        String prefix = prefix(exchange, piece);
        if (extended && piece == fetched.size()) {
          fetched.add(ask("cmd=get_all prefix=" + prefix).field("values").split(",", -1));
        }
        String value =
            extended
                ? fetched.get(piece)[owner]
                : ask("cmd=get kvsname=" + jobName + " key=" + prefix + owner).field("value");
        encoded.append(value, 0, value.length() - 1);
        more = value.endsWith("+");
      }
      cards.add(PmiMessage.decode(encoded.toString()));
    }
    return List.copyOf(cards);
  }

  private static String prefix(int exchange, int piece) {
    return "card-" + exchange + "-" + piece + "-";
  }

  @Override
  public void barrier() {
    ask("cmd=barrier_in");
  }

  @Override
  public void finish() {
    ask("cmd=finalize");
    carrierHost.rankHasFinalized();
  }

  @Override
  public void abort(int status, String reason) {
    String request = "cmd=abort exitcode=" + status;
    if (extended) {
      request += " reason=" + PmiMessage.encode(reason);
    }
    throw leave(request, (status & 0xff) == 0 ? 1 : status);
  }

  @Override
  public void condemn(String report) {
    launcher.send("cmd=condemn detail=" + PmiMessage.encode(report));
  }

  @Override
  public void warn(int culprit, String deed) {
    launcher.send("cmd=warn rank=" + culprit + " deed=" + PmiMessage.encode(deed));
  }

  @Override
  public boolean toleratesFaults() {
    return tolerant;
  }

  @Override
  public void whenRankDies(IntConsumer action) {
    launcher.whenRankDies(action);
  }

  @Override
  public void answerWith(Supplier<byte[]> standing) {
    launcher.whenQuestioned(() -> "cmd=standing bytes=" + HexFormat.of().formatHex(standing.get()));
  }

  @Override
  public void fail(String deed, String detail) {
    throw leave(
        "cmd=fail deed=" + PmiMessage.encode(deed) + " detail=" + PmiMessage.encode(detail), 1);
  }

  /** Takes no lock, since another thread may be waiting in a barrier. */
  private Error leave(String lastWords, int status) {
    System.out.flush();
    System.err.flush();
    launcher.send(lastWords);
    return Halt.now(status);
  }

  /** Returns the reply, even if that is a refusal. */
  synchronized PmiMessage relay(String request) {
    launcher.send(request);
    return new PmiMessage(launcher.receive());
  }

  private PmiMessage ask(String request) {
    PmiMessage reply = relay(request);
    if (!reply.succeeded()) {
      throw PmiErrors.refused(request, reply);
    }
    return reply;
  }
}
