package dev.iguazu.xforms.subquery;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.LateralJoin;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.xforms.Copies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins the subqueries of one operator's expressions to its input, one after another. */
final class Hoisting {
  private static final String TWO_ROWS =
      "more than one row returned by a subquery used as an expression";

  private final Copies copies;
  private Relation input;

  private Hoisting(Relation input, Copies copies) {
    this.input = input;
    this.copies = copies;
  }

  /** Returns a tree without subqueries. */
  static Relation all(Relation tree, Copies copies) {
    if (Trees.subqueriesOf(tree.scalars()).isEmpty()) {
      return tree.mapInputs(input -> all(input, copies));
    }
    return switch (tree) {
      case Filter filter ->
          new Hoisting(all(filter.input(), copies), copies).filter(filter.conditions());
      case Join join when join.isInner() ->
          all(new Filter(join.withConditions(List.of()), join.conditions()), copies);
      case Join join -> outerJoin(join, copies);
      case LateralJoin(Join join) -> all(conditionsOnTheRight(join), copies);
      default -> {
        Hoisting hoisting = new Hoisting(all(tree.inputs().getFirst(), copies), copies);
        Relation mapped = tree.mapScalars(scalar -> hoisting.replace(scalar, Literal.TRUE));
        yield mapped.withInputs(List.of(hoisting.input));
      }
    };
  }

  private static Relation outerJoin(Join join, Copies copies) {
    ColumnSet ofLeft = join.left().columns();
    ColumnSet ofRight = join.right().columns();
    Predicate<Scalar> readsRight = subquery -> !subquery.columns().intersection(ofRight).isEmpty();
    List<Scalar> parts = new ArrayList<>();
    join.conditions()
        .forEach(condition ->
            mapSubqueries(
                condition,
                part -> {
                  parts.add(part);
                  return part;
                }));
    if (Lists.any(
        parts,
        subquery ->
            readsRight.test(subquery) && !subquery.columns().intersection(ofLeft).isEmpty())) {
      if (join.type().kind() == JoinKind.FULL) {
        Join below = (Join) join.mapInputs(input -> all(input, copies));
        return all(FullJoinHalves.of(below, copies), copies);
      }
      return all(conditionsOnTheRight(join), copies);
    }
    Hoisting left = new Hoisting(all(join.left(), copies), copies);
    Hoisting right = new Hoisting(all(join.right(), copies), copies);
    Relation mapped =
        join.mapScalars(condition ->
            mapSubqueries(
                condition, s -> (readsRight.test(s) ? right : left).replace(s, Literal.TRUE)));
    return mapped.withInputs(List.of(left.input, right.input));
  }

  /** A subquery counts together with any CASE or COALESCE that guards it. */
  private static Scalar mapSubqueries(Scalar scalar, UnaryOperator<Scalar> function) {
    boolean guards = scalar instanceof Case || scalar instanceof Coalesce;
    return scalar instanceof Subquery
            || (guards && !Trees.subqueriesOf(scalar.operands()).isEmpty())
        ? function.apply(scalar)
        : scalar.mapOperands(operand -> mapSubqueries(operand, function));
  }

  private static Relation conditionsOnTheRight(Join join) {
    return new LateralJoin(
        new Join(join.type(), join.left(), new Filter(join.right(), join.conditions()), List.of()));
  }

  /** Applies the plain conditions first, so that subqueries see as few rows as can be. */
  private Relation filter(List<Scalar> conditions) {
    Map<Boolean, List<Scalar>> isPlain =
        conditions.stream()
            .collect(Collectors.partitioningBy(c -> Trees.subqueriesOf(List.of(c)).isEmpty()));
    input = Filter.over(input, requireNonNull(isPlain.get(true)));
    requireNonNull(isPlain.get(false)).forEach(this::require);
    return input;
  }

  private void require(Scalar condition) {
    switch (condition) {
      case Not(Not(Scalar same)) -> require(same);
      case Subquery(var kind, Relation query, Scalar test) when kind == Subquery.Kind.ANY ->
          join(
              JoinType.of(JoinKind.SEMI),
              enoughFor(test, query),
              And.conjuncts(replace(test, Literal.TRUE)));
      case Not(Subquery(var kind, Relation query, Scalar test)) when kind == Subquery.Kind.ANY -> {
        JoinKind anti = Literal.TRUE.equals(test) ? JoinKind.ANTI : JoinKind.NULL_AWARE_ANTI;
        join(
            new JoinType(anti, replace(test, Literal.TRUE), null),
            enoughFor(test, query),
            List.of());
      }
      default -> {
        Scalar replaced = replace(condition, Literal.TRUE);
        input = Filter.over(input, And.conjuncts(replaced));
      }
    }
  }

