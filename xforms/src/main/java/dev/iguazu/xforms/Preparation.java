package dev.iguazu.xforms;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * Takes a bound query through the lowering rules, together with the common tables that it reads.
 */
public final class Preparation {
  private final RuleSet rules;
  private final Copies copies = new Copies();

  private final RuleLog log;
  private int operatorsSeen;

  public Preparation(RuleSet rules, RuleLog log) {
    this.log = log;
    this.rules = rules;
  }

  public Copies copies() {
    return copies;
  }

  /** Returns a tree that holds only what the normalizer knows, and self-contained common tables. */
  public Relation lower(Relation tree) {
    Relation lowered = tree;
    List<Relation> operators = Trees.operators(lowered);
    operatorsSeen += operators.size();
    DeepStack.reachOperators(operatorsSeen);
    operators.forEach(operator -> descend(operator.scalars(), 1));
    if (Lists.any(operators, CommonTableScan.class::isInstance)) {
      lowered = inlineDependents(lowered);
      operators = Trees.operators(lowered);
    }
    for (RuleSet.Numbered<Lowering> each : rules.allKnown(Lowering.class)) {
      Lowering rule = each.rule();
      String construct = null;
      for (int i = 0; construct == null && i < operators.size(); i++) {
        construct = rule.constructIn(operators.get(i));
      }
      if (construct != null) {
        if (!rules.isEnabled(each.number())) {
          throw new PlanningException("no enabled rule can implement " + construct);
        }
        long start = log.start();
        lowered = log.fired(rule, lowered, rule.lower(lowered, copies), start);
        // Subqueries are the first to go.
        operators = Trees.operatorsOfLowered(lowered);
      }
    }
    return lowered;
  }

  private static void descend(List<Scalar> scalars, int level) {
    DeepStack.reachLevel(level);
    for (Scalar scalar : scalars) {
      if (!scalar.isAtom()) {
        descend(scalar.operands(), level + 1);
      }
    }
  }

  /** Inlines the tables that depend on where they are read, for they have no one set of rows. */
  private Relation inlineDependents(Relation tree) {
    return Trees.mapOperators(
        tree,
        operator ->
            operator instanceof CommonTableScan(CommonTable table, List<Column> fields)
                    && !table.isSelfContained()
                ? copies.inline(
                    Copies.withTiesBroken(
                        table.definition().over(inlineDependents(table.definition().relation()))),
                    fields)
                : operator);
  }
}
