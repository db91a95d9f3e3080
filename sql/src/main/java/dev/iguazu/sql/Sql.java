package dev.iguazu.sql;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.sql.binder.QueryBinder;
import dev.iguazu.sql.binder.SchemaEditor;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.Definition;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.util.Set;

/** Reads SQL. Whatever is wrong or unsupported is a {@link SourceException}. */
public final class Sql {
  private Sql() {}

  /** Parses and binds one statement. */
  public static Statement bind(SourceText statement, Schema schema) {
    return switch (Parser.parse(statement.text(), statement.start())) {
      case QuerySyntax query -> new Statement.Select(QueryBinder.bind(query, schema));
      case Definition definition -> {
        SchemaEditor editor = new SchemaEditor(schema);
        editor.apply(definition);
        yield new Statement.SchemaChange(editor.schema(), Set.of());
      }
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  /** Applies a script of definitions. Unlike binding them one by one, it copies the schema once. */
  public static Schema define(SourceText script, Schema schema) {
    SchemaEditor editor = new SchemaEditor(schema);
    for (SourceText statement : Script.split(script)) {
      if (!(Parser.parse(statement.text(), statement.start()) instanceof Definition definition)) {
        throw new SourceException(
            statement.start(), "a schema holds CREATE TABLE and ALTER TABLE, not queries");
      }
      editor.apply(definition);
    }
    return editor.schema();
  }
}
