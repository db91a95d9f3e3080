package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.planner.Catalog;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Draws joins along foreign keys, with filters whose constants come from the data, and has DuckDB
 * count them.
 */
final class KeyJoins {
  private static final int MOST_TABLES = 5;

  /** Two large tables that meet in a smaller one have too many pairs to count. */
  private static final double LEAST_ROWS_TO_MEET_IN = 1_000;

  private final Catalog catalog;
  private final Statement data;
  private final Random random;

  private record Reference(Table child, ForeignKey key) {}

  KeyJoins(Catalog catalog, Statement data, long seed) {
    this.catalog = catalog;
    this.data = data;
    this.random = new Random(seed);
  }

  /** Returns so many joins, none of which is empty. */
  List<CountedJoin> draw(int count) throws SQLException {
    List<Reference> references =
        catalog.schema().tables().stream()
            .flatMap(table -> table.foreignKeys().stream().map(key -> new Reference(table, key)))
            .toList();
    List<CountedJoin> joins = new ArrayList<>();
    while (joins.size() < count) {
      String sql = join(references);
      CountedJoin join = CountedJoin.ofCountQuery(sql, answer(sql).orElseThrow());
      if (join.rows() > 0) {
        joins.add(join);
      }
    }
    return joins;
  }

  private String join(List<Reference> references) throws SQLException {
    List<String> tables = new ArrayList<>(List.of(pick(references).child.name()));
    List<String> conditions = new ArrayList<>();
    boolean hasMet = false;
    for (int left = 1 + random.nextInt(MOST_TABLES - 1); left > 0; left--) {
      boolean meets = !hasMet && random.nextInt(4) == 0;
      List<Reference> leaving =
          references.stream()
              .filter(each ->
                  meets
                      ? tables.contains(each.key.table())
                          && !tables.contains(each.child.name())
                          && rowsOf(each.key.table()) >= LEAST_ROWS_TO_MEET_IN
                      : tables.contains(each.child.name()) && !tables.contains(each.key.table()))
              .toList();
      if (!leaving.isEmpty()) {
        Reference step = pick(leaving);
        hasMet |= meets;
        tables.add(meets ? step.child.name() : step.key.table());
        for (int i = 0; i < step.key.columns().size(); i++) {
          conditions.add(step.key.columns().get(i) + " = " + step.key.referencedColumns().get(i));
        }
      }
    }
    for (int filters = 1 + random.nextInt(3); filters > 0; filters--) {
      conditions.add(filterOn(catalog.schema().table(pick(tables)).orElseThrow()));
    }
    return tables.size() == 1
        ? join(references)
        : "SELECT count(*) FROM "
            + String.join(", ", tables)
            + " WHERE "
            + String.join(" AND ", conditions);
  }

  private String filterOn(Table table) throws SQLException {
    ColumnDefinition column = pick(table.columns());
    String operator = column.type().kind() == TypeKind.TEXT ? "=" : pick(List.of("=", "<=", ">="));
    return answer(
            "SELECT %s::text FROM %s WHERE rowid = %d"
                .formatted(
                    column.name(), table.name(), random.nextLong((long) rowsOf(table.name()))))
        .map(value -> "%s %s '%s'".formatted(column.name(), operator, value.replace("'", "''")))
        .orElse(column.name() + " IS NULL");
  }

  private Optional<String> answer(String sql) throws SQLException {
    try (ResultSet rows = data.executeQuery(sql)) {
      rows.next();
      return Optional.ofNullable(rows.getString(1));
    }
  }

  private double rowsOf(String table) {
    return requireNonNull(catalog.statistics().tables().get(table)).rows();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
