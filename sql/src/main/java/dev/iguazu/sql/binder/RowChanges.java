package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.Statement;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.Delete;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Insert;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QueryBody;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import dev.iguazu.sql.syntax.TypeName;
import dev.iguazu.sql.syntax.Update;
import dev.iguazu.sql.syntax.Values;
import dev.iguazu.sql.syntax.With;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, UPDATE and DELETE, by writing the queries for the rows that they keep and add. */
public final class RowChanges {
  private final Schema schema;
  private final SchemaNames names;
  private final With with;
  private final Name name;
  private final Table table;

  public RowChanges(Schema schema, With with, Name name) {
    if (Dropping.findView(schema, name) != null) {
      throw new SourceException(name.position(), name + " is a view, whose rows cannot be changed");
    }
    this.schema = schema;
    this.names = new SchemaNames(schema);
    this.with = with;
    this.name = name;
    this.table = names.table(name);
  }

  public Statement insert(Insert insert) {
    QuerySyntax rows = insert.rows();
    Values listed =
        rows.body() instanceof Values values && rows.equals(QuerySyntax.of(values)) ? values : null;
    int width = listed == null ? bind(rows).outputs().size() : listed.rows().getFirst().size();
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
        bind(
            select(
                column ->
                    stored(
                        given.contains(column) ? reference(name, column) : defaultOf(column),
                        column.type()),
                List.of(source),
                null));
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
    FromItem.Target target = update.target();
    Function<ColumnDefinition, Expression> value =
        column -> values.getOrDefault(column, reference(target, column));
    Select joined =
        select(value, Lists.concatenate(List.of(target), update.from()), update.where());
    QueryBinder.checkRowByRow(joined, with, "UPDATE", schema);
    return new Statement.RowChange(
        table,
        untouched(target, update.from(), update.where()),
        update.from().isEmpty()
            ? bind(joined)
            : onceForEachRow(target, select(value, update.from(), update.where())));
  }

  /** A row that has several matches is changed by just one of them. */
  private Query onceForEachRow(FromItem.Target target, Select matches) {
    Position position = name.position();
    QuerySyntax first =
        new QuerySyntax(With.NONE, matches, List.of(), new Expression.Numeral("1", position), null);
    Name changed =
        new Name("new " + Objects.requireNonNullElse(target.alias(), name).text(), true, position);
    FromItem match =
        new FromItem.Derived(
            first, /* lateral= */ true, new FromItem.Alias(changed, List.of()), position);
    return bind(
        Select.of(List.of(new Select.Star(changed, position)), List.of(target, match), null));
  }

  public Statement delete(Delete delete) {
    FromItem.Target target = delete.target();
    Select joined =
        Select.of(List.of(), Lists.concatenate(List.of(target), delete.using()), delete.where());
    QueryBinder.checkRowByRow(joined, with, "DELETE", schema);
    return new Statement.RowChange(table, untouched(target, delete.using(), delete.where()), null);
  }

  /** Fails unless an expression can be the DEFAULT of a column of a type. */
  static void checkDefault(Expression value, DataType type) {
    Select alone = Select.of(List.of(new Select.Value(stored(value, type), null)), List.of(), null);
    QueryBinder.checkRowByRow(alone, With.NONE, "DEFAULT", Schema.EMPTY);
  }

  private Query untouched(
      FromItem.Target target, List<FromItem> others, @Nullable Expression where) {
    Position position = name.position();
    Expression always = new Expression.Truth(true, position);
    Expression isTouched =
        others.isEmpty()
            ? new Expression.Is(Objects.requireNonNullElse(where, always), true, position)
            : new Expression.Exists(
                QuerySyntax.of(Select.of(List.of(new Select.Value(always, null)), others, where)),
                position);
    return bind(
        select(
            column -> reference(target, column),
            List.of(target),
            new Expression.Not(isTouched, position)));
  }

  private Select select(
      Function<ColumnDefinition, Expression> value,
      List<FromItem> from,
      @Nullable Expression where) {
    List<Select.Item> items = new ArrayList<>();
    table.columns().forEach(column -> items.add(new Select.Value(value.apply(column), null)));
    return Select.of(items, from, where);
  }

  private Query bind(QueryBody rows) {
    return QueryBinder.bind(new QuerySyntax(with, rows, List.of(), null, null), schema);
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

  private Expression reference(FromItem.Target target, ColumnDefinition column) {
    return reference(Objects.requireNonNullElse(target.alias(), name), column);
  }

  private Expression reference(Name source, ColumnDefinition column) {
    return new Expression.ColumnReference(source, nameOf(column));
  }

  private Name nameOf(ColumnDefinition column) {
    return new Name(column.name(), true, name.position());
  }
}
