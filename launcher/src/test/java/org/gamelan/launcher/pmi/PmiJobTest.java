package org.gamelan.launcher.pmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.startup.pmi.PmiMessage;
import org.junit.jupiter.api.Test;

class PmiJobTest implements RankListener {
  private final List<String> heard = new ArrayList<>();
  private final PmiJob job = new PmiJob("j", List.of(0, 0, 1), 3, this, new Childless());

  @Override
  public void failed(int rank, int status, String deed, String detail) {
    heard.add(rank + " " + deed);
  }

  @Override
  public void disconnected(int rank) {}

  @Override
  public void awaitedInVain(int goneRank, int waitingRank) {
    heard.add(waitingRank + " awaits " + goneRank);
  }

  private String ask(int rank, String line) {
    return job.answer(rank, new PmiMessage(line));
  }

  @Test
  void eachPlaceIsGivenOnce() {
    assertThat(List.of(1, 1, 3, -1).stream().map(rank -> job.claim(rank, heard::add)))
        .containsExactly(true, false, false, false);
  }

  @Test
  void valuesAreFetchedSinglyOrForAllRanks() {
    ask(2, "cmd=put kvsname=j key=k2 value=v");
    assertThat(ask(0, "cmd=get kvsname=j key=k2")).isEqualTo("cmd=get_result rc=0 value=v");
    assertThat(ask(0, "cmd=get kvsname=j key=k1")).contains("rc=1");
    assertThat(ask(0, "cmd=get_all prefix=k")).endsWith("values=,,v");
  }

  @Test
  void theBarrierOpensForTheLastRank() {
    for (int rank = 0; rank < 3; rank++) {
      assertThat(heard).isEmpty();
      job.claim(rank, heard::add);
      ask(rank, "cmd=barrier_in");
    }
    assertThat(heard).hasSize(3).containsOnly("cmd=barrier_out");
  }

  @Test
  void barrierThatCannotEndIsReportedInEitherOrder() {
    job.exited(1);
    assertThat(heard).isEmpty();
    ask(2, "cmd=barrier_in");
    job.exited(0);
    assertThat(heard).containsExactly("2 awaits 1", "2 awaits 0");
  }

  @Test
  void nonsenseIsRefused() {
    assertThat(List.of("", "cmd=what", "cmd=abort exitcode=x", "cmd=fail deed=zz"))
        .allMatch(line -> ask(0, line).contains("rc=1"));
    assertThat(heard).isEmpty();
  }

  private static final class Childless implements Relatives {
    @Override
    public void started() {}

    @Override
    public boolean hasOtherHosts() {
      return false;
    }

    @Override
    public void spawn(SpawnRequest request, Consumer<Optional<String>> outcome) {
      outcome.accept(Optional.of("no"));
    }

    @Override
    public void disconnected(int job) {}

    @Override
    public void follow(String port, SpawnRequest.Stage stage, Consumer<Optional<String>> outcome) {
      outcome.accept(Optional.empty());
    }

    @Override
    public boolean hasLivingParent() {
      return false;
    }
  }
}
