package dev.iguazu.xforms;

import dev.iguazu.algebra.Target;
import dev.iguazu.xforms.aggregate.ImplementStreamAggregate;
import dev.iguazu.xforms.aggregate.PushAggregateBelowJoin;
import dev.iguazu.xforms.aggregate.PushAggregateBelowUnion;
import dev.iguazu.xforms.aggregate.ReduceGroupingKeys;
import dev.iguazu.xforms.aggregate.SplitDistinctAggregate;
import dev.iguazu.xforms.distribute.EnforceBroadcast;
import dev.iguazu.xforms.distribute.EnforceGather;
import dev.iguazu.xforms.distribute.EnforceRedistribute;
import dev.iguazu.xforms.distribute.SplitAggregateByNode;
import dev.iguazu.xforms.index.ExtremesFromIndex;
import dev.iguazu.xforms.index.GroupAlongIndex;
import dev.iguazu.xforms.index.ImplementBitmapScan;
import dev.iguazu.xforms.index.ImplementIndexJoin;
import dev.iguazu.xforms.index.ImplementIndexScan;
import dev.iguazu.xforms.index.LimitFromIndex;
import dev.iguazu.xforms.join.ImplementLookupJoin;
import dev.iguazu.xforms.join.ImplementMergeFullJoin;
import dev.iguazu.xforms.join.ImplementMergeJoin;
import dev.iguazu.xforms.join.LeftJoinToRightJoin;
import dev.iguazu.xforms.partition.PrunePartitionsByJoin;
import dev.iguazu.xforms.reduce.AggregateThroughJoins;
import dev.iguazu.xforms.reduce.ImplementGroupJoin;
import dev.iguazu.xforms.reduce.ImplementMultiwayJoin;
import dev.iguazu.xforms.reduce.PartitionHashJoin;
import dev.iguazu.xforms.reduce.TransferPredicates;
import dev.iguazu.xforms.rule.Rule;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Says which rules each target has. A rule that is not listed here, as a user's is, suits all. */
public final class TargetRules {
  private static final Map<Class<?>, Set<Target>> TARGETS = new HashMap<>();

  static {
    // SQL cannot ask another engine for these, or it does as well by itself.
    give(
        EnumSet.of(Target.LOCAL),
        ReduceGroupingKeys.class,
        ImplementMergeJoin.class,
        ImplementMergeFullJoin.class,
        ImplementStreamAggregate.class,
        AggregateThroughJoins.class,
        ImplementMultiwayJoin.class,
        LimitFromIndex.class,
        ExtremesFromIndex.class,
        GroupAlongIndex.class,
        ImplementGroupJoin.class,
        PartitionHashJoin.class,
        TransferPredicates.class);
    // The others seldom have indexes, and type a sum of sums otherwise than a sum.
    give(
        EnumSet.of(Target.LOCAL, Target.POSTGRES),
        ImplementIndexJoin.class,
        ImplementIndexScan.class,
        ImplementBitmapScan.class,
        SplitDistinctAggregate.class,
        PushAggregateBelowUnion.class,
        PushAggregateBelowJoin.class);
    give(EnumSet.of(Target.POSTGRES), ImplementLookupJoin.class);
    give(EnumSet.of(Target.LOCAL, Target.SPARK), PrunePartitionsByJoin.class);
    // Spark cannot broadcast the side of a join that is preserved.
    give(EnumSet.complementOf(EnumSet.of(Target.SPARK)), LeftJoinToRightJoin.class);
    give(
        EnumSet.of(Target.SPARK),
        EnforceGather.class,
        EnforceBroadcast.class,
        EnforceRedistribute.class,
        SplitAggregateByNode.class);
  }

  private TargetRules() {}

  private static void give(Set<Target> targets, Class<?>... rules) {
    Stream.of(rules).forEach(rule -> TARGETS.put(rule, targets));
  }

  public static boolean suit(Target target, Rule rule) {
    Set<Target> targets = TARGETS.get(rule.getClass());
    return targets == null || targets.contains(target);
  }
}
