package dev.iguazu.stress.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the rows of a query among which its ORDER BY does not choose.
 *
 * <p>The oracle runs it twice without its LIMIT, breaking ties by all columns, first up and then
 * down. A group of ties ends wherever both runs have given the same rows so far.
 */
final class Ties {
  private static final Pattern TAIL =
      Pattern.compile(
          "(?i)(\\s+(limit\\s+\\d+|offset\\s+(?<offset>\\d+)(\\s+rows?)?|fetch\\s+(first|next)\\s+\\d*\\s*rows?\\s+only)){0,2}+\\s*+;?(\\s|--[^\\n']*+)*+\\z");
  private static final MathContext DIGITS_THAT_REPEAT = new MathContext(9);

  private Ties() {}

  /** Returns the groups in order, of all rows that there would be without LIMIT and OFFSET. */
  static List<List<List<Object>>> groups(String sql, boolean ordered, int width, DuckDb oracle)
      throws SQLException {
    String start = sql.substring(0, tail(sql).start()) + (ordered ? "\n, " : "\nORDER BY ");
    List<List<Object>> up = oracle.query(start + allColumns(width, " ASC NULLS LAST"));
    List<List<Object>> down = oracle.query(start + allColumns(width, " DESC NULLS FIRST"));
    List<List<List<Object>>> groups = new ArrayList<>();
    Map<List<Object>, Integer> surplus = new HashMap<>();
    for (int first = 0, row = 0; row < Math.min(up.size(), down.size()); row++) {
      surplus.merge(rounded(up.get(row)), 1, (a, b) -> a + b == 0 ? null : a + b);
      surplus.merge(rounded(down.get(row)), -1, (a, b) -> a + b == 0 ? null : a + b);
      if (surplus.isEmpty() || row == up.size() - 1) {
        groups.add(up.subList(first, row + 1));
        first = row + 1;
      }
    }
    return groups;
  }

  static int offset(String sql) {
    String offset = tail(sql).group("offset");
    return offset == null ? 0 : Integer.parseInt(offset);
  }

  private static Matcher tail(String sql) {
    Matcher tail = TAIL.matcher(sql);
    assertThat(tail.find()).isTrue();
    return tail;
  }

  private static String allColumns(int width, String direction) {
    return IntStream.rangeClosed(1, width)
        .mapToObj(column -> column + direction)
        .collect(Collectors.joining(", "));
  }

  private static List<Object> rounded(List<Object> row) {
    return row.stream()
        .map(value ->
            value instanceof Double real && Double.isFinite(real)
                ? new BigDecimal(real, DIGITS_THAT_REPEAT).stripTrailingZeros()
                : value)
        .toList();
  }
}
