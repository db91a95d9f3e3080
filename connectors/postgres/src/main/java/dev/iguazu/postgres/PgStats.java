package dev.iguazu.postgres;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.TableStatistics;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Utils;

/** Reads what ANALYZE has found out about a table. */
final class PgStats {
  /** Statistics that cover a table's children come last, and replace its own. */
  private static final String COLUMNS =
      """
      SELECT s.attname, s.null_frac, s.n_distinct, s.most_common_freqs,
        CASE WHEN t.typcategory <> 'A' THEN s.most_common_vals::text::text[] END AS common,
        CASE WHEN t.typcategory <> 'A' THEN s.histogram_bounds::text::text[] END AS histogram
      FROM pg_stats s JOIN pg_attribute a ON a.attrelid = ?::oid AND a.attname = s.attname
      JOIN pg_type t ON t.oid = a.atttypid
      WHERE s.schemaname = ? AND s.tablename = ?
      ORDER BY s.inherited
      """;

  private PgStats() {}

  static TableStatistics read(Statement statement, RelationDraft table) throws SQLException {
    double rows = table.countedRows > 0 ? table.countedRows : plannedRows(statement, table);
    Map<String, ColumnStatistics> columns = columnsOf(statement, table, rows);
    // Autovacuum analyzes partitions, but not the table that they make up.
    if (columns.isEmpty() && !table.partitions.isEmpty()) {
      columns =
          columnsOf(
              statement,
              Collections.max(
                  table.partitions, Comparator.comparingDouble(each -> each.countedRows)),
              rows);
      columns.replaceAll((name, column) -> column.withoutValues());
      Stream.ofNullable(table.partitioning)
          .flatMap(key -> key.columns().stream())
          .forEach(columns::remove);
    }
    return new TableStatistics(rows, columns);
  }

  /** PostgreSQL's planner has an estimate even for a view, or for a table by its size on disk. */
  private static double plannedRows(Statement statement, RelationDraft table) throws SQLException {
    String name =
        Utils.escapeIdentifier(null, table.qualifiedName.schema())
            + "."
            + Utils.escapeIdentifier(null, table.qualifiedName.name());
    try (ResultSet lines = statement.executeQuery("EXPLAIN SELECT FROM " + name)) {
      lines.next();
      return Double.parseDouble(lines.getString(1).replaceFirst("(?s).* rows=(\\d+).*", "$1"));
    }
  }

  private static Map<String, ColumnStatistics> columnsOf(
      Statement statement, RelationDraft table, double rows) throws SQLException {
    Map<String, ColumnStatistics> columns = new HashMap<>();
    try (PreparedStatement query = statement.getConnection().prepareStatement(COLUMNS)) {
      query.setLong(1, table.oid);
      query.setString(2, table.qualifiedName.schema());
      query.setString(3, table.qualifiedName.name());
      try (ResultSet row = query.executeQuery()) {
        while (row.next()) {
          for (ColumnDefinition column : table.columns) {
            if (column.name().equals(row.getString("attname"))) {
              columns.put(column.name(), statisticsOf(row, column, rows));
            }
          }
        }
      }
    }
    return columns;
  }

  private static ColumnStatistics statisticsOf(ResultSet row, ColumnDefinition column, double rows)
      throws SQLException {
    List<String> shares = PostgresDatabase.texts(row, "most_common_freqs");
    List<String> spelled = PostgresDatabase.texts(row, "common");
    List<ColumnValues.Common> common = new ArrayList<>();
    for (int i = 0; i < spelled.size(); i++) {
      Object value = ColumnTypes.parse(spelled.get(i), column);
      if (value != null) {
        common.add(new ColumnValues.Common(value, Double.parseDouble(shares.get(i))));
      }
    }
    List<Object> histogram =
        PostgresDatabase.texts(row, "histogram").stream()
            .flatMap(bound -> Stream.ofNullable(ColumnTypes.parse(bound, column)))
            .sorted(Values::compare)
            .toList();
    List<Object> seen = Lists.concatenate(histogram, Lists.map(common, ColumnValues.Common::value));
    // A negative count is a share of the rows, and zero means unknown.
    double distinct = row.getDouble("n_distinct");
    return new ColumnStatistics(
        distinct == 0
            ? null
            : Double.valueOf(distinct < 0 ? Math.rint(-distinct * rows) : distinct),
        row.getDouble("null_frac"),
        seen.stream().min(Values::compare).orElse(null),
        seen.stream().max(Values::compare).orElse(null),
        null,
        seen.isEmpty()
            ? null
            : new ColumnValues(
                column.type(),
                common,
                histogram.size() < 2 ? List.of() : histogram,
                degreesOf(common, column, rows),
                null));
  }

  private static @Nullable Degrees degreesOf(
      List<ColumnValues.Common> common, ColumnDefinition column, double rows) {
    List<ColumnValues.Common> ascending =
        common.stream()
            .sorted(Comparator.comparing(ColumnValues.Common::value, Values::compare))
            .toList();
    return common.isEmpty() || !Degrees.suit(column.type())
        ? null
        : new Degrees(
            ascending.stream().mapToLong(each -> Values.toLong(each.value())).toArray(),
            ascending.stream()
                .mapToLong(each -> Math.max(1, Math.round(each.share() * rows)))
                .toArray(),
            0);
  }
}
