package dev.iguazu.algebra.hint;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.InputAliases;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PlanNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds hints against a finished plan, so that what it reports is so, whatever the search did. */
public final class HintCheck {
  private final List<String> aliases;
  private final Map<Set<String>, PlanNode> joins = new HashMap<>();
  private final Set<Hint> corrections;

  private HintCheck(PlanNode plan, Set<Hint> corrections) {
    this.aliases = Lists.map(plan.relations(), InputAliases::fold);
    this.corrections = corrections;
    for (PlanNode node : plan.nodes()) {
      if (node.operator() instanceof JoinOperator) {
        joins.put(aliasesIn(node), node);
      }
    }
  }

  /**
   * Returns a sentence for each hint that was not followed.
   *
   * @param corrections the hints on rows that have changed an estimate
   */
  public static List<String> unfollowed(List<Hint> hints, PlanNode plan, Set<Hint> corrections) {
    if (hints.isEmpty()) {
      return List.of();
    }
    HintCheck check = new HintCheck(plan, corrections);
    return hints.stream()
        .flatMap(hint ->
            check
                .fault(hint)
                .map(reason -> "the hint " + hint.text() + " was not followed: " + reason)
                .stream())
        .toList();
  }

  private Optional<String> fault(Hint hint) {
    for (String alias : hint.aliases()) {
      int tables = Collections.frequency(aliases, alias);
      if (tables != 1) {
        return Optional.of(
            "the plan has " + (tables == 0 ? "no table" : "several tables") + " called " + alias);
      }
    }
    return switch (hint) {
      case Hint.Unreadable unreadable -> Optional.of(unreadable.reason());
      case Hint.Rows rows ->
          unless(corrections.contains(rows), "those tables are not inputs of one join");
      case Hint.Method method -> fault(method, joins.get(Set.copyOf(method.aliases())));
      case Hint.Leading leading ->
          leading.joins().stream()
              .filter(join -> !isMade(leading, join))
              .findFirst()
              .map(join ->
                  "the query or the settings do not let "
                      + String.join(" ", leading.left(join))
                      + " be joined to "
                      + String.join(" ", leading.right(join))
                      + " in that way");
    };
  }

  private static Optional<String> fault(Hint.Method method, @Nullable PlanNode join) {
    if (join == null) {
      return unless(
          !method.isWanted(), "the plan has no join of just those tables; Leading can ask for one");
    }
    Hint.Algorithm used =
        join.operator() instanceof HashJoin
            ? Hint.Algorithm.HASH
            : join.operator() instanceof MergeJoin
                ? Hint.Algorithm.MERGE
                : Hint.Algorithm.NESTED_LOOP;
    return unless(method.allows(used), "no enabled method that the hints allow can do that join");
  }

  private boolean isMade(Hint.Leading leading, Hint.Leading.Span span) {
    PlanNode join = joins.get(Set.copyOf(leading.aliases().subList(span.start(), span.end())));
    Set<String> left = Set.copyOf(leading.left(span));
    return join != null
        && (left.equals(aliasesIn(join.input()))
            || (!leading.isDirected() && left.equals(aliasesIn(join.right()))));
  }

  private static Set<String> aliasesIn(PlanNode node) {
    return Set.copyOf(Lists.map(node.relations(), InputAliases::fold));
  }

  private static Optional<String> unless(boolean holds, String fault) {
    return holds ? Optional.empty() : Optional.of(fault);
  }
}
