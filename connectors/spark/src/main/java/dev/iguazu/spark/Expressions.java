package dev.iguazu.spark;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.ScalarFunction;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.binder.Coercion;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/**
 * Translates Spark's expressions for estimates alone, so it may be inexact. What it does not know
 * becomes an unknown function of the same columns.
 */
final class Expressions {
  private record Unknown(Expression expression) implements ScalarFunction {
    @Override
    public String sqlName() {
      return expression.nodeName();
    }

    @Override
    public boolean isStrict() {
      return false;
    }

    @Override
    public @Nullable Object apply(Call call, List<@Nullable Object> arguments) {
      throw new EvaluationException("only Spark can compute " + sqlName());
    }
  }

  private Expressions() {}

  static Column column(Attribute attribute) {
    long id = attribute.exprId().id();
    return new Column(id, "", attribute.name() + "#" + id, typeOf(attribute.dataType()));
  }

  static ColumnSet columnsOf(List<Expression> expressions) {
    return ColumnSet.of(
        expressions.stream()
            .flatMap(each -> Scala.list(each.references().toSeq()).stream())
            .map(Expressions::column)
            .toList());
  }

  private static DataType typeOf(org.apache.spark.sql.types.DataType type) {
    return switch (type.typeName()) {
      case "boolean" -> DataType.BOOLEAN;
      case "byte", "short", "integer", "long" -> DataType.BIGINT;
      case "date" -> DataType.DATE;
      case "timestamp", "timestamp_ntz" -> DataType.TIMESTAMP;
      default -> type instanceof NumericType ? DataType.DOUBLE : DataType.TEXT;
    };
  }

  /** Takes a value as Spark holds it. */
  static Object valueOf(Object value, org.apache.spark.sql.types.DataType type) {
    return switch (typeOf(type).kind()) {
      case BOOLEAN -> value;
      case BIGINT -> ((Number) value).longValue();
      case DOUBLE ->
          value instanceof Decimal decimal ? decimal.toDouble() : ((Number) value).doubleValue();
      case DATE, TIMESTAMP -> Values.fromLong(((Number) value).longValue(), typeOf(type));
      default -> value.toString();
    };
  }

  static Scalar condition(Expression expression) {
    List<Expression> operands = Scala.list(expression.children());
    return switch (expression.nodeName()) {
      case "And" -> new And(Lists.map(operands, Expressions::condition));
      case "Or" -> new Or(Lists.map(operands, Expressions::condition));
      case "Not" -> new Not(condition(operands.getFirst()));
      case "IsNull" -> new IsNull(value(operands.getFirst()));
      case "IsNotNull" -> new Not(new IsNull(value(operands.getFirst())));
      case "EqualTo" -> compare(Comparison.Operator.EQUAL, operands);
      case "EqualNullSafe" -> compare(Comparison.Operator.NOT_DISTINCT, operands);
      case "LessThan" -> compare(Comparison.Operator.LESS, operands);
      case "LessThanOrEqual" -> compare(Comparison.Operator.LESS_OR_EQUAL, operands);
      case "GreaterThan" -> compare(Comparison.Operator.GREATER, operands);
      case "GreaterThanOrEqual" -> compare(Comparison.Operator.GREATER_OR_EQUAL, operands);
      case "In" ->
          among(
              operands.getFirst(),
              Lists.map(operands.subList(1, operands.size()), Expressions::value));
      case "InSet" ->
          among(
              operands.getFirst(),
              Lists.map(
                  Scala.list(((InSet) expression).hset()),
                  each -> constant(each, operands.getFirst().dataType())));
      // The estimate is the same for any pattern.
      case "Like", "StartsWith", "EndsWith", "Contains" ->
          new Like(value(operands.getFirst()), new Literal("%_%", DataType.TEXT), "");
      default -> unknown(expression, DataType.BOOLEAN);
    };
  }

  private static Scalar compare(Comparison.Operator operator, List<Expression> sides) {
    return new Comparison(operator, value(sides.getFirst()), value(sides.getLast()));
  }

  private static Scalar among(Expression operand, List<Scalar> values) {
    return Lists.all(values, Literal.class::isInstance) && !values.isEmpty()
        ? new InList(value(operand), Lists.map(values, Literal.class::cast))
        : unknown(operand, DataType.BOOLEAN);
  }

  private static Scalar value(Expression expression) {
    DataType type = typeOf(expression.dataType());
    return switch (expression) {
      case Attribute attribute -> column(attribute);
      case org.apache.spark.sql.catalyst.expressions.Literal literal ->
          constant(literal.value(), literal.dataType());
      case org.apache.spark.sql.catalyst.expressions.Cast cast
          when cast.child() instanceof Attribute attribute
              && Coercion.widens(column(attribute).type(), type) ->
          new Cast(column(attribute), type);
      default -> unknown(expression, type);
    };
  }

  private static Scalar constant(@Nullable Object value, org.apache.spark.sql.types.DataType type) {
    return new Literal(value == null ? null : valueOf(value, type), typeOf(type));
  }

  private static Scalar unknown(Expression expression, DataType type) {
    return new Call(new Unknown(expression), List.copyOf(columnsOf(List.of(expression))), type);
  }
}
