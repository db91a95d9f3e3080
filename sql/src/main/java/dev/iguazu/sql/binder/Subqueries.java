package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Binds the expressions that hold a query or compare whole rows. */
record Subqueries(Context inner, ExpressionBinder binder) {
  Scalar scalar(Expression.Subquery subquery) {
    BoundQuery query = bind(subquery.query(), subquery.position());
    if (query.fields().size() != 1) {
      throw new SourceException(
          subquery.position(), "a subquery that stands for a value must have one column");
    }
    return new Subquery(Subquery.Kind.SCALAR, query.relation(), query.fields().getFirst().column());
  }

  Scalar exists(Expression.Exists exists) {
    return new Subquery(
        Subquery.Kind.ANY, bind(exists.query(), exists.position()).relation(), Literal.TRUE);
  }

  Scalar quantified(Expression.Quantified test) {
    List<Operand> row = valuesOf(test.operand());
    BoundQuery query = bind(test.query(), test.position());
    List<Operand> fields = fieldsOf(query, test.position());
    boolean isNotIn = test.all() && test.operator() == Comparison.Operator.NOT_EQUAL;
    Scalar holds =
        compare(
            isNotIn ? Comparison.Operator.EQUAL : test.operator(), row, fields, test.position());
    Scalar any =
        new Subquery(
            Subquery.Kind.ANY, query.relation(), test.all() && !isNotIn ? new Not(holds) : holds);
    return test.all() ? new Not(any) : any;
  }

  Scalar compareRows(
      Comparison.Operator operator, Expression left, Expression right, Position position) {
    List<Operand> row = valuesOf(left);
    if (!(right instanceof Expression.Subquery subquery)
        || operator == Comparison.Operator.NOT_DISTINCT) {
      return compare(operator, row, valuesOf(right), position);
    }
    // The comparison moves into the query, whose one row then gives one value.
    BoundQuery query = bind(subquery.query(), subquery.position());
    Column holds = inner.binding().computedColumn("comparison", DataType.BOOLEAN);
    Assignment test =
        new Assignment(holds, compare(operator, row, fieldsOf(query, position), position));
    return new Subquery(Subquery.Kind.SCALAR, new Project(query.relation(), List.of(test)), holds);
  }

  private BoundQuery bind(QuerySyntax query, Position position) {
    inner.binding().countSubquery(position);
    return QueryBinder.bind(query, inner);
  }

  private static List<Operand> fieldsOf(BoundQuery query, Position position) {
    return Lists.map(query.fields(), field -> field.operand(position));
  }

  private List<Operand> valuesOf(Expression expression) {
    return expression instanceof Expression.Row row
        ? row.values().stream().map(binder::operand).toList()
        : List.of(binder.operand(expression));
  }

  private static Scalar compare(
      Comparison.Operator operator, List<Operand> left, List<Operand> right, Position position) {
    if (left.size() != right.size() || left.isEmpty()) {
      throw new SourceException(
          position, "cannot compare " + left.size() + " values with " + right.size());
    }
    IntFunction<Comparison> pair = i -> Coercion.compare(operator, left.get(i), right.get(i));
    List<Scalar> pairs = IntStream.range(0, left.size()).<Scalar>mapToObj(pair).toList();
    return switch (operator) {
      case EQUAL, NOT_DISTINCT -> And.of(pairs);
      case NOT_EQUAL -> Or.of(pairs);
      default -> {
        if (pairs.size() > Expression.MAX_DEPTH) {
          throw new SourceException(
              position, "rows of more than " + Expression.MAX_DEPTH + " values cannot be ordered");
        }
        // The first pair that is not equal decides.
        Scalar rest = pairs.getLast();
        for (int i = pairs.size() - 2; i >= 0; i--) {
          Comparison test = pair.apply(i);
          Scalar differs = new Comparison(Comparison.Operator.NOT_EQUAL, test.left(), test.right());
          rest =
              new Case(
                  List.of(new Case.Branch(differs, test), new Case.Branch(new Not(differs), rest)),
                  new Literal(null, DataType.BOOLEAN));
        }
        yield rest;
      }
    };
  }
}
