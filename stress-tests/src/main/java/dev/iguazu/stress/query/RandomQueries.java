package dev.iguazu.stress.query;

import dev.iguazu.algebra.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded queries over four small tables of integers, rich in what optimizers get wrong: joins of
 * every kind, subqueries correlated at any depth, set operations, grouping, windows and common
 * tables. Each has one right answer, as a multiset of rows.
 */
public final class RandomQueries {
  public static final String DDL =
      """
      CREATE TABLE t0 (a integer PRIMARY KEY, b integer, c integer);
      CREATE TABLE t1 (a integer UNIQUE, b integer NOT NULL, c integer);
      CREATE TABLE t2 (a integer, b integer, c integer);
      CREATE TABLE t3 (a integer, b integer, c integer);
      """;

  public static final int TABLES = 4;

  private static final List<String> FIELDS = List.of("a", "b", "c");
  private static final int VALUES = 5;

  /** A piece of a FROM clause, and the columns that it gives. */
  private record From(String sql, List<String> columns) {}

  private final Random random;
  private final List<String> commonTables = new ArrayList<>();
  private int aliases;

  private RandomQueries(long seed) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  public static String query(long seed) {
    return new RandomQueries(seed).statement();
  }

  /**
   * Returns a table as CSV, with NULLs and duplicates wherever its keys allow, and sometimes empty.
   */
  public static String csv(int table, long seed) {
    RandomQueries source = new RandomQueries(seed * TABLES + table);
    StringBuilder text = new StringBuilder("a,b,c\n");
    for (int row = source.chance(0.07) ? -1 : 2 + source.random.nextInt(VALUES); row >= 0; row--) {
      String a =
          table == 0 || (table == 1 && row % 3 != 2)
              ? "" + row
              : table == 1 ? "" : source.cell(true);
      text.append(String.join(",", a, source.cell(table != 1), source.cell(true))).append('\n');
    }
    return text.toString();
  }

  private String cell(boolean nullable) {
    return nullable && chance(0.2) ? "" : constant();
  }

  private String statement() {
    StringJoiner with = new StringJoiner(", ", "WITH ", " ").setEmptyValue("");
    while (commonTables.size() < 2 && chance(0.2)) {
      String name = "w" + commonTables.size();
      with.add(name + " AS " + pick("", "", "MATERIALIZED ") + "(" + query(3, 1, List.of()) + ")");
      commonTables.add(name);
    }
    return with + query(3, 1 + random.nextInt(3), List.of());
  }

  /** Makes a query of up to three integer columns, named as the tables' are. */
  private String query(int width, int depth, List<String> outer) {
    if (depth > 0 && chance(0.12)) {
      String operation = pick(" UNION ", " UNION ", " INTERSECT ", " EXCEPT ") + pick("", "ALL ");
      return "("
          + select(width, depth - 1, outer)
          + ")"
          + operation
          + "("
          + select(width, depth - 1, outer)
          + ")";
    }
    return select(width, depth, outer);
  }

