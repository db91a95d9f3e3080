package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Binds a query. Each of the operators is there only if the query needs it, but for the projection.
 *
 * <pre>Limit(Project(Filter(Aggregate(Project(Filter(joins))))))</pre>
 */
public final class QueryBinder {
  private final Binding binding;
  private final FromClause from;
  private final Scope scope;
  private final Grouping grouping;
  private final ExpressionBinder withAggregates;
  private final Map<Scalar, Assignment> projection = new LinkedHashMap<>();

  private QueryBinder(Binding binding, Select select) {
    this.binding = binding;
    this.from = new FromClause(binding, select.from());
    this.scope = from.scope();
    this.grouping = new Grouping(binding, scope);
    this.withAggregates = new ExpressionBinder(binding, scope, grouping);
  }

  public static Query bind(QuerySyntax query, Schema schema) {
    return switch (query.body()) {
      case Select select -> new QueryBinder(new Binding(schema), select).bindSelect(select, query);
      default -> throw new UnsupportedOperationException("TODO");
    };
  }

  private Query bindSelect(Select select, QuerySyntax query) {
    SelectList list = new SelectList(select.items(), scope, withAggregates);
    List<Scalar> where = withoutAggregates("WHERE").conjuncts(select.where(), "WHERE");
    for (var item : select.groupBy()) {
      Expression key = ((dev.iguazu.sql.syntax.GroupingItem.Plain) item).key();
      SelectList.Entry entry = groupingKey(key, list);
      grouping.addKey(entry.value(), SelectList.columnName(entry), key.position());
    }
    Expression having = select.having();
    Scalar groupCondition =
        having == null ? Literal.TRUE : withAggregates.condition(having, "HAVING");
    List<SelectList.Entry> sortValues = new ArrayList<>();
    for (QuerySyntax.Order order : query.order()) {
      sortValues.add(sortValue(order.key(), list));
    }

    // Only now is it known whether any clause has an aggregate.
    boolean grouped = having != null || !grouping.isEmpty();
    List<Query.Output> outputs = new ArrayList<>();
    for (SelectList.Entry entry : list.entries()) {
      outputs.add(new Query.Output(entry.heading(), project(entry, grouped)));
    }
    Ordering ordering = ordering(query.order(), sortValues, grouped);
    if (having != null) {
      groupCondition = grouping.overGroups(groupCondition, having.position());
    }

    Relation relation = Filter.over(from.relation(), where);
    if (grouped) {
      relation = Filter.over(grouping.aggregate(relation), And.conjuncts(groupCondition));
    }
    relation = new Project(relation, List.copyOf(projection.values()));
    return new Query(limited(relation, ordering, query), outputs, ordering);
  }

  /** In GROUP BY a name means a column of the input before it means a heading. */
  private SelectList.Entry groupingKey(Expression key, SelectList list) {
    boolean isInput =
        key instanceof Expression.ColumnReference(Name table, Name name)
            && table == null
            && scope.find(name) != null;
    SelectList.Entry entry = isInput ? null : list.referredToBy(key, "GROUP BY");
    return entry != null
        ? entry
        : SelectList.unnamed(withoutAggregates("GROUP BY").bind(key), key.position());
  }

  /** In ORDER BY a name means a heading first. */
  private SelectList.Entry sortValue(Expression key, SelectList list) {
    SelectList.Entry entry = list.referredToBy(key, "ORDER BY");
    return entry != null ? entry : SelectList.unnamed(withAggregates.bind(key), key.position());
  }

  private Ordering ordering(
      List<QuerySyntax.Order> order, List<SelectList.Entry> values, boolean grouped) {
    Map<Column, SortKey> keys = new LinkedHashMap<>();
    for (int i = 0; i < order.size(); i++) {
      Column column = project(values.get(i), grouped);
      keys.putIfAbsent(
          column, new SortKey(column, order.get(i).descending(), order.get(i).nullsFirst()));
    }
    return new Ordering(List.copyOf(keys.values()));
  }

  /** Returns the column of the final projection that holds an entry, adding it if it is new. */
  private Column project(SelectList.Entry entry, boolean grouped) {
    Scalar value = grouped ? grouping.overGroups(entry.value(), entry.position()) : entry.value();
    Assignment assignment = projection.get(value);
    if (assignment == null) {
      assignment =
          value instanceof Column column
              ? Assignment.passing(column)
              : new Assignment(
                  binding.computedColumn(SelectList.columnName(entry), value.type()), value);
      projection.put(value, assignment);
    }
    return assignment.column();
  }

  private Relation limited(Relation input, Ordering ordering, QuerySyntax query) {
    long offset = rowCount(query.offset(), "OFFSET", 0);
    long count = rowCount(query.limit(), "LIMIT", Limit.ALL);
    return offset == 0 && count == Limit.ALL ? input : new Limit(input, ordering, offset, count);
  }

  private long rowCount(@Nullable Expression expression, String clause, long ifNull) {
    if (expression == null) {
      return ifNull;
    }
    Operand operand = withoutAggregates(clause).operand(expression);
    if (!operand.scalar().columns().isEmpty()
        || !(operand.isUntyped() || operand.type().kind().isNumeric())) {
      throw new SourceException(expression.position(), clause + " needs a constant number");
    }
    if (!(operand.evaluateAs(DataType.BIGINT).value() instanceof Long count)) {
      return ifNull;
    }
    if (count < 0) {
      throw new SourceException(expression.position(), clause + " must not be negative");
    }
    return count;
  }

  private ExpressionBinder withoutAggregates(String clause) {
    return new ExpressionBinder(binding, scope, Aggregates.forbiddenIn(clause));
  }
}
