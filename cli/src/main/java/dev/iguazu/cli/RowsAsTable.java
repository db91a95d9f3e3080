package dev.iguazu.cli;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.engine.RowStream;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows in aligned columns, with numbers to the right. After the first page, a column widens when it
 * must.
 */
final class RowsAsTable extends TextFormat {
  private static final int PAGE_ROWS = 10_000;

  @Override
  public void write(Report report, Writer out) throws IOException {
    Pages pages = new Pages(report.rows(), out);
    Duration time = report.forEachRow(pages::add);
    pages.write();
    out.write(
        String.format(
            Locale.ROOT,
            "%,d %s; planned in %.2f ms, executed in %.2f ms\n",
            pages.rows,
            pages.rows == 1 ? "row" : "rows",
            Report.millis(report.plan().planningTime()),
            Report.millis(time)));
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  private static final class Pages {
    private final RowStream source;
    private final Writer out;
    private final List<String> headings;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private long rows;

    Pages(RowStream source, Writer out) {
      this.source = source;
      this.out = out;
      this.headings = Lists.map(source.headings(), TextFormat::printable);
      this.widths = headings.stream().mapToInt(RowsAsTable::width).toArray();
    }

    void add(List<@Nullable Object> row) throws IOException {
      List<String> cells = new ArrayList<>();
      for (Object value : row) {
        cells.add(value == null ? "NULL" : printable(Values.format(value)));
      }
      Arrays.setAll(widths, column -> Math.max(widths[column], width(cells.get(column))));
      page.add(cells);
      if (++rows % PAGE_ROWS == 0) {
        write();
      }
    }

    void write() throws IOException {
      if (rows == page.size()) {
        out.write(line(headings));
        out.write(
            Arrays.stream(widths)
                .mapToObj("─"::repeat)
                .collect(Collectors.joining("─┼─", "", "\n")));
      }
      for (List<String> cells : page) {
        out.write(line(cells));
      }
      page.clear();
    }

    private String line(List<String> cells) {
      StringJoiner line = new StringJoiner(" │ ", "", "\n");
      for (int column = 0; column < widths.length; column++) {
        String cell = cells.get(column);
        String padding = " ".repeat(widths[column] - width(cell));
        boolean isNumber = source.outputs().get(column).column().type().kind().isNumeric();
        line.add(isNumber ? padding + cell : column == widths.length - 1 ? cell : cell + padding);
      }
      return line.toString();
    }
  }
}
