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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, UPDATE and DELETE, by writing the queries for the rows that they keep and add. */
public final class RowChanges {
  private final Schema schema;
  private final SchemaNames names;
  private final With with;
  private final Name name;
  private final Table table;
  // The name of the column that marks changed rows, which no table can have.
  private final Name flag;

  public RowChanges(Schema schema, With with, Name name) {
    if (Dropping.findView(schema, name) != null) {
      throw new SourceException(name.position(), name + " is a view, whose rows cannot be changed");
    }
    this.schema = schema;
    this.names = new SchemaNames(schema);
    this.with = with;
    this.name = name;
    this.flag = new Name("", true, name.position());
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
    FromItem.Alias alias = new FromItem.Alias(name, Lists.map(targets, this::nameOf));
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
    return new Statement.Insertion(table, added);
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
    List<ColumnDefinition> targets = resolve(Lists.map(update.changes(), Update.Change::column));
    Map<ColumnDefinition, Expression> values = new LinkedHashMap<>();
    for (int i = 0; i < targets.size(); i++) {
      values.put(targets.get(i), assigned(update.changes().get(i).value(), targets.get(i)));
    }
    FromItem.Target target = update.target();
    Select assigned =
        Select.of(
            items(values.values().stream()),
            Lists.concatenate(List.of(target), update.from()),
            update.where());
    QueryBinder.checkRowByRow(assigned, with, "UPDATE", schema);
    return new Statement.RowUpdate(
        table,
        bind(update.from().isEmpty() ? updated(update, values) : updatedFromMatch(update, values)));
  }

  private Select updated(Update update, Map<ColumnDefinition, Expression> values) {
    Position position = name.position();
    FromItem.Target target = update.target();
    Select.Item test = new Select.Value(isTouched(List.of(), update.where()), flag);
    Select flagged =
        Select.of(List.of(new Select.Star(null, position), test), List.of(target), null);
    FromItem rows =
        new FromItem.Derived(
            QuerySyntax.of(flagged),
            /* lateral= */ false,
            new FromItem.Alias(aliasOf(target), List.of()),
            position);
    return newOrOld(target, new Expression.ColumnReference(null, flag), values, rows);
  }

  /** A row that has several matches is changed by just one of them. */
  private Select updatedFromMatch(Update update, Map<ColumnDefinition, Expression> values) {
    Position position = name.position();
    Expression always = new Expression.Truth(true, position);
    Name match = new Name("new " + aliasOf(update.target()).text(), true, position);
    List<Select.Item> items = items(values.values().stream());
    items.add(new Select.Value(always, flag));
    QuerySyntax first =
        new QuerySyntax(
            With.NONE,
            Select.of(items, update.from(), update.where()),
            List.of(),
            new Expression.Numeral("1", position),
            null);
    FromItem.Alias alias =
        new FromItem.Alias(match, values.keySet().stream().map(this::nameOf).toList());
    FromItem.Step join =
        new FromItem.Step(
            FromItem.Kind.LEFT,
            new FromItem.Derived(first, /* lateral= */ true, alias, position),
            new FromItem.On(always),
            position);
    return newOrOld(
        update.target(),
        new Expression.Is(new Expression.ColumnReference(match, flag), true, position),
        values.keySet().stream()
            .collect(Collectors.toMap(column -> column, column -> reference(match, column))),
        new FromItem.Joins(update.target(), List.of(join)));
  }

  private Select newOrOld(
      FromItem.Target target,
      Expression isChanged,
      Map<ColumnDefinition, Expression> values,
      FromItem rows) {
    List<Select.Item> items =
        items(
            table.columns().stream()
                .map(column -> {
                  Expression value = values.get(column);
                  Expression old = reference(aliasOf(target), column);
                  return value == null
                      ? old
                      : new Expression.Case(
                          null,
                          List.of(new Expression.When(isChanged, value)),
                          old,
                          name.position());
                }));
    items.add(new Select.Value(isChanged, null));
    return Select.of(items, List.of(rows), null);
  }

  public Statement delete(Delete delete) {
    FromItem.Target target = delete.target();
    Select joined =
        Select.of(List.of(), Lists.concatenate(List.of(target), delete.using()), delete.where());
    QueryBinder.checkRowByRow(joined, with, "DELETE", schema);
    Expression stays =
        new Expression.Not(isTouched(delete.using(), delete.where()), name.position());
    Select kept = select(column -> reference(aliasOf(target), column), List.of(target), stays);
    return new Statement.Deletion(table, bind(kept));
  }

  /** Fails unless an expression can be the DEFAULT of a column of a type. */
  static void checkDefault(Expression value, DataType type) {
    Select alone = Select.of(List.of(new Select.Value(stored(value, type), null)), List.of(), null);
    QueryBinder.checkRowByRow(alone, With.NONE, "DEFAULT", Schema.EMPTY);
  }

  private Expression isTouched(List<FromItem> others, @Nullable Expression where) {
    Position position = name.position();
    Expression always = new Expression.Truth(true, position);
    return others.isEmpty()
        ? new Expression.Is(Objects.requireNonNullElse(where, always), true, position)
        : new Expression.Exists(
            QuerySyntax.of(Select.of(items(Stream.of(always)), others, where)), position);
  }

  private Select select(
      Function<ColumnDefinition, Expression> value,
      List<FromItem> from,
      @Nullable Expression where) {
    return Select.of(items(table.columns().stream().map(value)), from, where);
  }

  private static List<Select.Item> items(Stream<Expression> values) {
    return values
        .map(value -> new Select.Value(value, null))
        .collect(Collectors.toCollection(ArrayList::new));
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

  private Name aliasOf(FromItem.Target target) {
    return Objects.requireNonNullElse(target.alias(), name);
  }

  private Expression reference(Name source, ColumnDefinition column) {
    return new Expression.ColumnReference(source, nameOf(column));
  }

  private Name nameOf(ColumnDefinition column) {
    return new Name(column.name(), true, name.position());
  }
}
