package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A bound query, as the query around it sees it. */
record BoundQuery(Relation relation, List<Field> fields, Ordering ordering) {
  /**
   * One column of the result.
   *
   * @param untyped its value if that is quoted text or NULL, to which a set operation can still
   *     give a type
   */
  record Field(String name, Column column, @Nullable Literal untyped) {
    Operand operand(Position position) {
      return new Operand(untyped == null ? column : untyped, untyped != null, position);
    }
  }

  static BoundQuery of(Relation relation, List<String> names, List<Column> columns) {
    List<Field> fields =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Field(names.get(i), columns.get(i), null))
            .toList();
    return new BoundQuery(relation, fields, Ordering.ANY);
  }

  List<String> names() {
    return Lists.map(fields, Field::name);
  }

  List<Column> columns() {
    return Lists.map(fields, Field::column);
  }

  /** Gives a column of its own to each field that shares one, as grouping sets may part them. */
  BoundQuery withDistinctColumns(Binding binding) {
    Set<Column> columns = new LinkedHashSet<>();
    List<Assignment> copies = new ArrayList<>();
    for (Field field : fields) {
      if (!columns.add(field.column)) {
        Column copy = binding.computedColumn(field.name, field.column.type());
        columns.add(copy);
        copies.add(new Assignment(copy, field.column));
      }
    }
    return copies.isEmpty()
        ? this
        : of(Project.adding(relation, copies), names(), List.copyOf(columns));
  }

  /** Returns the names with the first ones replaced by those that an alias lists. */
  static List<String> renamed(List<String> names, List<Name> listed) {
    if (listed.size() > names.size()) {
      throw new SourceException(
          listed.get(names.size()).position(),
          listed.size() + " names are given for " + names.size() + " columns");
    }
    return Lists.concatenate(
        Lists.map(listed, Name::text), names.subList(listed.size(), names.size()));
  }
}
