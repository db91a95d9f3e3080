package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.LateralJoin;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.FromItem;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.Select;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Binds FROM. Its relation is built afterwards, when the other clauses have said which columns to
 * scan; until then it is a program for a stack of relations.
 */
final class FromClause {
  private static final int MAX_TABLES = 10_000;

  /** Each of these joins nests all before it, and costs time for all their columns. */
  private static final int MAX_NESTING_JOINS = 1_000;

  private static final long MAX_CARRIED = 200_000_000;

  private final Context context;
  private final Binding binding;
  private final Scope scope;
  private final List<Consumer<Deque<Relation>>> steps = new ArrayList<>();
  // For joins under an alias, the clause that holds them.
  private final @Nullable FromClause enclosing;
  private Ordering orderOfQuery = Ordering.ANY;
  private boolean hasLateralItem;
  private int tables;
  private int nestingJoins;

  private FromClause(Context context, @Nullable FromClause enclosing) {
    this.enclosing = enclosing;
    this.context = context;
    this.binding = context.binding();
    this.scope = new Scope(context.outer());
  }

  static FromClause of(Context context, List<FromItem> items) {
    FromClause from = new FromClause(context, null);
    for (int i = 0; i < items.size(); i++) {
      from.bind(items.get(i));
      if (i > 0) {
        from.join(FromItem.Kind.INNER, List.of(), null);
      }
    }
    return from;
  }

  /** Returns the clause that reads a bound query. */
  static FromClause over(Context context, BoundQuery query, Position position) {
    FromClause from = new FromClause(context, null);
    from.add(query, "", null, position);
    return from;
  }

  Scope scope() {
    return scope;
  }

  /**
   * Refuses so many columns over so many joins that the plan's lists of them would fill the heap.
   */
  void checkCarried(int columns, Position position) {
    if ((long) tables * columns > MAX_CARRIED) {
      throw new SourceException(
          position,
          columns
              + " columns are selected from "
              + tables
              + " tables; the product may be at most "
              + MAX_CARRIED);
    }
  }

  /**
   * Returns the order of its only item, which SQL does not promise to keep but other engines do.
   */
  Ordering inheritedOrder() {
    return tables == 1 && binding.keepsWrittenForms() ? orderOfQuery : Ordering.ANY;
  }

  Relation relation() {
    Deque<Relation> stack = new ArrayDeque<>();
    steps.forEach(step -> step.accept(stack));
    return stack.isEmpty() ? ConstantRows.SINGLE : stack.pop();
  }

  private void bind(FromItem item) {
    switch (item) {
      case FromItem.NamedTable table ->
          bindNamed(table.name(), context.commonTables().apply(table.name()), table.alias());
      case FromItem.QualifiedTable table ->
          bindNamed(
              binding.unqualified(table.schema(), table.name()),
              null,
              Objects.requireNonNullElseGet(
                  table.alias(), () -> new FromItem.Alias(table.name(), List.of())));
      case FromItem.Target(Name table, Name alias) ->
          bindStored(table, alias == null ? null : new FromItem.Alias(alias, List.of()));
      case FromItem.Joins joins -> bindJoins(joins);
      case FromItem.Derived derived ->
          add(
              derived.lateral()
                  ? laterally(
                      () -> QueryBinder.bind(derived.query(), context.inside(expressions())))
                  : QueryBinder.bind(derived.query(), context),
              "",
              derived.alias(),
              derived.position());
      case FromItem.TableFunction function ->
          add(
              laterally(() -> series(function)),
              function.name().text(),
              function.alias(),
              function.name().position());
      case FromItem.NamedJoins(FromItem joins, FromItem.Alias alias) -> {
        Position position = alias.name().position();
        FromClause inner = new FromClause(context, this);
        inner.bind(joins);
        Select all = Select.of(List.of(new Select.Star(null, position)), List.of(), null);
        add(new SelectBinder(context, inner, all).bind(List.of()), "", alias, position);
      }
    }
  }

  /** Binds an item that sees all before it, even those outside the aliased joins that it is in. */
  private BoundQuery laterally(Supplier<BoundQuery> item) {
    hasLateralItem = true;
    if (enclosing == null) {
      return item.get();
    }
    scope.placeInside(enclosing.scope);
    BoundQuery bound = enclosing.laterally(item);
    scope.placeInside(context.outer());
    return bound;
  }

