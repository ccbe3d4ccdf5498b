package org.gamelan.launcher.output;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LineMergerTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private long now;
  private final LineMerger merger = new LineMerger(out, () -> now);
  private final Source first = merger.newSource("", true);
  private final Source second = merger.newSource("", false);

  private void write(Source source, String text) throws Exception {
    merger.write(source, text.getBytes(US_ASCII), text.length());
  }

  private String after(long millis) throws Exception {
    now += millis;
    merger.tick();
    return out.toString(US_ASCII);
  }

  @Test
  void promptShowsAfterPauseAndHoldsOtherLinesBack() throws Exception {
    write(first, "n? ");
    assertThat(after(1)).isEmpty();
    assertThat(after(LineMerger.PAUSE_MILLIS)).isEqualTo("n? ");
    write(second, "other\n");
    assertThat(after(LineMerger.PAUSE_MILLIS)).isEqualTo("n? ");
    write(first, "ok\n");
    assertThat(after(0)).isEqualTo("n? ok\nother\n");
  }

  @Test
  void lineLeftOpenTooLongIsEndedForOthers() throws Exception {
    write(first, "n? ");
    after(LineMerger.PAUSE_MILLIS);
    write(second, "other\n");
    assertThat(after(LineMerger.PATIENCE_MILLIS)).isEqualTo("n? \nother\n");
  }

  @Test
  void slowLinesOfAllRanksStayWhole() throws Exception {
    write(first, "a...");
    write(second, "b...");
    after(60_000);
    write(second, "done\n");
    after(LineMerger.PAUSE_MILLIS);
    write(first, "done\n");
    assertThat(after(0)).isEqualTo("a...done\nb...done\n");
  }

  @Test
  void fullBufferDoesNotWaitForPrompt() throws Exception {
    write(first, "n? ");
    after(LineMerger.PAUSE_MILLIS);
    write(second, "\n".repeat(LineMerger.BUFFER_LIMIT));
    assertThat(out.size()).isEqualTo("n? \n".length() + LineMerger.BUFFER_LIMIT);
  }

  @Test
  void lastLinesWithoutNewlineAreKeptApart() throws Exception {
    write(first, "a");
    write(second, "b");
    merger.finish();
    assertThat(out.toString(US_ASCII)).isEqualTo("a\nb");
  }

  @Property(seed = "1")
  void noLineEverMixesSourcesAndNoLetterIsLost(@ForAll Random random) throws Exception {
    out.reset();
    var tagging = new LineMerger(out, () -> now);
    List<Source> sources = List.of(tagging.newSource("0:", true), tagging.newSource("1:", false));
    long letters = 0;
    for (int step = 0; step < 60; step++) {
      int index = random.nextInt(2);
      var piece = new byte[1 + random.nextInt(4)];
      for (int i = 0; i < piece.length; i++) {
        piece[i] = (byte) (random.nextInt(4) == 0 ? '\n' : 'a' + index);
        letters += piece[i] == '\n' ? 0 : 1;
      }
      tagging.write(sources.get(index), piece, piece.length);
      now += random.nextLong(3) * random.nextLong(1500);
      tagging.tick();
    }
    tagging.finish();
    String text = out.toString(US_ASCII);
    assertThat(text.lines()).allMatch(line -> line.matches("0:a*|1:b*"));
    assertThat(text.chars().filter(Character::isLetter).count()).isEqualTo(letters);
  }
}
