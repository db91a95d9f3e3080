package dev.iguazu.xforms;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Renaming;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.xforms.derive.Repeatability;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes new columns, and copies of relations, for one query. Lowering is serial, so it can count.
 */
public final class Copies {
  /** Copies can grow with the square of a query, and would fill the heap. */
  private static final int MOST_COLUMNS = 2_000_000;

  private long made;

  /** Returns a column like another, with a new id. A scan still finds it by its name. */
  public Column of(Column column) {
    return new Column(newId(), column.qualifier(), column.name(), column.type());
  }

  public List<Column> of(Collection<Column> columns) {
    return columns.stream().map(this::of).toList();
  }

  public Column newColumn(String name, DataType type) {
    return new Column(newId(), "", name, type);
  }

  /**
   * Returns a subquery with new ids for its own columns, so that it can stand beside the original.
   */
  public Subquery of(Subquery subquery) {
    Column value = newColumn("value", subquery.type());
    Relation whole =
        new Project(subquery.query(), List.of(new Assignment(value, subquery.value())));
    Project copy =
        (Project) ((Project) inline(new Branch(whole, List.of(value)), List.of(value))).input();
    return new Subquery(subquery.kind(), copy.input(), copy.assignments().getFirst().value());
  }

  public Buffer newBuffer(String name) {
    return new Buffer(newId(), name);
  }

  private long newId() {
    if (made >= MOST_COLUMNS) {
      throw new PlanningException(
          "the query's subqueries, common tables and grouping sets need more than "
              + MOST_COLUMNS
              + " copies of columns");
    }
    return Column.deriveId(-1, made++);
  }

  /** Returns a reading of a table under the given fields, which shares its rows where it can. */
  public Relation read(CommonTable table, List<Column> fields) {
    return table.isSelfContained()
        ? new CommonTableScan(table, fields)
        : inline(withTiesBroken(table.definition()), fields);
  }

  /** Returns a reading of some rows that are computed only once, however often it is copied. */
  public Relation kept(Relation rows) {
    List<Column> fields = List.copyOf(rows.columns());
    return read(
        new CommonTable("input", new Branch(rows, fields), CommonTable.Sharing.MATERIALIZED),
        fields);
  }

  /** Each reader of a table that cannot be kept gets a copy, and the copies must agree. */
  static Branch withTiesBroken(Branch definition) {
    return definition.over(Repeatability.withTiesBroken(definition.relation()));
  }

  /**
   * Returns a copy of a definition with the given fields, and new ids for its other own columns.
   */
  public Relation inline(Branch definition, List<Column> fields) {
    Map<Column, Column> renamed = new HashMap<>();
    definition.relation().outerColumns().forEach(outer -> renamed.put(outer, outer));
    List<Assignment> outputs = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Column own = definition.fields().get(i);
      Column field = new Column(fields.get(i).id(), own.qualifier(), own.name(), own.type());
      outputs.add(new Assignment(field, renamed.computeIfAbsent(own, unused -> field)));
    }
    // A column is looked up by id, but each mention keeps its own name: a scan depends on that.
    Renaming renaming =
        new Renaming(column -> {
          long id = renamed.computeIfAbsent(column, this::of).id();
          return new Column(id, column.qualifier(), column.name(), column.type());
        });
    return new Project(renaming.apply(definition.relation()), outputs);
  }
}
