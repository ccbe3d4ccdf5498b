package org.gamelan.system.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A block of Java in the manual; docs/architecture.md says how one is marked.
 *
 * @param words what follows "test" in the comment above it
 * @param given that comment's other lines
 * @param output the block of output that follows it at once, or else null
 */
record Snippet(Path page, int line, List<String> words, String given, String code, String output) {
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?ms)(?:^ *<!-- test(?<words>[^\n]*?)(?:\n(?<given>.*?))?-->\\s*?)?"
              + "^ *```java\n(?<code>.*?)^ *```\n"
              + "(?:\\s*```output\n(?<output>.*?)^```)?");
  private static final Pattern WORD =
      Pattern.compile("ranks=\\d+|from=\\S+|processes|openmpi|mpj|compile|fails");
  private static final Pattern MEMBER =
      Pattern.compile(
          "(static|sealed|record|interface|enum|class|public|private) .*"
              + "|(?!new |return |throw |else )[\\w.<>\\[\\]]+ \\w+\\(.*\\{.*");

  static List<Snippet> allOf(Path page) throws IOException {
    String text = Files.readString(page);
    var snippets = new ArrayList<Snippet>();
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      String words = block.group("words") == null ? "" : block.group("words");
      var snippet =
          new Snippet(
              page,
              (int) text.substring(0, block.start("code")).lines().count(),
              Pattern.compile("\\s+").splitAsStream(words).filter(w -> !w.isEmpty()).toList(),
              block.group("given") == null ? "" : block.group("given").stripIndent(),
              block.group("code"),
              block.group("output"));
      if (!snippet.words.stream().allMatch(WORD.asMatchPredicate())) {
        throw new IllegalArgumentException(snippet + " has a word that is not one of " + WORD);
      }
      snippets.add(snippet);
    }
    return snippets;
  }

  boolean is(String word) {
    return words.contains(word);
  }

  Optional<String> value(String name) {
    return words.stream()
        .filter(word -> word.startsWith(name + "="))
        .map(word -> word.substring(name.length() + 1))
        .findFirst();
  }

  int ranks() {
    return value("ranks").map(Integer::parseInt).orElse(4);
  }

  boolean isDialect() {
    return is("openmpi") || is("mpj");
  }

  boolean needsProcesses() {
    return is("processes") || isDialect();
  }

  /** The name of its file and, unless it declares the class that holds main, of that class. */
  String className() {
    Matcher declared =
        Pattern.compile("(?ms)^(?:public |final )*class (\\w+).*void main\\(").matcher(code);
    return declared.find() && !Pattern.compile("(?m)^(static )?void main\\(").matcher(code).find()
        ? declared.group(1)
        : page.getFileName().toString().replaceAll("\\W", "_") + line;
  }

  /** A whole source file. */
  String program() {
    return code.contains("void main(") ? given + code : wrapped();
  }

  /** Puts imports first and declarations in the class. The statements that are left become main. */
  private String wrapped() {
    var imports =
        new StringBuilder(isDialect() ? "import mpi.*;\n" : "import module org.gamelan;\n");
    var members = new StringBuilder();
    var statements = new StringBuilder();
    boolean inMember = false;
    int depth = 0;
    for (String line : (given + "\n" + code.stripIndent()).lines().toList()) {
      String bare = line.replaceAll("\"(?:[^\"\\\\]|\\\\.)*\"|//.*", "").strip();
      inMember |= depth == 0 && MEMBER.matcher(line).matches();
      (line.startsWith("import ") ? imports : inMember ? members : statements).append(line + "\n");
      depth += bare.replaceAll("[^{(]", "").length() - bare.replaceAll("[^})]", "").length();
      inMember &= depth > 0 || !(bare.endsWith(";") || bare.endsWith("}"));
    }
    if (!members.toString().contains(" TAG =")) {
      members.append("static final int TAG = 7;\n");
    }
    String body = statements.toString();
    if (isDialect() && !body.contains("MPI.Init")) {
      body = "MPI.Init(args);\n" + body + "MPI.Finalize();\n";
    } else if (!isDialect()
        && !body.matches("(?s).*(Mpi\\.(start|run|call)|Session\\.\\w+)\\(.*")) {
      body = "try (var mpi = Mpi.start()) {\nvar world = mpi.world();\n" + body + "}\n";
    }
    return imports
        + members.toString()
        + "void main(String[] args) throws Exception {\n"
        + body
        + "}\n";
  }

  @Override
  public String toString() {
    return page.getFileName() + ":" + line;
  }
}
