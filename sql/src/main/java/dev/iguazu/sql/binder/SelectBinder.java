package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Binds one SELECT with its ORDER BY. Each of the operators is there only if the query needs it,
 * but for the projection.
 *
 * <pre>Distinct(Project(Series(Window(Filter(Aggregate(Filter(joins)))))))</pre>
 */
final class SelectBinder {
  private final Context context;
  private final FromClause from;
  private final Select select;
  private final Scope scope;
  private final Grouping grouping;
  private final Windows windows;
  private final SelectedSeries series;
  private final ExpressionBinder unrestricted;
  private final SelectList list;
  private final Projection projection;
  private boolean isGrouped;

  SelectBinder(Context context, FromClause from, Select select) {
    this.context = context;
    this.from = from;
    this.select = select;
    this.scope = from.scope();
    this.grouping = new Grouping(context, scope, from.inheritedOrder());
    this.windows = new Windows(context, scope, grouping, select.windows());
    this.series = new SelectedSeries(context.binding());
    this.unrestricted =
        new ExpressionBinder(context, scope, new Clause("SELECT", grouping, windows, series));
    this.list = new SelectList(select.items(), scope, unrestricted);
    this.projection = new Projection(context.binding(), scope);
  }

  BoundQuery bind(List<QuerySyntax.Order> order) {
    List<Scalar> where = plain("WHERE").conjuncts(select.where(), "WHERE");
    grouping.groupBy(new GroupingSetList(this::groupingKey).of(select.groupBy()));
    Expression having = select.having();
    ExpressionBinder overGroups =
        new ExpressionBinder(context, scope, new Clause("HAVING", grouping, null, null));
    Scalar groupCondition = having == null ? Literal.TRUE : overGroups.condition(having, "HAVING");
    scope.allowHeadings(name -> list.valueOf(name, "ORDER BY"));
    List<SelectList.Entry> sortValues = Lists.map(order, key -> sortValue(key.key(), "ORDER BY"));
    List<SelectList.Entry> distinctOn =
        Lists.map(select.distinctOn(), key -> sortValue(key, "DISTINCT ON"));

    if (!distinctOn.isEmpty()
        && Lists.any(list.entries(), entry -> series.isReadBy(entry.value()))) {
      throw new SourceException(
          select.distinctOn().getFirst().position(),
          SeriesCall.NAME + " with DISTINCT ON is not supported");
    }

    // Only now is it known whether any clause has an aggregate.
    isGrouped = having != null || !select.groupBy().isEmpty() || grouping.hasAggregates();
    List<BoundQuery.Field> fields = new ArrayList<>();
    for (SelectList.Entry entry : list.entries()) {
      Literal untyped = grouping.constantKey(entry.value()) == null ? entry.untyped() : null;
      fields.add(new BoundQuery.Field(entry.heading(), project(entry), untyped));
    }
    boolean passesRowsOn =
        order.isEmpty() && !isGrouped && !select.distinct() && distinctOn.isEmpty();
    Ordering ordering =
        passesRowsOn
            ? projection.keeping(from.inheritedOrder())
            : projection.ordering(order, Lists.map(sortValues, this::valueOf));
    List<Column> firstOf = distinctOn.stream().map(this::project).distinct().toList();
    UnaryOperator<Relation> windowed = windows.restated(this::restate);
    UnaryOperator<Relation> expanded = series.restated(this::restate);
    List<Scalar> groupConditions =
        having == null ? List.of() : And.conjuncts(restate(groupCondition, having.position()));

    if (!list.entries().isEmpty()) {
      from.checkCarried(fields.size(), list.entries().getFirst().position());
    }
    Relation relation = Filter.over(from.relation(), where);
    if (isGrouped) {
      relation = Filter.over(grouping.aggregate(relation), groupConditions);
    }
    relation = projection.over(expanded.apply(windowed.apply(relation)));
    if (select.distinct()) {
      relation = distinct(relation, fields, ordering, order);
    }
    return new BoundQuery(
        firstOf.isEmpty() ? relation : firstRows(relation, firstOf, ordering), fields, ordering);
  }

  private static Relation distinct(
      Relation rows,
      List<BoundQuery.Field> fields,
      Ordering ordering,
      List<QuerySyntax.Order> order) {
    List<Column> keys = fields.stream().map(BoundQuery.Field::column).distinct().toList();
    if (!keys.containsAll(ordering.columns())) {
      throw new SourceException(
          order.getFirst().key().position(),
          "with DISTINCT, the keys of ORDER BY must be in the select list");
    }
    return new Aggregate(rows, keys, List.of());
  }

  private Relation firstRows(Relation rows, List<Column> keys, Ordering ordering) {
    Column number = context.binding().computedColumn("row_number", DataType.BIGINT);
    Relation numbered = new Window(rows, keys, ordering, List.of(WindowCall.rowNumber(number)));
    return new Filter(
        numbered, List.of(Comparison.equal(number, new Literal(1L, DataType.BIGINT))));
  }

  /** In GROUP BY a name means a column of the input before it means a heading. */
  private SelectList.Entry groupingKey(Expression key) {
    boolean isInput =
        key instanceof Expression.ColumnReference(Name table, Name name)
            && table == null
            && scope.find(name) != null;
    SelectList.Entry entry = isInput ? null : list.referredToBy(key, "GROUP BY");
    if (entry == null) {
      return SelectList.unnamed(plain("GROUP BY").bind(key), key.position());
    }
    if (series.isReadBy(entry.value())) {
      throw new SourceException(key.position(), SeriesCall.NAME + " in GROUP BY is not supported");
    }
    if (grouping.isAggregated(entry.value()) || windows.isWindowed(entry.value())) {
      String what = windows.isWindowed(entry.value()) ? "a window function" : "an aggregate";
      throw new SourceException(key.position(), what + " is not allowed in GROUP BY");
    }
    return entry;
  }

  /** In ORDER BY a name means a heading first. */
  private SelectList.Entry sortValue(Expression key, String clause) {
    SelectList.Entry entry = list.referredToBy(key, clause);
    return entry != null ? entry : SelectList.unnamed(unrestricted.bind(key), key.position());
  }

  private Column project(SelectList.Entry entry) {
    return projection.columnFor(valueOf(entry), SelectList.columnName(entry));
  }

  private Scalar valueOf(SelectList.Entry entry) {
    Column key = grouping.constantKey(entry.value());
    return key != null ? key : restate(entry.value(), entry.position());
  }

  private Scalar restate(Scalar value, Position position) {
    return isGrouped ? grouping.overGroups(value, position) : value;
  }

  private ExpressionBinder plain(String clause) {
    return new ExpressionBinder(context, scope, Clause.plain(clause));
  }
}
