package dev.iguazu.stress.corpus;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Where DuckDB's tests part from PostgreSQL, in their spelling or in their results. */
final class DuckDbDialect {
  private static final Pattern RANGE =
      Pattern.compile(
          "(?i)(from|join|,)\\s+range\\s*\\((?:(-?\\d+),\\s*)?(\\d+)(?:,\\s*(\\d+))?\\)");
  private static final Pattern LAST_ORDER_BY_ALL = Pattern.compile("(?i)order by all\\s*;?\\s*$");

  /** Longer ranges test DuckDB's storage more than its SQL, and take long. */
  private static final long LONGEST_RANGE = 20_000;

  private static final String FILTERED = "PostgreSQL does not evaluate a row that FILTER drops";
  private static final String WHOLE_DOUBLE = "PostgreSQL writes a whole double without \".0\"";

  /** The records to which the two give different results, and why. */
  private static final Map<String, String> DIFFERENCES =
      Map.of(
          "aggregate/aggregates/test_string_agg.test:32",
              "PostgreSQL takes a NULL separator as none",
          "window/test_boundary_expr.test:96", "DuckDB's float has only 32 bits",
          "aggregate/distinct/rewrite/distinct_aggregate_rewrite.test:211", FILTERED,
          "aggregate/distinct/rewrite/distinct_aggregate_rewrite.test:217", FILTERED,
          "optimizer-joins/join_on_floats.test:17", WHOLE_DOUBLE,
          "optimizer-joins/join_on_floats.test:23", WHOLE_DOUBLE,
          "optimizer-joins/join_on_floats.test:29", WHOLE_DOUBLE,
          "optimizer-joins/join_on_floats.test:35", WHOLE_DOUBLE);

  private DuckDbDialect() {}

  /** Returns a record in standard SQL, if little stands in the way, or with its excuse. */
  static LogicFile.Case translate(LogicFile.Case each, String place) {
    String sql = RANGE.matcher(each.sql()).replaceAll(DuckDbDialect::series);
    if (each.isQuery()) {
      sql =
          LAST_ORDER_BY_ALL
              .matcher(sql)
              .replaceAll(
                  IntStream.rangeClosed(1, each.header().get(1).length())
                      .mapToObj(String::valueOf)
                      .collect(Collectors.joining(", ", "ORDER BY ", "")));
    }
    return new LogicFile.Case(
        each.line(),
        each.header(),
        sql,
        each.expected(),
        DIFFERENCES.getOrDefault(place, each.excuse()));
  }

  private static String series(MatchResult range) {
    long stop = Long.parseLong(range.group(3));
    return stop > LONGEST_RANGE
        ? range.group()
        : "%s (SELECT * FROM generate_series(%s::bigint, %d, %s) AS numbers (\"range\"))"
            .formatted(
                range.group(1),
                range.group(2) == null ? "0" : range.group(2),
                stop - 1,
                range.group(4) == null ? "1" : range.group(4));
  }
}
