package org.gamelan.launcher.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.launcher.LaunchException;

/** The {@code @file} syntax of {@code java} and {@code javac}. */
public final class ArgumentFile {
  private final String text;
  private int position;

  private ArgumentFile(String text) {
    this.text = text;
  }

  static List<String> read(Path file) {
    try {
      return split(Files.readString(file));
    } catch (IOException e) {
      throw new LaunchException(1, "cannot read the argument file " + file + " (" + e + ").");
    }
  }

  /** Words lie between white space; quotes join, and "#" starts a comment. */
  public static List<String> split(String text) {
    return new ArgumentFile(text).words();
  }

  private List<String> words() {
    var words = new ArrayList<String>();
    while (position < text.length()) {
      char next = text.charAt(position);
      if (next == '#') {
        int end = text.indexOf('\n', position);
        position = end < 0 ? text.length() : end;
      } else if (Character.isWhitespace(next)) {
        position++;
      } else {
        words.add(word());
      }
    }
    return words;
  }

  private String word() {
    var word = new StringBuilder();
    while (position < text.length() && !Character.isWhitespace(text.charAt(position))) {
      char next = text.charAt(position++);
      if (next == '"' || next == '\'') {
        appendQuoted(next, word);
      } else {
        word.append(next);
      }
    }
    return word.toString();
  }

  private void appendQuoted(char quote, StringBuilder word) {
    while (position < text.length() && text.charAt(position) != '\n') {
      char next = text.charAt(position++);
      if (next == quote) {
        return;
      } else if (next == '\\' && position < text.length()) {
        appendEscaped(text.charAt(position++), word);
      } else {
        word.append(next);
      }
    }
  }

  private void appendEscaped(char escaped, StringBuilder word) {
    if (escaped == '\n' || escaped == '\r') {
      while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
        position++;
      }
    } else {
      int control = "nrtf".indexOf(escaped);
      word.append(control < 0 ? escaped : "\n\r\t\f".charAt(control));
    }
  }
}