  private String select(int width, int depth, List<String> outer) {
    From from = from(1 + random.nextInt(outer.isEmpty() ? 2 + depth : 2), depth, outer);
    List<String> own = from.columns;
    String body =
        " FROM "
            + from.sql
            + (chance(outer.isEmpty() ? 0.5 : 0.85)
                ? " WHERE " + condition(own, outer, depth)
                : "");
    if (chance(0.3)) {
      return grouped(width, own, body);
    }
    String list = list(width, () -> chance(0.08) ? window(own) : value(own, outer, depth));
    String all =
        IntStream.rangeClosed(1, width)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(", "));
    String limit =
        chance(0.1) ? " ORDER BY " + all + " LIMIT " + constant() + pick("", " OFFSET 1") : "";
    return "SELECT " + (chance(0.15) ? "DISTINCT " : "") + list + body + limit;
  }

  private String grouped(int width, List<String> columns, String body) {
    List<String> keys =
        Stream.generate(() -> pick(columns)).limit(random.nextInt(3)).distinct().toList();
    String by = String.join(", ", keys);
    String grouping =
        keys.isEmpty()
            ? ""
            : " GROUP BY " + (chance(0.15) ? pick("ROLLUP", "CUBE") + " (" + by + ")" : by);
    String list =
        list(width, () -> !keys.isEmpty() && chance(0.5) ? pick(keys) : aggregate(columns));
    return "SELECT "
        + list
        + body
        + grouping
        + (chance(0.2) ? " HAVING " + aggregate(columns) + " > " + constant() : "");
  }

  private String aggregate(List<String> columns) {
    String argument =
        pick("", "", "", "DISTINCT ")
            + (chance(0.8)
                ? pick(columns)
                : value(columns, List.of(), 0) + " + 0 * " + pick(columns));
    return "CAST("
        + (chance(0.25) ? "count(*)" : pick("count", "sum", "min", "max") + "(" + argument + ")")
        + " AS integer)";
  }

  private String window(List<String> columns) {
    String function = pick("rank()", "dense_rank()", "count(*)", "max(" + pick(columns) + ")");
    String partition = pick("", "PARTITION BY " + pick(columns) + " ");
    return "CAST("
        + function
        + " OVER ("
        + partition
        + "ORDER BY "
        + pick(columns)
        + pick("", " DESC")
        + ") AS integer)";
  }

  private static String list(int width, Supplier<String> item) {
    return FIELDS.stream()
        .limit(width)
        .map(name -> item.get() + " AS " + name)
        .collect(Collectors.joining(", "));
  }

  private From from(int tables, int depth, List<String> outer) {
    if (tables == 1) {
      return source(
          depth > 0 && chance(0.2) ? "(" + query(3, depth - 1, outer) + ")" : tableName());
    }
    int onTheRight = chance(0.7) ? 1 : 1 + random.nextInt(tables - 1);
    From left = from(tables - onTheRight, depth, outer);
    if (onTheRight == 1 && depth > 0 && chance(0.1)) {
      From right =
          source("LATERAL (" + query(3, depth - 1, Lists.concatenate(outer, left.columns)) + ")");
      return new From(
          "(" + left.sql + pick(" JOIN ", " LEFT JOIN ") + right.sql + " ON TRUE)",
          Lists.concatenate(left.columns, right.columns));
    }
    From right = from(onTheRight, depth, outer);
    List<String> both = Lists.concatenate(left.columns, right.columns);
    String on =
        pick(left.columns)
            + pick(" = ", " = ", " = ", " = ", " <= ", " IS NOT DISTINCT FROM ")
            + pick(right.columns);
    String more = chance(0.3) ? pick(" AND ", " AND ", " OR ") + condition(both, List.of(), 0) : "";
    String kind =
        pick(
            " JOIN ",
            " JOIN ",
            " LEFT JOIN ",
            " LEFT JOIN ",
            " LEFT JOIN ",
            " RIGHT JOIN ",
            " FULL JOIN ");
    return new From("(" + left.sql + kind + right.sql + " ON " + on + more + ")", both);
  }

  private String tableName() {
    return !commonTables.isEmpty() && chance(0.5)
        ? pick(commonTables)
        : "t" + random.nextInt(TABLES);
  }

  private From source(String sql) {
    String alias = "r" + aliases++;
    return new From(sql + " " + alias, FIELDS.stream().map(field -> alias + "." + field).toList());
  }

  private String condition(List<String> own, List<String> outer, int depth) {
    List<String> visible = Lists.concatenate(outer, own);
    return switch (random.nextInt(depth > 0 ? 12 : 7)) {
      case 0 ->
          "("
              + condition(own, outer, depth)
              + pick(" AND ", " OR ")
              + condition(own, outer, 0)
              + ")";
      case 1 -> pick(own) + pick(" IS NULL", " IS NOT NULL");
      case 2 -> "NOT (" + condition(own, outer, depth) + ")";
      case 3, 4 -> pick(own) + " = " + pick(outer.isEmpty() ? own : outer);
      case 5 -> value(own, outer, 0) + comparison() + value(visible, outer, depth);
      case 6 -> pick(own) + comparison() + constant();
      case 7, 8 -> pick("", "NOT ") + "EXISTS (" + query(1, depth - 1, visible) + ")";
      case 9, 10 ->
          value(own, outer, 0) + pick(" IN (", " NOT IN (") + query(1, depth - 1, visible) + ")";
      default ->
          pick(own) + comparison() + pick("ANY (", "ALL (") + query(1, depth - 1, visible) + ")";
    };
  }

  private String value(List<String> own, List<String> outer, int depth) {
    List<String> visible = Lists.concatenate(outer, own);
    return switch (random.nextInt(depth > 0 ? 14 : 12)) {
      case 0 -> constant();
      case 1 -> "coalesce(" + pick(own) + ", " + pick(pick(visible), constant()) + ")";
      case 2 -> "(" + pick(own) + " + " + pick(visible) + ")";
      case 3 ->
          "CASE WHEN "
              + condition(own, outer, depth)
              + " THEN "
              + pick(own)
              + " ELSE "
              + constant()
              + " END";
      case 4 -> pick(visible);
      case 12, 13 -> {
        From from = from(1 + random.nextInt(2), depth - 1, visible);
        yield "(SELECT "
            + aggregate(from.columns)
            + " FROM "
            + from.sql
            + " WHERE "
            + condition(from.columns, visible, depth - 1)
            + ")";
      }
      default -> pick(own);
    };
  }

  private String comparison() {
    return pick(" = ", " <> ", " < ", " >= ");
  }

  private String constant() {
    return Integer.toString(random.nextInt(VALUES));
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
