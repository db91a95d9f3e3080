package dev.iguazu.xforms;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.xforms.aggregate.ExpandGroupingSets;
import dev.iguazu.xforms.aggregate.ImplementHashAggregate;
import dev.iguazu.xforms.aggregate.ImplementStreamAggregate;
import dev.iguazu.xforms.aggregate.PushAggregateBelowJoin;
import dev.iguazu.xforms.aggregate.PushAggregateBelowUnion;
import dev.iguazu.xforms.aggregate.ReduceGroupingKeys;
import dev.iguazu.xforms.aggregate.SplitDistinctAggregate;
import dev.iguazu.xforms.cte.ImplementBufferScan;
import dev.iguazu.xforms.cte.ImplementRecursion;
import dev.iguazu.xforms.cte.InlineCommonTable;
import dev.iguazu.xforms.cte.MaterializeCommonTable;
import dev.iguazu.xforms.distribute.EnforceBroadcast;
import dev.iguazu.xforms.distribute.EnforceGather;
import dev.iguazu.xforms.distribute.EnforceRedistribute;
import dev.iguazu.xforms.distribute.SplitAggregateByNode;
import dev.iguazu.xforms.filter.ImplementFilter;
import dev.iguazu.xforms.filter.InferFromDisjunctions;
import dev.iguazu.xforms.filter.InferIntoAttachments;
import dev.iguazu.xforms.filter.MergeFilters;
import dev.iguazu.xforms.filter.NotDistinctToEquality;
import dev.iguazu.xforms.filter.PropagateEmptiness;
import dev.iguazu.xforms.filter.PushFilterBelowAggregate;
import dev.iguazu.xforms.filter.PushFilterBelowProject;
import dev.iguazu.xforms.filter.PushFilterBelowSeries;
import dev.iguazu.xforms.filter.PushFilterBelowUnion;
import dev.iguazu.xforms.filter.PushFilterBelowWindow;
import dev.iguazu.xforms.filter.PushFilterIntoJoin;
import dev.iguazu.xforms.filter.PushFilterIntoScan;
import dev.iguazu.xforms.filter.PushJoinConditionsDown;
import dev.iguazu.xforms.index.ExtremesFromIndex;
import dev.iguazu.xforms.index.GroupAlongIndex;
import dev.iguazu.xforms.index.ImplementBitmapScan;
import dev.iguazu.xforms.index.ImplementIndexJoin;
import dev.iguazu.xforms.index.ImplementIndexScan;
import dev.iguazu.xforms.index.LimitFromIndex;
import dev.iguazu.xforms.join.AssociateJoinLeft;
import dev.iguazu.xforms.join.AssociateJoinRight;
import dev.iguazu.xforms.join.BufferFullJoinInputs;
import dev.iguazu.xforms.join.CollapseJoins;
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.ExchangeJoins;
import dev.iguazu.xforms.join.ExhaustiveJoinOrder;
import dev.iguazu.xforms.join.FormEquivalenceClasses;
import dev.iguazu.xforms.join.FullJoinToLeftJoin;
import dev.iguazu.xforms.join.FullJoinToUnion;
import dev.iguazu.xforms.join.GreedyJoinOrder;
import dev.iguazu.xforms.join.ImplementHashFullJoin;
import dev.iguazu.xforms.join.ImplementHashJoin;
import dev.iguazu.xforms.join.ImplementLookupJoin;
import dev.iguazu.xforms.join.ImplementMergeFullJoin;
import dev.iguazu.xforms.join.ImplementMergeJoin;
import dev.iguazu.xforms.join.ImplementNestedLoopJoin;
import dev.iguazu.xforms.join.ImproveJoinSubtrees;
import dev.iguazu.xforms.join.LeftJoinToInnerJoin;
import dev.iguazu.xforms.join.LeftJoinToRightJoin;
import dev.iguazu.xforms.join.LinearizedJoinOrder;
import dev.iguazu.xforms.join.NullAwareAntiJoinToAntiJoin;
import dev.iguazu.xforms.join.PushJoinBelowUnion;
import dev.iguazu.xforms.join.RemoveRedundantJoin;
import dev.iguazu.xforms.join.SemiJoinToInnerJoin;
import dev.iguazu.xforms.join.WrittenJoinOrder;
import dev.iguazu.xforms.order.EnforceSort;
import dev.iguazu.xforms.order.ImplementLimit;
import dev.iguazu.xforms.order.ImplementTopN;
import dev.iguazu.xforms.order.MergeLimits;
import dev.iguazu.xforms.order.PushLimitBelowProject;
import dev.iguazu.xforms.order.PushLimitIntoLeftJoin;
import dev.iguazu.xforms.order.PushLimitIntoUnion;
import dev.iguazu.xforms.partition.PrunePartitions;
import dev.iguazu.xforms.partition.PrunePartitionsByJoin;
import dev.iguazu.xforms.project.ImplementProject;
import dev.iguazu.xforms.project.MergeProjects;
import dev.iguazu.xforms.project.PruneColumns;
import dev.iguazu.xforms.project.RemoveNeedlessProject;
import dev.iguazu.xforms.reduce.AggregateThroughJoins;
import dev.iguazu.xforms.reduce.ImplementGroupJoin;
import dev.iguazu.xforms.reduce.ImplementMultiwayJoin;
import dev.iguazu.xforms.reduce.PartitionHashJoin;
import dev.iguazu.xforms.reduce.TransferPredicates;
import dev.iguazu.xforms.rule.PatternRule;
import dev.iguazu.xforms.rule.Rule;
import dev.iguazu.xforms.scalar.DisjunctionToInList;
import dev.iguazu.xforms.scalar.FactorDisjunctions;
import dev.iguazu.xforms.scalar.FoldConditionals;
import dev.iguazu.xforms.scalar.FoldConstants;
import dev.iguazu.xforms.scalar.NegateComparisons;
import dev.iguazu.xforms.scan.ImplementConstantRows;
import dev.iguazu.xforms.scan.ImplementScan;
import dev.iguazu.xforms.scan.ImplementSeries;
import dev.iguazu.xforms.setop.FlattenUnions;
import dev.iguazu.xforms.setop.ImplementUnionAll;
import dev.iguazu.xforms.setop.SetOperationToJoin;
import dev.iguazu.xforms.subquery.SubqueryToLateralJoin;
import dev.iguazu.xforms.subquery.UnnestLateralJoin;
import dev.iguazu.xforms.window.ImplementWindow;
import dev.iguazu.xforms.window.MergeWindows;
import dev.iguazu.xforms.window.OrderWindows;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Every rule, each with the number of its bit in a mask. Outside, rules are known by name only. */
public final class RuleCatalogue {
  /** The built-in rules. Of two that apply, or that tie on cost, the earlier goes first. */
  public static final RuleCatalogue STANDARD =
      new RuleCatalogue(
          List.of(
              new SubqueryToLateralJoin(),
              new ExpandGroupingSets(),
              new UnnestLateralJoin(),
              new BufferFullJoinInputs(),
              new InlineCommonTable(),
              new MaterializeCommonTable(),
              new FoldConstants(),
              new FoldConditionals(),
              new NegateComparisons(),
              new FactorDisjunctions(),
              new DisjunctionToInList(),
              new PropagateEmptiness(),
              new NotDistinctToEquality(),
              new MergeFilters(),
              new PushFilterIntoScan(),
              new PushFilterIntoJoin(),
              new PushFilterBelowProject(),
              new PushFilterBelowAggregate(),
              new PushFilterBelowUnion(),
              new PushFilterBelowWindow(),
              new PushFilterBelowSeries(),
              new SetOperationToJoin(),
              new FlattenUnions(),
              new CollapseJoins(),
              new FullJoinToLeftJoin(),
              new LeftJoinToInnerJoin(),
              new FormEquivalenceClasses(),
              new PushJoinConditionsDown(),
              new InferFromDisjunctions(),
              new InferIntoAttachments(),
              new RemoveRedundantJoin(),
              new NullAwareAntiJoinToAntiJoin(),
              new ReduceGroupingKeys(),
              new PruneColumns(),
              new RemoveNeedlessProject(),
              new MergeProjects(),
              new MergeWindows(),
              new OrderWindows(),
              new MergeLimits(),
              new PushLimitIntoUnion(),
              new PushLimitIntoLeftJoin(),
              new PushLimitBelowProject(),
              new FullJoinToUnion(),
              new SemiJoinToInnerJoin(),
              new PushJoinBelowUnion(),
              new SplitDistinctAggregate(),
              new PushAggregateBelowUnion(),
              new PushAggregateBelowJoin(),
              new ExhaustiveJoinOrder(),
              new GreedyJoinOrder(),
              new LinearizedJoinOrder(),
              new ImproveJoinSubtrees(),
              new WrittenJoinOrder(),
              new CommuteJoin(),
              new AssociateJoinRight(),
              new AssociateJoinLeft(),
              new ExchangeJoins(),
              new LeftJoinToRightJoin(),
              new ImplementScan(),
              new ImplementConstantRows(),
              new ImplementSeries(),
              new ImplementBufferScan(),
              new ImplementRecursion(),
              new ImplementUnionAll(),
              new ImplementWindow(),
              new ImplementFilter(),
              new ImplementProject(),
              new ImplementHashJoin(),
              new ImplementNestedLoopJoin(),
              new ImplementMergeJoin(),
              new ImplementLookupJoin(),
              new ImplementHashFullJoin(),
              new ImplementMergeFullJoin(),
              new ImplementHashAggregate(),
              new ImplementStreamAggregate(),
              new ImplementTopN(),
              new ImplementLimit(),
              new EnforceSort(),
              new EnforceGather(),
              new EnforceBroadcast(),
              new EnforceRedistribute(),
              new SplitAggregateByNode(),
              new PrunePartitions(),
              new AggregateThroughJoins(),
              new ImplementMultiwayJoin(),
              new LimitFromIndex(),
              new ExtremesFromIndex(),
              new GroupAlongIndex(),
              new ImplementIndexJoin(),
              new ImplementGroupJoin(),
              new PartitionHashJoin(),
              new ImplementIndexScan(),
              new ImplementBitmapScan(),
              new PrunePartitionsByJoin(),
              new TransferPredicates()));

