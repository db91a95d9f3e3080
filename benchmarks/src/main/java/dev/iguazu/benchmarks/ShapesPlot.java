package dev.iguazu.benchmarks;

import com.google.errorprone.annotations.FormatMethod;
import dev.iguazu.stress.query.JoinShape;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Draws planning time against the number of tables, on log scales, with a panel for each shape. */
final class ShapesPlot {
  private static final int COLUMNS = 3;
  private static final int WIDTH = 250;
  private static final int HEIGHT = 210;
  private static final int GAP = 56;
  private static final int LEGEND = 20;
  private static final List<Integer> TABLE_TICKS = List.of(2, 10, 30, 100, 300, 1000);
  private static final List<String> TIME_TICKS =
      List.of("10 µs", "0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s", "10 s");
  private static final double LEAST_MILLIS = 0.01;
  // Okabe and Ito's colours, which stay apart for colour-blind readers.
  private static final List<String> COLOURS =
      List.of("#000000", "#e69f00", "#0072b2", "#56b4e9", "#009e73", "#cc79a7", "#d55e00");

  private final StringBuilder out = new StringBuilder();

  private ShapesPlot() {}

  static String svg(Map<JoinShape, List<ShapesSection.Curve>> panels) {
    ShapesPlot plot = new ShapesPlot();
    int width = COLUMNS * (WIDTH + GAP) + GAP / 2;
    int height = Math.ceilDiv(panels.size(), COLUMNS) * (HEIGHT + GAP) + GAP + LEGEND / 2;
    plot.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>",
        width, height);
    plot.add("<rect width='%d' height='%d' fill='white'/>", width, height);
    plot.legend(panels.values().iterator().next());
    int index = 0;
    for (Map.Entry<JoinShape, List<ShapesSection.Curve>> panel : panels.entrySet()) {
      plot.add(
          "<g transform='translate(%d %d)'>",
          GAP + index % COLUMNS * (WIDTH + GAP),
          LEGEND + GAP + index / COLUMNS * (HEIGHT + GAP) - 10);
      plot.axes(Markdown.name(panel.getKey()));
      for (int i = panel.getValue().size() - 1; i >= 0; i--) {
        plot.curve(panel.getValue().get(i), i);
      }
      plot.add("</g>");
      index++;
    }
    return plot.out + "</svg>\n";
  }

  private void legend(List<ShapesSection.Curve> curves) {
    int x = GAP;
    for (int i = 0; i < curves.size(); i++) {
      String name = curves.get(i).contender();
      add("<path d='M%d %d h16' %s/>", x, LEGEND, stroke(i));
      add("<text x='%d' y='%d'>%s</text>", x + 20, LEGEND + 4, name);
      x += 36 + 6 * name.length();
    }
  }

  private void axes(String title) {
    add("<text y='-8' font-size='13' font-weight='bold'>%s</text>", title);
    for (int i = 0; i < TIME_TICKS.size(); i++) {
      double y = y(LEAST_MILLIS * Math.pow(10, i));
      add("<path d='M0 %.1f h%d' stroke='#ddd'/>", y, WIDTH);
      add("<text x='-5' y='%.1f' text-anchor='end'>%s</text>", y + 4, TIME_TICKS.get(i));
    }
    for (int tables : TABLE_TICKS) {
      add("<path d='M%.1f 0 v%d' stroke='#ddd'/>", x(tables), HEIGHT);
      add("<text x='%.1f' y='%d' text-anchor='middle'>%,d</text>", x(tables), HEIGHT + 14, tables);
    }
    add("<text x='%d' y='%d' text-anchor='middle'>tables</text>", WIDTH / 2, HEIGHT + 28);
  }

  private void curve(ShapesSection.Curve curve, int index) {
    StringJoiner points = new StringJoiner(" ");
    curve
        .timings()
        .forEach((tables, timing) -> {
          if (timing.isPlanned()) {
            points.add(String.format(Locale.ROOT, "%.1f,%.1f", x(tables), y(timing.millis())));
          }
        });
    add("<polyline points='%s' fill='none' stroke-linejoin='round' %s/>", points, stroke(index));
  }

  private static String stroke(int index) {
    return "stroke='%s' stroke-width='%s'".formatted(COLOURS.get(index), index == 0 ? "3" : "1.6");
  }

  private static double x(int tables) {
    double least = TABLE_TICKS.getFirst();
    return WIDTH * Math.log(tables / least) / Math.log(TABLE_TICKS.getLast() / least);
  }

  private static double y(double millis) {
    return HEIGHT * (1 - Math.log10(millis / LEAST_MILLIS) / (TIME_TICKS.size() - 1));
  }

  @FormatMethod
  private void add(String format, Object... values) {
    out.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
