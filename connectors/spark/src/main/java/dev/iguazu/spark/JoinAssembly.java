package dev.iguazu.spark;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.DisjointSets;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.logical.BROADCAST$;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;
import scala.jdk.javaapi.OptionConverters;

/**
 * Joins Spark's own inputs in the shape of Iguazu's plan. Each condition goes to the first join
 * that has its columns, unless the equalities so far imply it.
 */
final class JoinAssembly {
  /**
   * A broadcast is asked for only if even this many times the threshold would bound a table in it.
   */
  private static final double MARGIN = 32;

  private static final HintInfo BROADCAST = new HintInfo(Option.apply(BROADCAST$.MODULE$));

  private final InnerJoins tree;
  private final List<LogicalPlan> inputs;
  private final List<Figures> figures;
  private final long broadcastThreshold;
  private final List<Expression> unplaced;
  private final Map<Column, Attribute> attributes = new HashMap<>();
  private final Map<Attribute, Integer> numbers = new HashMap<>();

  /** The columns that the tree's conditions make equal, and those that the joins so far do. */
  private final DisjointSets equal;

  private final DisjointSets equalSoFar;

  JoinAssembly(
      InnerJoins tree, List<LogicalPlan> inputs, List<Figures> figures, long broadcastThreshold) {
    this.tree = tree;
    this.inputs = inputs;
    this.figures = figures;
    this.broadcastThreshold = broadcastThreshold;
    this.unplaced = new ArrayList<>(tree.conditions());
    inputs.forEach(input ->
        Scala.list(input.output()).forEach(each -> attributes.put(Expressions.column(each), each)));
    attributes.values().forEach(attribute -> numbers.put(attribute, numbers.size()));
    this.equal = new DisjointSets(numbers.size());
    this.equalSoFar = new DisjointSets(numbers.size());
    unplaced.forEach(condition -> unite(equal, condition));
  }

  LogicalPlan assemble(PlanNode plan) {
    if (Set.copyOf(plan.relations()).size() != inputs.size()
        || plan.relations().size() != inputs.size()) {
      return tree.asWritten(inputs);
    }
    LogicalPlan joined = build(plan);
    return unplaced.isEmpty()
        ? new Project(Scala.seq(List.<NamedExpression>copyOf(tree.output())), joined)
        : tree.asWritten(inputs);
  }

  private LogicalPlan build(PlanNode node) {
    if (node.operator() instanceof TableScan scan) {
      return inputs.get(Integer.parseInt(scan.alias()));
    }
    if (!(node.operator() instanceof JoinOperator join)) {
      return build(node.input());
    }
    LogicalPlan left = build(node.input());
    LogicalPlan right = build(node.right());
    AttributeSet available = left.outputSet().$plus$plus(right.outputSet());
    List<Expression> candidates = new ArrayList<>(impliedKeys(join));
    unplaced.removeIf(
        condition -> condition.references().subsetOf(available) && candidates.add(condition));
    Optional<Expression> condition =
        candidates.stream().filter(each -> unite(equalSoFar, each)).reduce(And::new);
    return new Join(
        left,
        right,
        condition.isPresent() ? Inner$.MODULE$ : Cross$.MODULE$,
        OptionConverters.toScala(condition),
        new JoinHint(
            Option.empty(),
            isSafeToBroadcast(node.right(), right) ? Option.apply(BROADCAST) : Option.empty()));
  }

  /** Iguazu may join two tables on columns that the query equates only through a third. */
  private List<Expression> impliedKeys(JoinOperator join) {
    List<Expression> keys = new ArrayList<>();
    for (Comparison key : join.keys()) {
      Attribute left = attributes.get(key.left());
      Attribute right = attributes.get(key.right());
      if (key.isEquality()
          && left != null
          && right != null
          && equal.find(numberOf(left)) == equal.find(numberOf(right))) {
        keys.add(new EqualTo(left, right));
      }
    }
    return keys;
  }

  /** Notes the equality of a condition. Returns false if it says nothing new. */
  private boolean unite(DisjointSets sets, Expression condition) {
    List<Integer> sides = Lists.map(InnerJoins.equated(condition), this::numberOf);
    // A column that is equated with itself is thereby tested for NULL.
    return sides.isEmpty()
        || sides.getFirst().equals(sides.getLast())
        || sets.unite(sides.getFirst(), sides.getLast());
  }

  private int numberOf(Attribute attribute) {
    return requireNonNull(numbers.get(attributes.get(Expressions.column(attribute))));
  }

  /**
   * Spark's own estimate of a filtered table is that of all of it, so it would seldom broadcast
   * one.
   */
  private boolean isSafeToBroadcast(PlanNode input, LogicalPlan plan) {
    AttributeSet needed =
        AttributeSet.apply(
            Scala.seq(Lists.<Expression>concatenate(tree.output(), tree.conditions())));
    double width =
        Scala.list(plan.output()).stream()
                .filter(needed::contains)
                .mapToInt(each -> each.dataType().defaultSize())
                .sum()
            + Long.BYTES;
    return input.operator() instanceof Exchange exchange
        && exchange.to().equals(Unkeyed.REPLICATED)
        && input.rows() * width <= (double) broadcastThreshold
        && Lists.all(
            input.relations(),
            name ->
                figures.get(Integer.parseInt(name)).largestTable() * width
                    <= MARGIN * (double) broadcastThreshold);
  }
}
