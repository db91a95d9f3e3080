package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Statement;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.Delete;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Insert;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import dev.iguazu.sql.syntax.TypeName;
import dev.iguazu.sql.syntax.Update;
import dev.iguazu.sql.syntax.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, UPDATE and DELETE, by writing the queries for the rows that they keep and add. */
public final class RowChanges {
  private final Schema schema;
  private final SchemaNames names;
  private final Name name;
  private final Table table;

  public RowChanges(Schema schema, Name name) {
    if (Dropping.findView(schema, name) != null) {
      throw new SourceException(name.position(), name + " is a view, whose rows cannot be changed");
    }
    this.schema = schema;
    this.names = new SchemaNames(schema);
    this.name = name;
    this.table = names.table(name);
  }

  public Statement insert(Insert insert) {
    QuerySyntax rows = insert.rows();
    Values listed =
        rows.body() instanceof Values values && rows.equals(QuerySyntax.of(values)) ? values : null;
    int width =
        listed == null
            ? QueryBinder.bind(rows, schema).outputs().size()
            : listed.rows().getFirst().size();
    List<ColumnDefinition> targets =
        insert.columns().isEmpty()
            ? table.columns().subList(0, Math.min(width, table.columns().size()))
            : resolve(insert.columns());
    if (width != targets.size()) {
      throw new SourceException(
          name.position(), "INSERT has " + width + " values for " + targets.size() + " columns");
    }
    if (listed != null) {
      rows = QuerySyntax.of(converted(listed, targets));
    }
    FromItem.Alias alias = new FromItem.Alias(name, targets.stream().map(this::nameOf).toList());
    FromItem source = new FromItem.Derived(rows, /* lateral= */ false, alias, name.position());
    Set<ColumnDefinition> given = Set.copyOf(targets);
    Query added =
        select(
            column ->
                stored(
                    given.contains(column) ? reference(column) : defaultOf(column), column.type()),
            source,
            null);
    return new Statement.RowChange(table, null, added);
  }

  /** Converts each value on its own, as a common type for the rows could change it or fail. */
  private Values converted(Values values, List<ColumnDefinition> targets) {
    List<List<Expression>> rows = new ArrayList<>();
    for (List<Expression> row : values.rows()) {
      if (row.size() != targets.size()) {
        throw new SourceException(
            row.getFirst().position(), "all rows of VALUES must be of one length");
      }
      rows.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> assigned(row.get(i), targets.get(i)))
              .toList());
    }
    return new Values(rows, values.position());
  }

  public Statement update(Update update) {
    List<ColumnDefinition> targets =
        resolve(update.changes().stream().map(Update.Change::column).toList());
    Map<ColumnDefinition, Expression> values = new HashMap<>();
    for (int i = 0; i < targets.size(); i++) {
      values.put(targets.get(i), assigned(update.changes().get(i).value(), targets.get(i)));
    }
    Query changed =
        select(
            column -> values.getOrDefault(column, reference(column)),
            scan(update.alias()),
            update.where());
    if (combinesRows(changed.root())) {
      throw new SourceException(
          name.position(), "UPDATE cannot assign an aggregate or a window function");
    }
    return new Statement.RowChange(table, untouched(update.alias(), update.where()), changed);
  }

  public Statement delete(Delete delete) {
    return new Statement.RowChange(table, untouched(delete.alias(), delete.where()), null);
  }

  /** Fails unless an expression can be the DEFAULT of a column of a type. */
  static void checkDefault(Expression value, DataType type) {
    Select alone = Select.of(List.of(new Select.Value(stored(value, type), null)), List.of(), null);
    Relation root = QueryBinder.bind(QuerySyntax.of(alone), Schema.EMPTY).root();
    if (combinesRows(root)) {
      throw new SourceException(
          value.position(), "DEFAULT cannot be an aggregate or a window function");
    }
  }

  private static boolean combinesRows(Relation relation) {
    return relation instanceof Aggregate
        || relation instanceof Window
        || relation.inputs().stream().anyMatch(RowChanges::combinesRows);
  }

  private Query untouched(@Nullable Name alias, @Nullable Expression where) {
    Expression rest =
        where == null
            ? new Expression.Truth(false, name.position())
            : new Expression.Not(
                new Expression.Is(where, true, where.position()), where.position());
    return select(this::reference, scan(alias), rest);
  }

  private Query select(
      Function<ColumnDefinition, Expression> value, FromItem from, @Nullable Expression where) {
    List<Select.Item> items = new ArrayList<>();
    table.columns().forEach(column -> items.add(new Select.Value(value.apply(column), null)));
    return QueryBinder.bind(QuerySyntax.of(Select.of(items, List.of(from), where)), schema);
  }

  private FromItem scan(@Nullable Name alias) {
    return new FromItem.NamedTable(
        name, alias == null ? null : new FromItem.Alias(alias, List.of()));
  }

  private List<ColumnDefinition> resolve(List<Name> columns) {
    Set<ColumnDefinition> resolved = new LinkedHashSet<>();
    for (Name column : columns) {
      if (!resolved.add(names.column(table, column))) {
        throw new SourceException(column.position(), "column " + column + " is assigned twice");
      }
    }
    return List.copyOf(resolved);
  }

  private Expression assigned(Expression value, ColumnDefinition column) {
    return stored(value instanceof Expression.Default ? defaultOf(column) : value, column.type());
  }

  private Expression defaultOf(ColumnDefinition column) {
    String text = table.defaults().get(column.name());
    if (text == null) {
      return new Expression.Null(name.position());
    }
    QuerySyntax query = (QuerySyntax) Parser.parse("SELECT " + text, name.position());
    return ((Select.Value) ((Select) query.body()).items().getFirst()).expression();
  }

  private static Expression stored(Expression value, DataType type) {
    List<Integer> sizes =
        type.kind() == TypeKind.DECIMAL ? List.of(type.precision(), type.scale()) : List.of();
    return new Expression.Cast(
        value,
        new TypeName(Name.fold(type.kind().name()), sizes, value.position()),
        value.position());
  }

  private Expression reference(ColumnDefinition column) {
    return new Expression.ColumnReference(null, nameOf(column));
  }

  private Name nameOf(ColumnDefinition column) {
    return new Name(column.name(), true, name.position());
  }
}
