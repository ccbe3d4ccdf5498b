package org.gamelan.launcher.cli;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds the word that a user meant. */
final class Spelling {
  private static final int LONGEST = 40;

  private Spelling() {}

  /** Of two that are as near, the one closer in length. */
  static String nearest(String word, List<String> candidates) {
    String typed = word.substring(0, Math.min(LONGEST, word.length())).toLowerCase(Locale.ROOT);
    return Collections.min(
        candidates,
        Comparator.<String>comparingInt(each -> distance(typed, each))
            .thenComparingInt(each -> Math.abs(each.length() - typed.length())));
  }

  /** How many letters must be added, dropped, changed or swapped with their neighbour. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(change, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