  private void bindNamed(Name name, @Nullable BoundQuery common, FromItem.@Nullable Alias alias) {
    BoundQuery named = common != null ? common : binding.readView(name);
    if (named != null) {
      add(named, name.text(), alias, name.position());
    } else {
      bindStored(name, alias);
    }
  }

  private void bindStored(Name name, FromItem.@Nullable Alias alias) {
    Table table = binding.table(name);
    Source source =
        alias == null
            ? Source.of(binding, table, table.name(), List.of())
            : Source.of(binding, table, alias.name().text(), alias.columns());
    add(source, (alias == null ? name : alias.name()).position());
    steps.add(stack -> stack.push(source.scan()));
  }

  private void add(
      BoundQuery rows, String name, FromItem.@Nullable Alias alias, Position position) {
    binding.countColumns(rows.fields().size(), position);
    orderOfQuery = rows.ordering();
    BoundQuery query = rows.withDistinctColumns(binding);
    add(
        alias == null
            ? Source.of(name, query.names(), query.columns())
            : Source.of(
                alias.name().text(),
                BoundQuery.renamed(query.names(), alias.columns()),
                query.columns()),
        alias == null ? position : alias.name().position());
    steps.add(stack -> stack.push(query.relation()));
  }

  private void add(Source source, Position position) {
    if (++tables > MAX_TABLES) {
      throw new SourceException(position, "FROM has more than " + MAX_TABLES + " tables");
    }
    scope.add(source, position);
  }

  private ExpressionBinder expressions() {
    return new ExpressionBinder(context, scope, Clause.plain("FROM"));
  }

  private BoundQuery series(FromItem.TableFunction function) {
    Name name = function.name();
    if (!name.text().equals(SeriesCall.NAME)) {
      throw new SourceException(
          name.position(), "the table function " + name.text() + " is not supported");
    }
    SeriesCall call = SeriesCall.of(function.arguments(), expressions(), name.position());
    String heading = function.alias() == null ? name.text() : function.alias().name().text();
    Column element = binding.computedColumn(heading, call.type());
    return BoundQuery.of(call.rows(element, binding), List.of(heading), List.of(element));
  }

  private void bindJoins(FromItem.Joins joins) {
    int outside = scope.size();
    bind(joins.first());
    for (FromItem.Step step : joins.steps()) {
      int middle = scope.size();
      boolean nests = step.kind() == FromItem.Kind.RIGHT || step.kind() == FromItem.Kind.FULL;
      if (nests && ++nestingJoins > MAX_NESTING_JOINS) {
        throw new SourceException(
            step.position(), "FROM has more than " + MAX_NESTING_JOINS + " RIGHT or FULL joins");
      }
      bind(step.right());
      if (step.match() instanceof FromItem.On(Expression condition)) {
        scope.hide(outside);
        List<Scalar> conditions =
            new ExpressionBinder(context, scope, Clause.plain("ON")).conjuncts(condition, "ON");
        scope.hide(0);
        join(step.kind(), conditions, step.position());
      } else {
        UsingJoin using = new UsingJoin(binding, scope, step, outside, middle);
        join(step.kind(), using.conditions(), step.position());
        steps.add(stack -> stack.push(using.withMergedColumns(stack.pop())));
      }
    }
  }

  private void join(FromItem.Kind kind, List<Scalar> conditions, @Nullable Position position) {
    binding.countOperator();
    steps.add(stack -> {
      Relation right = stack.pop();
      Relation left = stack.pop();
      Join join =
          switch (kind) {
            case INNER -> new Join(left, right, conditions);
            case LEFT -> new Join(JoinType.of(JoinKind.LEFT), left, right, conditions);
            case RIGHT ->
                new Join(
                    JoinType.of(JoinKind.LEFT), /* left= */ right, /* right= */ left, conditions);
            case FULL -> new Join(JoinType.of(JoinKind.FULL), left, right, conditions);
          };
      ColumnSet read = hasLateralItem ? right.outerColumns() : ColumnSet.EMPTY;
      boolean isLateral = !read.isEmpty() && !read.intersection(left.columns()).isEmpty();
      if (isLateral && (kind == FromItem.Kind.RIGHT || kind == FromItem.Kind.FULL)) {
        throw new SourceException(
            requireNonNull(position),
            "a LATERAL item cannot read the other side of a " + kind + " JOIN");
      }
      stack.push(isLateral ? new LateralJoin(join) : join);
    });
  }
}
