package dev.iguazu.stress.corpus;

import java.util.List;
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
  private static final long LONGEST_RANGE = 100_000;

  private static final String PARENTHESES = "\\((?:[^()]|\\([^()]*\\))*\\)";

  private record Spelling(Pattern duckDb, String standard) {
    Spelling(String duckDb, String standard) {
      this(Pattern.compile(duckDb, Pattern.CASE_INSENSITIVE), standard);
    }
  }

  /** Where a wider type changes a result, the oracle decides, which is given the same text. */
  private static final List<Spelling> SPELLINGS =
      List.of(
          type("u?tinyint", "smallint"),
          type("usmallint|int32", "integer"),
          type("uinteger", "bigint"),
          type("ubigint|u?hugeint", "decimal(38,0)"),
          type("string", "text"),
          type("datetime", "timestamp"),
          new Spelling("==", "="),
          new Spelling(" // ", " / "),
          new Spelling("\\b(\\d+)_(\\d{3})\\b", "$1$2"),
          new Spelling("\\bcount\\(\\)", "count(*)"),
          new Spelling("\\binterval\\s*(" + PARENTHESES + ")\\s*(\\w+)", "($1 * INTERVAL '1 $2')"),
          new Spelling(",(\\s*(?:from\\b|\\)|;?\\s*$))", "$1"),
          new Spelling("(^|\\bas\\s|(?<!\\w)\\()\\s*from\\b", "$1SELECT * FROM"),
          new Spelling("\\bfrom\\s+(values(?:[\\s,]*" + PARENTHESES + ")++)", "FROM ($1)"));

  private static final String OPEN_LIMIT = "LIMIT without ORDER BY may take any row";
  private static final Map<String, String> EXCUSES =
      Map.of(
          "window/test_boundary_expr.test:96",
          "real has 64 bits here, and 32 in PostgreSQL and DuckDB",
          "subquery/scalar/test_scalar_subquery_cte.test:152",
          OPEN_LIMIT,
          "subquery/scalar/test_scalar_subquery.test:167",
          OPEN_LIMIT);

  private record Answer(String header, List<String> rows) {}

  /** PostgreSQL writes a whole double without ".0". */
  private static final Answer ZEROS_AND_NANS =
      new Answer("query TT rowsort", List.of("0\t-0", "NaN\tNaN"));

  /** What PostgreSQL answers, where DuckDB records something else. */
  private static final Map<String, Answer> DIFFERENCES =
      Map.of(
          // A NULL separator is none.
          "aggregate/aggregates/test_string_agg.test:32",
              new Answer("query TTTT", List.of("a\tNULL\ta\tNULL")),
          // The same values, spelled differently.
          "aggregate/aggregates/test_avg.test:91",
              new Answer("query I", List.of("4 years 1 mon 10 days 04:18:23")),
          "aggregate/aggregates/test_bigint_avg.test:14", new Answer("query I", List.of("0")),
          // A row that FILTER drops is not evaluated.
          "aggregate/distinct/rewrite/distinct_aggregate_rewrite.test:211",
              new Answer("query I", List.of("1")),
          "aggregate/distinct/rewrite/distinct_aggregate_rewrite.test:217",
              new Answer("query II", List.of("1\t1")),
          "optimizer-joins/join_on_floats.test:17", ZEROS_AND_NANS,
          "optimizer-joins/join_on_floats.test:23", ZEROS_AND_NANS,
          "optimizer-joins/join_on_floats.test:29", ZEROS_AND_NANS,
          "optimizer-joins/join_on_floats.test:35", ZEROS_AND_NANS);

  private DuckDbDialect() {}

  private static Spelling type(String duckDb, String standard) {
    return new Spelling("(?<=\\w |::)(?:" + duckDb + ")\\b", standard);
  }

  /**
   * Returns a record in standard SQL, if little stands in the way, and with PostgreSQL's answer.
   */
  static LogicFile.Case translate(LogicFile.Case each, String place) {
    String sql = each.sql();
    for (Spelling spelling : SPELLINGS) {
      sql = spelling.duckDb.matcher(sql).replaceAll(spelling.standard);
    }
    sql = RANGE.matcher(sql).replaceAll(DuckDbDialect::series);
    if (each.isQuery()) {
      sql =
          LAST_ORDER_BY_ALL
              .matcher(sql)
              .replaceAll(
                  IntStream.rangeClosed(1, each.header().get(1).length())
                      .mapToObj(String::valueOf)
                      .collect(Collectors.joining(", ", "ORDER BY ", "")));
    }
    Answer answer = DIFFERENCES.get(place);
    return new LogicFile.Case(
        each.line(),
        answer == null ? each.header() : List.of(answer.header.split(" ")),
        sql,
        answer == null ? each.expected() : answer.rows,
        EXCUSES.getOrDefault(place, each.excuse()));
  }

  private static String series(MatchResult range) {
    long stop = Long.parseLong(range.group(3));
    long step = range.group(4) == null ? 1 : Long.parseLong(range.group(4));
    return stop > LONGEST_RANGE * step
        ? range.group()
        : "%s (SELECT * FROM generate_series(%s::bigint, %d, %d) AS numbers (\"range\"))"
            .formatted(
                range.group(1), range.group(2) == null ? "0" : range.group(2), stop - 1, step);
  }
}
