package org.gamelan.system.manual;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Draws the results' ratios to the best C library: a line for each suite, a dot for each row. */
final class Chart {
  private static final String RATIO_COLUMN = "Best C / Gamelan";
  private static final Pattern RATIO = Pattern.compile("(\\d+(?:\\.\\d+)?)x?");
  private static final Pattern GRID = Pattern.compile("Ratios on (\\d+ ranks).*");
  private static final int LEFT = 200;
  private static final int TOP = 56;
  private static final int LINE = 40;
  private static final int DOUBLING = 88;
  private static final int MOST_DOUBLINGS = 3;
  private static final int WIDTH = LEFT + 2 * MOST_DOUBLINGS * DOUBLING + 50;

  private Chart() {}

  /** From tables with a column of such ratios, and from tables that are said to be all ratios. */
  static Map<String, List<Double>> ratios(List<String> page) {
    var suites = new LinkedHashMap<String, List<Double>>();
    String heading = "";
    String grid = "";
    int column = -1;
    for (String line : page) {
      Matcher announced = GRID.matcher(line);
      List<String> cells = Stream.of(line.split("\\|")).map(String::strip).toList();
      if (line.startsWith("#")) {
        heading = line.replaceAll("^#+ ", "");
        grid = "";
      } else if (announced.matches()) {
        grid = ", " + announced.group(1);
      }
      if (!line.startsWith("|") || cells.contains(RATIO_COLUMN)) {
        column = cells.indexOf(RATIO_COLUMN);
        continue;
      }
      for (int i = 2; i < cells.size(); i++) {
        Matcher ratio = RATIO.matcher(cells.get(i));
        if ((column < 0 ? !grid.isEmpty() : i == column) && ratio.matches()) {
          suites
              .computeIfAbsent(heading + grid, _ -> new ArrayList<>())
              .add(Double.valueOf(ratio.group(1)));
        }
      }
    }
    return suites;
  }

  static String svg(Map<String, List<Double>> suites) {
    int bottom = TOP + LINE * suites.size();
    var svg = new StringBuilder();
    add(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>",
        WIDTH,
        bottom + 52);
    add(svg, "<rect width='100%%' height='100%%' fill='white'/>");
    text(
        svg,
        WIDTH / 2.0,
        22,
        "middle",
        "The best C library's time over Gamelan's, a dot for each row");
    text(svg, x(1) - 8, TOP - 8, "end", "C is faster");
    text(svg, x(1) + 8, TOP - 8, "start", "Gamelan is faster");
    for (int power = -MOST_DOUBLINGS; power <= MOST_DOUBLINGS; power++) {
      double at = x(Math.pow(2, power));
      add(
          svg,
          "<path d='M%.1f %dV%d' stroke='%s'/>",
          at,
          TOP,
          bottom,
          power == 0 ? "#333" : "#ddd");
      text(svg, at, bottom + 18, "middle", (power < 0 ? "1/" : "") + (1 << Math.abs(power)));
    }
    text(svg, x(1), bottom + 40, "middle", "Ratios beyond the scale lie at its ends.");
    int y = TOP + LINE / 2;
    for (var suite : suites.entrySet()) {
      text(svg, LEFT - 14, y + 4, "end", suite.getKey().replace("&", "&amp;").replace("<", "&lt;"));
      int dot = 0;
      for (double ratio : suite.getValue()) {
        add(
            svg,
            "<circle cx='%.1f' cy='%d' r='3.5' fill='%s' opacity='0.7'/>",
            x(ratio),
            y + 5 * (dot++ % 5) - 10,
            ratio < 1 ? "#d55e00" : "#0072b2");
      }
      y += LINE;
    }
    return svg + "</svg>\n";
  }

  private static double x(double ratio) {
    double doublings = Math.clamp(Math.log(ratio) / Math.log(2), -MOST_DOUBLINGS, MOST_DOUBLINGS);
    return LEFT + (doublings + MOST_DOUBLINGS) * DOUBLING;
  }

  private static void text(StringBuilder svg, double x, int y, String anchor, String text) {
    add(svg, "<text x='%.1f' y='%d' text-anchor='%s'>%s</text>", x, y, anchor, text);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void add(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
