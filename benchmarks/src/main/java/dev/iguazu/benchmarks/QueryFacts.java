package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What some queries say of their data: the values that they look for, and which columns refer to
 * which tables.
 */
final class QueryFacts {
  private record Place(Table table, ColumnDefinition column) {
    boolean isPrimaryKey() {
      return table.keys().stream()
          .anyMatch(key -> key.primary() && key.columns().equals(List.of(column.name())));
    }
  }

  private final Map<Place, Set<Object>> values = new HashMap<>();
  private final Map<Place, Table> targets = new HashMap<>();

  QueryFacts(Workload workload) {
    for (String sql : workload.queries()) {
      List<Relation> operators =
          Trees.operators(
              ((Statement.Select)
                      Sql.bind(SourceText.of("query", sql), workload.tables().catalog().schema()))
                  .query()
                  .root());
      Map<Scalar, Place> places = new HashMap<>();
      for (Relation operator : operators) {
        if (operator instanceof Scan scan) {
          scan.columns()
              .forEach(column ->
                  places.put(column, new Place(scan.table(), scan.read().definitionOf(column))));
        }
      }
      operators.forEach(operator -> operator.scalars().forEach(scalar -> gather(scalar, places)));
    }
  }

  List<Object> valuesSoughtIn(Table table, ColumnDefinition column) {
    return List.copyOf(values.getOrDefault(new Place(table, column), Set.of()));
  }

  @Nullable Table targetOf(Table table, ColumnDefinition column) {
    return targets.get(new Place(table, column));
  }

  private void gather(Scalar scalar, Map<Scalar, Place> places) {
    switch (scalar) {
      case Comparison(var _, Column one, Column other) -> {
        noteReference(requireNonNull(places.get(one)), requireNonNull(places.get(other)));
        noteReference(requireNonNull(places.get(other)), requireNonNull(places.get(one)));
      }
      case Comparison(var _, Column column, Literal constant) ->
          note(places.get(column), constant.value());
      case InList(Column column, List<Literal> constants) ->
          constants.forEach(constant -> note(places.get(column), constant.value()));
      case Like(Column column, Literal(String pattern, var _), var _) ->
          note(places.get(column), pattern.replace('%', ' '));
      default -> scalar.operands().forEach(operand -> gather(operand, places));
    }
  }

  private void noteReference(Place from, Place to) {
    if (to.isPrimaryKey() && !from.isPrimaryKey()) {
      targets.put(from, to.table);
    }
  }

  private void note(@Nullable Place place, @Nullable Object value) {
    if (place != null && value != null) {
      values.computeIfAbsent(place, _ -> new LinkedHashSet<>()).add(value);
    }
  }
}
