package dev.iguazu.costing;

import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the share of rows that pass conditions, taking values as uniform and columns as
 * independent. Each condition narrows what is known of its column, so two bounds make one range and
 * a repeated condition is not counted twice.
 */
final class Selectivity {
  private static final double UNKNOWN = 0.5;
  private static final double UNKNOWN_EQUALITY = 0.01;
  private static final double UNKNOWN_RANGE = 1.0 / 3;
  private static final double PATTERN_MATCH = 0.01;

  private final Function<Column, ColumnEstimate> before;
  private final Map<Column, ColumnEstimate> narrowed = new HashMap<>();

  Selectivity(Function<Column, ColumnEstimate> before) {
    this.before = before;
  }

  /** Returns the columns whose estimates the conditions so far have changed. */
  Map<Column, ColumnEstimate> narrowed() {
    return narrowed;
  }

  /** Returns the share that passes all the conditions, and assumes them from now on. */
  double assume(List<Scalar> conditions) {
    double share = 1;
    for (Scalar condition : conditions) {
      share *= assume(condition);
    }
    return share;
  }

  private double assume(Scalar condition) {
    return switch (condition) {
      case Literal literal -> Literal.TRUE.equals(literal) ? 1 : 0;
      case And and -> assume(and.operands());
      case Or or -> anyOf(or.operands());
      case Not(IsNull(Column column)) -> keepValues(column, Double.POSITIVE_INFINITY);
      case Not(Scalar negated) -> Math.max(0, shareNotNull(negated) - suppose(negated));
      case IsNull(Column column) -> current(column).nullFraction();
      case IsNull other -> UNKNOWN_EQUALITY;
      case InList(Scalar operand, List<Literal> values) -> oneOf(operand, values.size());
      case Like like -> like(like);
      case Comparison comparison
          when comparison.left() instanceof Literal || comparison.left() instanceof Parameter ->
          compare(comparison.mirrored());
      case Comparison comparison -> compare(comparison);
      default -> UNKNOWN;
    };
  }

  /** Returns the share that passes a condition, without assuming it. */
  private double suppose(Scalar condition) {
    return new Selectivity(this::current).assume(condition);
  }

  private double anyOf(List<Scalar> alternatives) {
    double none = 1;
    for (Scalar alternative : alternatives) {
      none *= 1 - suppose(alternative);
    }
    return 1 - none;
  }

  private double shareNotNull(Scalar condition) {
    double share = 1;
    if (!(condition instanceof IsNull)) {
      for (Scalar operand : condition.operands()) {
        share *= operand instanceof Column column ? 1 - current(column).nullFraction() : 1;
      }
    }
    return share;
  }

  private double like(Like like) {
    if (like.pattern() instanceof Literal(String pattern, DataType type)
        && pattern.indexOf('%') < 0
        && pattern.indexOf('_') < 0) {
      return oneOf(like.operand(), 1);
    }
    return like.operand() instanceof Column column
        ? keepValues(column, Math.max(1, PATTERN_MATCH * current(column).distinct()))
        : PATTERN_MATCH;
  }

  private double compare(Comparison comparison) {
    Column column = underlying(comparison.left());
    Scalar other = comparison.right();
    return switch (comparison.operator()) {
      case EQUAL, NOT_DISTINCT -> equal(comparison.left(), other);
      case NOT_EQUAL -> assume(new Not(Comparison.equal(comparison.left(), other)));
      case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          column != null && other instanceof Literal bound
              ? bound(column, comparison.operator(), NumberLine.place(bound.value(), bound.type()))
              : UNKNOWN_RANGE;
    };
  }

  private double equal(Scalar left, Scalar right) {
    if (right instanceof Literal literal) {
      return literal.value() == null ? 0 : oneOf(left, 1);
    }
    if (right instanceof Parameter) {
      return oneOf(left, 1);
    }
    double values = Math.max(distinct(left), distinct(right));
    return shareNotNull(Comparison.equal(left, right)) / values;
  }

  /** Takes an expression to have as many values as the most varied column in it. */
  private double distinct(Scalar scalar) {
    double most = 1;
    for (Column column : scalar.columns()) {
      most = Math.max(most, current(column).distinct());
    }
    return most;
  }

  private double oneOf(Scalar operand, int values) {
    Column column = underlying(operand);
    if (column == null) {
      return Math.min(UNKNOWN, values * UNKNOWN_EQUALITY);
    }
    ColumnEstimate all = current(column);
    boolean isRepeatedName =
        column.type().kind() == TypeKind.TEXT
            && !all.isNearlyUnique()
            && Double.isFinite(all.tableRows());
    return keepValues(column, values)
        * (isRepeatedName ? Popularity.of(values, all.distinct()) : 1);
  }

  private double keepValues(Column column, double values) {
    ColumnEstimate all = current(column);
    ColumnEstimate kept = all.restrictedTo(values);
    narrowed.put(column, kept);
    return (1 - all.nullFraction()) * kept.distinct() / all.distinct();
  }

  private double bound(Column column, Comparison.Operator operator, double place) {
    ColumnEstimate all = current(column);
    double share = UNKNOWN_RANGE;
    double min = all.min();
    double max = all.max();
    if (all.hasRange() && Double.isFinite(place)) {
      double step = NumberLine.step(column.type());
      double excluded = operator.holds(0) ? 0 : step;
      if (operator.holds(-1)) {
        max = Math.min(max, place - excluded);
      } else {
        min = Math.max(min, place + excluded);
      }
      double width = all.max() - all.min() + step;
      share = max < min ? 0 : width <= 0 ? 1 : (max - min + step) / width;
      // Statistics age, and a range that they call empty or a single point usually holds a value.
      share = Math.max(share, 1 / all.distinct());
    }
    narrowed.put(column, new ColumnEstimate(all.distinct() * share, 0, min, max));
    return (1 - all.nullFraction()) * share;
  }

  private ColumnEstimate current(Column column) {
    ColumnEstimate estimate = narrowed.get(column);
    return estimate != null ? estimate : before.apply(column);
  }

  /** Returns the column that an expression is, perhaps converted to a similar type, or null. */
  private static @Nullable Column underlying(Scalar scalar) {
    return switch (scalar) {
      case Column column -> column;
      case Cast(Column column, DataType to) when NumberLine.isShared(column.type(), to) -> column;
      default -> null;
    };
  }
}
