package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Compound;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.QuerySyntax;
import dev.iguazu.sql.syntax.Select;
import dev.iguazu.sql.syntax.Values;
import dev.iguazu.sql.syntax.With;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a query: its WITH, its body of whatever kind, and its ORDER BY and LIMIT. */
public final class QueryBinder {
  private QueryBinder() {}

  public static Query bind(QuerySyntax query, Schema schema) {
    return bind(query, schema, Target.LOCAL);
  }

  public static Query bind(QuerySyntax query, Schema schema, Target target) {
    return bind(query, new Binding(schema, new Footprint(), Parameters.REFUSED, target));
  }

  static Query bind(QuerySyntax query, Binding binding) {
    BoundQuery bound = bind(query, Context.top(binding));
    List<Query.Output> outputs =
        Lists.map(bound.fields(), field -> new Query.Output(field.name(), field.column()));
    return new Query(bound.relation(), outputs, bound.ordering());
  }

  /** Fails unless a SELECT binds, and has values that neither combine rows nor add any. */
  static void checkRowByRow(Select select, With with, String clause, Schema schema) {
    Context context = WithClause.bind(with, Context.top(new Binding(schema)));
    Scope scope = FromClause.of(context, select.from()).scope();
    ExpressionBinder binder = new ExpressionBinder(context, scope, Clause.plain(clause));
    for (Select.Item item : select.items()) {
      binder.bind(((Select.Value) item).expression());
    }
    new ExpressionBinder(context, scope, Clause.plain("WHERE")).conjuncts(select.where(), "WHERE");
  }

  static BoundQuery bind(QuerySyntax query, Context around) {
    around.binding().countOperator();
    Context context = WithClause.bind(query.with(), around);
    BoundQuery rows =
        switch (query.body()) {
          case Select select ->
              new SelectBinder(context, FromClause.of(context, select.from()), select)
                  .bind(query.order());
          case Values values -> ordered(new SetOperations(context).values(values), query, context);
          case Compound compound ->
              ordered(new SetOperations(context).bind(compound), query, context);
          case QuerySyntax inner -> ordered(bind(inner, context), query, context);
        };
    long offset = rowCount(query.offset(), "OFFSET", 0, context);
    long count = rowCount(query.limit(), "LIMIT", Limit.ALL, context);
    return offset == 0 && count == Limit.ALL
        ? rows
        : new BoundQuery(
            new Limit(rows.relation(), rows.ordering(), offset, count),
            rows.fields(),
            rows.ordering());
  }

  /** Orders rows that are no SELECT, as {@code SELECT * FROM (rows) ORDER BY} would. */
  private static BoundQuery ordered(BoundQuery rows, QuerySyntax query, Context context) {
    if (query.order().isEmpty()) {
      return rows;
    }
    Position position = query.order().getFirst().key().position();
    Select all = Select.of(List.of(new Select.Star(null, position)), List.of(), null);
    return new SelectBinder(context, FromClause.over(context, rows, position), all)
        .bind(query.order());
  }

  private static long rowCount(
      @Nullable Expression expression, String clause, long ifNull, Context context) {
    if (expression == null) {
      return ifNull;
    }
    Operand operand =
        new ExpressionBinder(context, new Scope(context.outer()), Clause.plain(clause))
            .operand(expression);
    if (!operand.isConstant() || !(operand.isUntyped() || operand.type().kind().isNumeric())) {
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
}
