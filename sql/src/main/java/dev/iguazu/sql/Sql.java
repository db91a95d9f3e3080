package dev.iguazu.sql;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.sql.binder.Definitions;
import dev.iguazu.sql.binder.Dropping;
import dev.iguazu.sql.binder.QueryBinder;
import dev.iguazu.sql.binder.RowChanges;
import dev.iguazu.sql.binder.SchemaEditor;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.Command;
import dev.iguazu.sql.syntax.CreateTable;
import dev.iguazu.sql.syntax.CreateTableAs;
import dev.iguazu.sql.syntax.CreateView;
import dev.iguazu.sql.syntax.Definition;
import dev.iguazu.sql.syntax.Delete;
import dev.iguazu.sql.syntax.Drop;
import dev.iguazu.sql.syntax.Explain;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Insert;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import dev.iguazu.sql.syntax.Setting;
import dev.iguazu.sql.syntax.Update;
import java.util.List;
import java.util.Optional;

/** Reads SQL. Whatever is wrong or unsupported is a {@link SourceException}. */
public final class Sql {
  private static final String ENABLE_RULE = "enable_xform";
  private static final String DISABLE_RULE = "disable_xform";

  private Sql() {}

  /** Parses and binds one statement. */
  public static Statement bind(SourceText statement, Schema schema) {
    return bind(statement, schema, Target.LOCAL);
  }

  /** Likewise. A query is bound for the engine that will run it. */
  public static Statement bind(SourceText statement, Schema schema, Target target) {
    Statement bound =
        Parser.withinStack(
            statement.start(),
            () -> bind(Parser.parse(statement.text(), statement.start()), schema, target));
    List<Hint> hints = Parser.hints(statement.text(), statement.start());
    return hints.isEmpty()
        ? bound
        : switch (bound) {
          case Statement.Select(Query query) -> new Statement.Select(query.withHints(hints));
          case Statement.Explain(Query query, boolean analyzes) ->
              new Statement.Explain(query.withHints(hints), analyzes);
          default -> bound;
        };
  }

  private static Statement bind(Command command, Schema schema, Target target) {
    return switch (command) {
      case QuerySyntax query ->
          ruleSwitch(query)
              .orElseGet(() -> new Statement.Select(QueryBinder.bind(query, schema, target)));
      case Explain explain ->
          new Statement.Explain(
              QueryBinder.bind(explain.query(), schema, target), explain.analyzes());
      case Definition definition -> Definitions.apply(definition, schema);
      case CreateTableAs create -> Definitions.createTableAs(create, schema);
      case CreateView create -> Definitions.createView(create, schema);
      case Drop drop -> Dropping.apply(drop, schema);
      case Insert insert -> new RowChanges(schema, insert.with(), insert.table()).insert(insert);
      case Update update ->
          new RowChanges(schema, update.with(), update.target().table()).update(update);
      case Delete delete ->
          new RowChanges(schema, delete.with(), delete.target().table()).delete(delete);
      case Setting(Name name, String value) ->
          new Statement.Setting(name.text(), value, name.position());
    };
  }

  /** Recognizes {@code SELECT disable_xform('name')} and its opposite, with no other clause. */
  private static Optional<Statement> ruleSwitch(QuerySyntax query) {
    if (!(query.body() instanceof Select select
        && select.items().size() == 1
        && select.items().getFirst() instanceof Select.Value(Expression.Call call, Name unusedAlias)
        && List.of(ENABLE_RULE, DISABLE_RULE).contains(call.function().text()))) {
      return Optional.empty();
    }
    if (!(call.arguments().size() == 1
        && call.arguments().getFirst() instanceof Expression.Text(String rule, var unusedPosition)
        && query.equals(QuerySyntax.of(Select.of(select.items(), List.of(), null))))) {
      throw new SourceException(
          call.position(), "write SELECT " + call.function().text() + "('RuleName') and no more");
    }
    return Optional.of(new Statement.RuleSwitch(rule, call.function().text().equals(ENABLE_RULE)));
  }

  /**
   * Applies a script of definitions. It copies the schema once for each run of tables and indexes.
   */
  public static Schema define(SourceText script, Schema schema) {
    return Parser.withinStack(script.start(), () -> defineAll(script, schema));
  }

  private static Schema defineAll(SourceText script, Schema schema) {
    SchemaEditor editor = new SchemaEditor(schema);
    for (SourceText statement : Script.split(script)) {
      Command command = Parser.parse(statement.text(), statement.start());
      if (command instanceof Drop drop && editor.isNeedless(drop)) {
        continue;
      }
      if (command instanceof Definition definition
          && !(command instanceof CreateTable create && create.replace())) {
        editor.apply(definition);
      } else if (!(command instanceof QuerySyntax)
          && bind(command, editor.schema(), Target.LOCAL)
              instanceof Statement.SchemaChange change) {
        editor = new SchemaEditor(change.after());
      } else {
        throw new SourceException(
            statement.start(), "a schema holds definitions, not queries, rows or settings");
      }
    }
    return editor.schema();
  }
}
