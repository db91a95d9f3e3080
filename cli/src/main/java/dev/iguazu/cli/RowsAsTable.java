package dev.iguazu.cli;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.engine.QueryResult;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Rows in aligned columns, with numbers to the right. */
final class RowsAsTable extends TextFormat {
  @Override
  public void write(Report report, Writer out) throws IOException {
    QueryResult result = report.rows();
    int rows = result.rows().rowCount();
    List<String> headings = result.headings().stream().map(TextFormat::printable).toList();
    int[] widths = headings.stream().mapToInt(RowsAsTable::width).toArray();
    for (int row = 0; row < rows; row++) {
      List<String> cells = cells(result, row);
      Arrays.setAll(widths, column -> Math.max(widths[column], width(cells.get(column))));
    }
    out.write(line(headings, widths, result));
    out.write(
        Arrays.stream(widths).mapToObj("─"::repeat).collect(Collectors.joining("─┼─", "", "\n")));
    for (int row = 0; row < rows; row++) {
      out.write(line(cells(result, row), widths, result));
    }
    out.write(
        String.format(
            Locale.ROOT,
            "%,d %s; planned in %.2f ms, executed in %.2f ms\n",
            rows,
            rows == 1 ? "row" : "rows",
            Report.millis(report.plan().planningTime()),
            Report.millis(result.executionTime())));
  }

  private static List<String> cells(QueryResult result, int row) {
    List<String> cells = new ArrayList<>();
    for (Object value : result.row(row)) {
      cells.add(value == null ? "NULL" : printable(Values.format(value)));
    }
    return cells;
  }

  private static String line(List<String> cells, int[] widths, QueryResult result) {
    StringJoiner line = new StringJoiner(" │ ", "", "\n");
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - width(cell));
      boolean isNumber = result.outputs().get(column).column().type().kind().isNumeric();
      line.add(isNumber ? padding + cell : column == widths.length - 1 ? cell : cell + padding);
    }
    return line.toString();
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
