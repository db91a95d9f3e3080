package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.NullRejection;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the columns that are NULL in no row. */
public final class NotNullColumns {
  private NotNullColumns() {}

  /** Returns such columns, which may include some that the relation reads and does not pass on. */
  public static ColumnSet of(Relation relation) {
    return of(Subtree.of(relation));
  }

  static ColumnSet of(Subtree tree) {
    if (tree.isOutOfSight()) {
      return ColumnSet.EMPTY;
    }
    return switch (tree.operator()) {
      case Scan scan ->
          those(scan.columns(), column -> !scan.read().definitionOf(column).nullable())
              .union(requiredBy(scan.conditions()));
      case ConstantRows constant ->
          fields(
              constant.fields(),
              i -> Lists.all(constant.rows(), row -> row.get(i).value() != null));
      case Filter filter -> of(tree.input(0)).union(requiredBy(filter.conditions()));
      case Limit limit -> of(tree.input(0));
      case Window window -> of(tree.input(0));
      case Series series -> of(tree.input(0)).union(List.of(series.column()));
      case Project project -> ofProject(project, of(tree.input(0)));
      case Aggregate aggregate -> ofAggregate(aggregate, of(tree.input(0)));
      case JoinGraph graph -> ofJoin(graph, tree);
      case UnionAll union -> ofUnion(union, tree);
      default -> ColumnSet.EMPTY;
    };
  }

  /** Returns the columns that cannot be NULL in a row that meets the conditions. */
  public static ColumnSet requiredBy(List<Scalar> conditions) {
    List<Column> required = new ArrayList<>();
    for (Scalar condition : conditions) {
      required.addAll(
          those(condition.columns(), c -> NullRejection.rejects(List.of(condition), c::equals)));
    }
    return ColumnSet.of(required);
  }

  /** Whether an expression has a value whenever the given columns do. */
  public static boolean hasValue(Scalar scalar, ColumnSet notNull) {
    Predicate<Scalar> hasValue = operand -> hasValue(operand, notNull);
    return switch (scalar) {
      case Column column -> notNull.contains(column);
      case Literal literal -> literal.value() != null;
      case IsNull test -> true;
      case Coalesce coalesce -> Lists.any(coalesce.operands(), hasValue);
      case Comparison comparison when !NullRejection.isStrict(comparison) -> true;
      default -> makesNoNull(scalar) && Lists.all(scalar.operands(), hasValue);
    };
  }

  private static boolean makesNoNull(Scalar scalar) {
    return scalar instanceof Comparison
        || scalar instanceof Arithmetic
        || scalar instanceof Cast
        || scalar instanceof And
        || scalar instanceof Or
        || scalar instanceof Not;
  }

  private static ColumnSet ofProject(Project project, ColumnSet ofInput) {
    return ColumnSet.of(
        project.assignments().stream()
            .filter(assignment -> hasValue(assignment.value(), ofInput))
            .map(Assignment::column)
            .toList());
  }

  private static ColumnSet ofAggregate(Aggregate aggregate, ColumnSet ofInput) {
    return ColumnSet.of(aggregate.keys())
        .intersection(ofInput)
        .union(
            aggregate.calls().stream()
                .filter(call -> call.kind() == AggregateCall.Kind.COUNT)
                .map(AggregateCall::column)
                .toList());
  }

  /** An attached input may be padded, and so may the first of a full join. */
  private static ColumnSet ofJoin(JoinGraph graph, Subtree tree) {
    List<Column> found = new ArrayList<>(requiredBy(graph.allConditions()));
    for (int input = 0; input < graph.inputs().size(); input++) {
      if (!graph.isFullJoin() && graph.attachmentOf(input) == null) {
        found.addAll(of(tree.input(input)));
      }
    }
    return ColumnSet.of(found);
  }

  private static ColumnSet ofUnion(UnionAll union, Subtree tree) {
    ColumnSet inAll = union.columns();
    for (Branch branch : union.branches()) {
      ColumnSet ofBranch = of(tree.below(branch.relation()));
      inAll =
          inAll.intersection(
              fields(union.fields(), i -> ofBranch.contains(branch.fields().get(i))));
    }
    return inAll;
  }

  private static ColumnSet fields(List<Column> fields, IntPredicate position) {
    return ColumnSet.of(
        IntStream.range(0, fields.size()).filter(position).mapToObj(fields::get).toList());
  }

  private static ColumnSet those(ColumnSet columns, Predicate<Column> test) {
    return ColumnSet.of(columns.stream().filter(test).toList());
  }
}