  /** Replaces the subqueries of an expression that only rows meeting the guard would evaluate. */
  private Scalar replace(Scalar scalar, Scalar guard) {
    return switch (scalar) {
      case Subquery subquery when subquery.kind() == Subquery.Kind.SCALAR ->
          scalarValue(subquery.query(), subquery.value(), guard);
      case Subquery subquery -> mark(subquery, guard);
      case Case choice when !Trees.subqueriesOf(choice.operands()).isEmpty() ->
          replaceIn(choice, guard);
      case Coalesce(List<Scalar> operands) when !Trees.subqueriesOf(operands).isEmpty() -> {
        List<Scalar> replaced = new ArrayList<>();
        for (Scalar operand : operands) {
          replaced.add(
              replace(
                  operand,
                  replaced.isEmpty() ? guard : within(guard, new IsNull(new Coalesce(replaced)))));
        }
        yield new Coalesce(replaced);
      }
      default -> scalar.mapOperands(operand -> replace(operand, guard));
    };
  }

  private Column mark(Subquery subquery, Scalar condition) {
    Column mark = copies.newColumn("mark", DataType.BOOLEAN);
    Scalar test = replace(subquery.value(), condition);
    Relation query = enoughFor(test, subquery.query());
    Guard guard = guardFor(condition, query, test);
    join(
        new JoinType(JoinKind.MARK, guard == null ? test : guard.around(test), mark),
        guard == null ? query : guard.around(query),
        List.of());
    return mark;
  }

  private Scalar replaceIn(Case choice, Scalar guard) {
    List<Case.Branch> branches = new ArrayList<>();
    List<Case.Branch> passed = new ArrayList<>();
    for (Case.Branch branch : choice.branches()) {
      Scalar reached = passed.isEmpty() ? guard : within(guard, new Case(passed, Literal.TRUE));
      Scalar condition = replace(branch.condition(), reached);
      branches.add(
          new Case.Branch(condition, replace(branch.result(), within(reached, condition))));
      passed.add(new Case.Branch(condition, Literal.FALSE));
    }
    return new Case(
        branches, replace(choice.otherwise(), within(guard, new Case(passed, Literal.TRUE))));
  }

  private static Scalar within(Scalar guard, Scalar condition) {
    return Literal.TRUE.equals(guard)
        ? condition
        : new Case(List.of(new Case.Branch(guard, condition)), Literal.FALSE);
  }

  private Scalar scalarValue(Relation query, Scalar value, Scalar guard) {
    boolean isOneRow = isOneRow(query);
    // Computed up here, the select list obeys the guard and sees the row of an empty aggregate.
    if (isOneRow
        && query instanceof Project project
        && Trees.subqueriesOf(project.scalars()).isEmpty()
        && !(Literal.TRUE.equals(guard) && query.outerColumns().isEmpty())) {
      return scalarValue(project.input(), value.substitute(project.definitions()), guard);
    }
    if (isOneRow
        || (query instanceof Limit limit && limit.count() <= 1 && value instanceof Column)) {
      if (!ConstantRows.SINGLE.equals(query)) {
        joinValue(isOneRow ? JoinKind.INNER : JoinKind.LEFT, query, guard);
      }
      return value;
    }
    Column any = copies.newColumn("value", value.type());
    Column count = copies.newColumn("count", DataType.BIGINT);
    List<AggregateCall> calls =
        List.of(
            new AggregateCall(any, AggregateCall.Kind.ANY_VALUE, List.of(value)),
            new AggregateCall(count, AggregateCall.Kind.COUNT, List.of()));
    joinValue(JoinKind.INNER, new Aggregate(query, List.of(), calls), guard);
    Scalar several =
        new Comparison(Comparison.Operator.GREATER, count, new Literal(1L, DataType.BIGINT));
    return new Case(List.of(new Case.Branch(several, new Failure(TWO_ROWS, any.type()))), any);
  }

  private static boolean isOneRow(Relation query) {
    return switch (query) {
      case Project project -> isOneRow(project.input());
      case Aggregate aggregate -> aggregate.keys().isEmpty();
      case ConstantRows constant -> constant.rows().size() == 1;
      default -> false;
    };
  }

  /** Makes the guard for the rows that meet a condition, or null if nothing needs one. */
  private @Nullable Guard guardFor(Scalar condition, Relation query, Scalar test) {
    if (Literal.TRUE.equals(condition) || !Fallibility.mayFail(new Filter(query, List.of(test)))) {
      return null;
    }
    Column reached = copies.newColumn("reached", DataType.BOOLEAN);
    input = Project.adding(input, List.of(new Assignment(reached, condition)));
    return new Guard(reached, copies);
  }

  private void joinValue(JoinKind kind, Relation query, Scalar condition) {
    Guard guard = guardFor(condition, query, Literal.TRUE);
    if (guard == null) {
      join(JoinType.of(kind), query, List.of());
    } else {
      Relation guarded = guard.around(query);
      join(JoinType.of(isOneRow(guarded) ? kind : JoinKind.LEFT), guarded, List.of());
    }
  }

  /** Where any row will do, one is enough. That also ends an endless recursion. */
  private static Relation enoughFor(Scalar test, Relation query) {
    return Literal.TRUE.equals(test) && query.outerColumns().isEmpty()
        ? new Limit(query, Ordering.ANY, 0, 1)
        : query;
  }

  private void join(JoinType type, Relation query, List<Scalar> conditions) {
    input = new LateralJoin(new Join(type, input, all(query, copies), conditions));
  }
}
