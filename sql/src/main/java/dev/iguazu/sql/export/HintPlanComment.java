package dev.iguazu.sql.export;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan's joins for pg_hint_plan. Its hints name tables, so they cover the joins that have
 * nothing else below them, and it takes only one order, which goes to the largest of those.
 */
final class HintPlanComment {
  private record Tree(List<String> aliases, String nesting) {}

  private final Function<PlanNode, String> aliasOf;
  private final List<String> hints = new ArrayList<>();
  private @Nullable Tree largest;

  private HintPlanComment(Function<PlanNode, String> aliasOf) {
    this.aliasOf = aliasOf;
  }

  /** Takes a function that gives the quoted alias of a scan. */
  static String of(PlanNode plan, Function<PlanNode, String> aliasOf) {
    HintPlanComment comment = new HintPlanComment(aliasOf);
    comment.visit(plan);
    return comment.largest == null
        ? ""
        : "/*+\n  Leading("
            + comment.largest.nesting
            + ")\n  "
            + String.join("\n  ", comment.hints)
            + "\n*/";
  }

  /** Returns null unless the node is a table, or an inner or outer join of such nodes. */
  private @Nullable Tree visit(PlanNode node) {
    if (node.operator() instanceof TableScan) {
      return new Tree(List.of(aliasOf.apply(node)), aliasOf.apply(node));
    }
    List<Tree> inputs = new ArrayList<>();
    node.inputs().forEach(input -> inputs.addAll(Lists.ofNullable(visit(input))));
    if (!(node.operator() instanceof JoinOperator join)
        || inputs.size() < 2
        || !(join.type().kind().keepsLeft() && join.type().kind().keepsRight())) {
      return null;
    }
    Tree tree =
        new Tree(
            Lists.concatenate(inputs.getFirst().aliases, inputs.getLast().aliases),
            "(" + inputs.getFirst().nesting + " " + inputs.getLast().nesting + ")");
    hints.add(
        (join instanceof HashJoin ? "HashJoin(" : "NestLoop(")
            + String.join(" ", tree.aliases)
            + ")");
    if (largest == null || tree.aliases.size() > largest.aliases.size()) {
      largest = tree;
    }
    return tree;
  }
}
