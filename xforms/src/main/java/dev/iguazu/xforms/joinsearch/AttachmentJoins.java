package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.join.JoinAlgorithm;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Prices and builds the joins that are not inner. They deliver no order, even by merging. */
final class AttachmentJoins {
  private final JoinMethods methods;

  AttachmentJoins(JoinMethods methods) {
    this.methods = methods;
  }

  /** Returns what an algorithm adds to the inputs' cost; infinite if it cannot do this join. */
  double cost(
      JoinAlgorithm algorithm,
      AttachedRelation attached,
      boolean swapped,
      double leftRows,
      double rightRows,
      double rows) {
    JoinKind kind = swapped ? attached.kind().mirrored() : attached.kind();
    boolean hasKeys =
        switch (algorithm.needs()) {
          case NOTHING -> true;
          case INDEX -> false;
          case KEYS -> !attached.keys().isEmpty() || attached.hashesOnTest();
          case SORTED_KEYS -> Lists.any(attached.keys(), Comparison::equatesColumns);
        };
    if (kind == null
        || !hasKeys
        || !algorithm.supports(kind)
        || (swapped && !methods.maySwap(kind))) {
      return Double.POSITIVE_INFINITY;
    }
    double sorting =
        algorithm.needs() == JoinAlgorithm.Needs.SORTED_KEYS
            ? sortCost(leftRows) + sortCost(rightRows)
            : 0;
    return sorting + algorithm.cost(methods.model, leftRows, rightRows, rows);
  }

  PlanNode plan(
      JoinAlgorithm algorithm,
      AttachedRelation attached,
      boolean swapped,
      List<PlanNode> inputs,
      double rows,
      double cost) {
    boolean merges = algorithm.needs() == JoinAlgorithm.Needs.SORTED_KEYS;
    List<Comparison> keys = new ArrayList<>();
    List<Scalar> conditions = new ArrayList<>(attached.otherConditions());
    for (Comparison key : attached.keys()) {
      if (merges && !key.equatesColumns()) {
        conditions.add(key);
      } else {
        keys.add(swapped ? key.mirrored() : key);
      }
    }
    JoinType type =
        swapped ? JoinType.of(requireNonNull(attached.kind().mirrored())) : attached.type();
    PlanNode left = merges ? sorted(inputs.getFirst(), keys, Comparison::left) : inputs.getFirst();
    PlanNode right = merges ? sorted(inputs.getLast(), keys, Comparison::right) : inputs.getLast();
    return new PlanNode(
        algorithm.operator(type, keys, conditions),
        List.of(left, right),
        type.columns(left.columns(), right.columns()),
        rows,
        cost);
  }

  private double sortCost(double rows) {
    return methods.sort == null ? Double.POSITIVE_INFINITY : methods.model.sort(rows);
  }

  private PlanNode sorted(
      PlanNode input, List<Comparison> keys, Function<Comparison, Scalar> side) {
    Ordering order = Ordering.ascending(keys.stream().map(side).map(Column.class::cast).toList());
    return requireNonNull(methods.sort).enforce(order, input, methods.model);
  }
}
