package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * An operator of an immutable plan, with its inputs and estimates.
 *
 * @param columns the columns that it passes on: any of those that it makes or receives
 * @param cost the estimated cost of this operator and everything below it
 * @param madeBy the rules of the search that made it, in order
 */
public record PlanNode(
    PhysicalOperator operator,
    List<PlanNode> inputs,
    ColumnSet columns,
    double rows,
    double cost,
    List<String> madeBy) {
  public PlanNode {
    inputs = List.copyOf(inputs);
    madeBy = List.copyOf(madeBy);
  }

  public PlanNode(
      PhysicalOperator operator,
      List<PlanNode> inputs,
      ColumnSet columns,
      double rows,
      double cost) {
    this(operator, inputs, columns, rows, cost, List.of());
  }

  /** Returns this node with more rules before those that it names. */
  public PlanNode after(List<String> rules) {
    return rules.isEmpty()
        ? this
        : new PlanNode(operator, inputs, columns, rows, cost, Lists.concatenate(rules, madeBy));
  }

  /** Returns this node over other inputs that give the same rows. Its own cost stays. */
  public PlanNode withInputs(List<PlanNode> others) {
    return Lists.sameElements(inputs, others)
        ? this
        : new PlanNode(operator, others, columns, rows, ownCost() + costOf(others), madeBy);
  }

  /** Returns the cost of the operator alone. */
  public double ownCost() {
    return Math.max(0, cost - costOf(inputs));
  }

  public static double costOf(List<PlanNode> plans) {
    double sum = 0;
    for (PlanNode plan : plans) {
      sum += plan.cost;
    }
    return sum;
  }

  /** Returns the only input, or the left one of a join. */
  public PlanNode input() {
    return inputs.getFirst();
  }

  /** Returns the right input of a join. */
  public PlanNode right() {
    return inputs.get(1);
  }

  /** Returns this plan with each node passing on only what is needed above it. */
  public PlanNode narrowedTo(ColumnSet needed) {
    ColumnSet kept = columns.intersection(needed);
    List<PlanNode> narrowed = new ArrayList<>(inputs.size());
    if (!inputs.isEmpty()) {
      ColumnSet neededBelow = kept.union(ColumnSet.readBy(operator.scalars()));
      for (PlanNode input : inputs) {
        narrowed.add(input.narrowedTo(neededBelow));
      }
    }
    return new PlanNode(operator, narrowed, kept, rows, cost, madeBy);
  }

  /** Lists this node and all below it, each before its inputs. */
  public List<PlanNode> nodes() {
    List<PlanNode> nodes = new ArrayList<>(List.of(this));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(nodes.get(i).inputs);
    }
    return nodes;
  }

  /** Returns the aliases of the tables that are scanned at or below this node, left to right. */
  public List<String> relations() {
    List<String> aliases = new ArrayList<>();
    Deque<PlanNode> unvisited = new ArrayDeque<>(List.of(this));
    while (!unvisited.isEmpty()) {
      PlanNode node = unvisited.pop();
      if (node.operator instanceof PhysicalOperator.TableScan scan) {
        aliases.add(scan.alias());
      }
      node.inputs.reversed().forEach(unvisited::push);
    }
    return aliases;
  }
}
