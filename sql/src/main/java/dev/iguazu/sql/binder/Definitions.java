package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.catalog.View;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.sql.Statement;
import dev.iguazu.sql.syntax.CreateTable;
import dev.iguazu.sql.syntax.CreateTableAs;
import dev.iguazu.sql.syntax.CreateView;
import dev.iguazu.sql.syntax.Definition;
import dev.iguazu.sql.syntax.Drop;
import dev.iguazu.sql.syntax.Name;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Binds the statements that make tables and views. */
public final class Definitions {
  private Definitions() {}

  public static Statement.SchemaChange apply(Definition definition, Schema schema) {
    Statement.SchemaChange room =
        definition instanceof CreateTable create && create.replace()
            ? dropIfPresent(create.name(), schema)
            : unchanged(schema);
    SchemaEditor editor = new SchemaEditor(room.after());
    editor.apply(definition);
    return new Statement.SchemaChange(editor.schema(), room.droppedTables());
  }

  public static Statement createTableAs(CreateTableAs create, Schema schema) {
    Name name = create.name();
    Schema room = create.replace() ? dropIfPresent(name, schema).after() : schema;
    if (isTaken(name, room)) {
      if (create.ifAbsent()) {
        return unchanged(schema);
      }
      throw SchemaEditor.alreadyExists(name);
    }
    Query rows = QueryBinder.bind(create.query(), schema);
    Table table = new Table(name.text(), columnsOf(headings(name, create.columns(), rows), rows));
    return new Statement.CreateTableAs(room.with(List.of(table)), table, rows);
  }

  public static Statement createView(CreateView create, Schema schema) {
    Name name = create.name();
    View old = create.replace() ? Dropping.findView(schema, name) : null;
    if (old == null && isTaken(name, schema)) {
      throw SchemaEditor.alreadyExists(name);
    }
    String declared = old == null ? name.text() : old.name();
    // With its own name hidden, a view cannot come to read itself.
    Query query = QueryBinder.bind(create.query(), schema.without(declared));
    List<String> headings = headings(name, create.columns(), query);
    if (old != null
        && Collections.indexOfSubList(
                columnsOf(headings, query),
                columnsOf(old.columns(), Dropping.read(old, schema, name.position())))
            != 0) {
      throw new SourceException(
          name.position(), "view " + name + " must keep the names and types of its columns");
    }
    return unchanged(schema.with(new View(declared, headings, create.text())));
  }

  private static List<ColumnDefinition> columnsOf(List<String> names, Query query) {
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> new ColumnDefinition(names.get(i), query.outputs().get(i).column().type(), true))
        .toList();
  }

  private static List<String> headings(Name owner, List<Name> names, Query query) {
    if (names.size() > query.outputs().size()) {
      throw new SourceException(owner.position(), owner + " names more columns than its query has");
    }
    Set<String> headings = new LinkedHashSet<>();
    for (Query.Output output : query.outputs()) {
      String heading =
          headings.size() < names.size() ? names.get(headings.size()).text() : output.name();
      if (!headings.add(heading)) {
        throw new SourceException(
            owner.position(), owner + " would have two columns named \"" + heading + "\"");
      }
    }
    return List.copyOf(headings);
  }

  private static boolean isTaken(Name name, Schema schema) {
    return NameIndex.findOnce(schema.tables(), Table::name, name, "table") != null
        || Dropping.findView(schema, name) != null;
  }

  private static Statement.SchemaChange dropIfPresent(Name table, Schema schema) {
    return Dropping.apply(
        new Drop(Drop.Kind.TABLE, /* ifPresent= */ true, List.of(table), /* cascade= */ false),
        schema);
  }

  private static Statement.SchemaChange unchanged(Schema schema) {
    return new Statement.SchemaChange(schema, Set.of());
  }
}
