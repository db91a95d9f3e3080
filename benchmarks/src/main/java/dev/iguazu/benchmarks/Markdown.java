package dev.iguazu.benchmarks;

import dev.iguazu.stress.query.JoinShape;
import java.util.List;
import java.util.Locale;

/** Builds a piece of the performance page. */
public final class Markdown {
  private final StringBuilder text = new StringBuilder();

  /** Starts a table whose first column holds names, and the others numbers. */
  public void table(List<String> headings) {
    text.append('\n');
    row(headings);
    text.append("|---|").append("--:|".repeat(headings.size() - 1)).append('\n');
  }

  public void table(String... headings) {
    table(List.of(headings));
  }

  public void row(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  public void row(String... cells) {
    row(List.of(cells));
  }

  public void paragraph(String words) {
    text.append('\n').append(words).append('\n');
  }

  /** Writes three significant digits, or more if they come before the point. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    if (value >= 1e7) {
      return String.format(Locale.ROOT, "%.1e", value);
    }
    int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String ratio(double value) {
    return Double.isFinite(value) ? number(value) + "x" : "";
  }

  static String name(JoinShape shape) {
    return shape.name().toLowerCase(Locale.ROOT);
  }

  /** Returns a page with this in place of what stood between the marks of a section. */
  String placedIn(String page, String section) {
    String opening = "<!-- " + section + " -->\n";
    int from = page.indexOf(opening);
    int to = page.indexOf("<!-- /" + section + " -->", from);
    if (from < 0 || to < 0) {
      throw new IllegalArgumentException("the page has no marks for the section " + section);
    }
    return page.substring(0, from) + opening + text + '\n' + page.substring(to);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
