package dev.iguazu.spark;

import dev.iguazu.algebra.Lists;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** A tree of inner joins, flattened into its inputs and its conditions. */
final class InnerJoins {
  private final Join root;
  private final List<LogicalPlan> inputs = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();

  InnerJoins(Join root) {
    this.root = root;
    collect(root);
  }

  /** A hint is the user's word on that very join. */
  static boolean mayMove(Join join) {
    return join.joinType() instanceof InnerLike
        && join.hint().isEmpty()
        && Scala.optional(join.condition()).map(Expression::deterministic).orElse(true);
  }

  private static boolean isWithin(LogicalPlan plan) {
    return plan instanceof Project project
        ? Lists.all(Scala.list(project.projectList()), Attribute.class::isInstance)
            && isWithin(project.child())
        : plan instanceof Join join && mayMove(join);
  }

  private void collect(LogicalPlan plan) {
    if (!isWithin(plan)) {
      inputs.add(plan);
      return;
    }
    Scala.list(plan.children()).forEach(this::collect);
    if (plan instanceof Join join) {
      Scala.optional(join.condition())
          .ifPresent(all -> conditions.addAll(Scala.list(join.splitConjunctivePredicates(all))));
    }
  }

  List<LogicalPlan> inputs() {
    return inputs;
  }

  List<Expression> conditions() {
    return conditions;
  }

  List<Attribute> output() {
    return Scala.list(root.output());
  }

  /** Returns the same joins over other inputs. */
  LogicalPlan asWritten(List<LogicalPlan> others) {
    return rebuilt(root, others.iterator());
  }

  private static LogicalPlan rebuilt(LogicalPlan plan, Iterator<LogicalPlan> others) {
    return isWithin(plan)
        ? plan.withNewChildren(
            Scala.seq(Lists.map(Scala.list(plan.children()), child -> rebuilt(child, others))))
        : others.next();
  }

  /** Returns the two columns of a condition that equates them, or else none. */
  static List<Attribute> equated(Expression condition) {
    return condition instanceof EqualTo equality
            && equality.left() instanceof Attribute left
            && equality.right() instanceof Attribute right
            && left.dataType().equals(right.dataType())
        ? List.of(left, right)
        : List.of();
  }
}