  private final List<Rule> rules;
  private final RuleSet whole;
  private final Map<String, Integer> numbers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  RuleCatalogue(List<Rule> rules) {
    this.rules = rules;
    for (Rule rule : rules) {
      if (numbers.put(rule.name(), numbers.size()) != null) {
        throw new IguazuException("two rules are named " + rule.name());
      }
    }
    this.whole = new RuleSet(this, maskOf(rule -> true));
  }

  /** Returns the rules in order of number. */
  public List<Rule> rules() {
    return rules;
  }

  /** Returns the number of the rule with a name, in any case. */
  public int numberOf(String name) {
    Integer number = numbers.get(name);
    if (number == null) {
      throw new IguazuException("there is no rule named \"" + name + "\"");
    }
    return number;
  }

  /** Returns the rule with a name, in any case. */
  public Rule named(String name) {
    return rules.get(numberOf(name));
  }

  /** Returns a catalogue with more rules, each a rewrite, an exploration or an implementation. */
  public RuleCatalogue with(List<? extends Rule> added) {
    for (Rule rule : added) {
      if (!(rule instanceof PatternRule)) {
        throw new IguazuException(
            "rule " + rule.name() + " is no Rewrite, Exploration or Implementation");
      }
      if (rule.name().isBlank()) {
        throw new IguazuException("the rule of " + rule.getClass() + " has no name");
      }
    }
    return added.isEmpty() ? this : new RuleCatalogue(List.copyOf(Lists.concatenate(rules, added)));
  }

  /** Returns all the rules but the named ones. */
  public RuleSet without(Set<String> names) {
    Set<Integer> disabled = names.stream().map(this::numberOf).collect(Collectors.toSet());
    return new RuleSet(this, RuleMask.of(rules.size(), rule -> !disabled.contains(rule)));
  }

  RuleSet whole() {
    return whole;
  }

  RuleMask maskOf(Predicate<Rule> test) {
    return RuleMask.of(rules.size(), rule -> test.test(rules.get(rule)));
  }
}
