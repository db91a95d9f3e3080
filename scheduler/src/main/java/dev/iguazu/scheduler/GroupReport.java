package dev.iguazu.scheduler;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A group of the memo as the search left it.
 *
 * @param group what stands for it among the inputs of other groups' expressions
 * @param claimed the rules that were claimed on the whole group
 */
public record GroupReport(
    Relation group,
    double rows,
    List<String> claimed,
    List<ExpressionReport> expressions,
    Map<Ordering, PlanNode> winners) {

  /**
   * A logical expression.
   *
   * @param madeBy the exploration rules that led to it
   * @param joins for a join graph, its groups of partial joins
   */
  public record ExpressionReport(
      Relation operator,
      List<String> madeBy,
      List<String> claimed,
      List<JoinSpace.Summary> joins) {}

  /** Adds the reports of a group and of all that it reaches, unless they are there. */
  static void collect(Group group, Search search, Map<Group, GroupReport> reports) {
    if (reports.containsKey(group)) {
      return;
    }
    RuleSet rules = search.options().rules();
    List<ExpressionReport> expressions = new ArrayList<>();
    for (Expression expression : group.expressions()) {
      expression.inputs().forEach(input -> collect(input, search, reports));
      JoinSpace space = expression.isJoin() ? search.orderJoins(expression).space() : null;
      expressions.add(
          new ExpressionReport(
              expression.operator(),
              expression.madeBy(),
              rules.namesOf(expression.claims().claimed()),
              space == null ? List.of() : space.summaries()));
    }
    reports.put(
        group,
        new GroupReport(
            group,
            group.estimate().rows(),
            rules.namesOf(group.claims().claimed()),
            expressions,
            group.winners()));
  }
}
