package dev.iguazu.scheduler;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.memo.Expression;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.RuleClaims;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.rule.Phase;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Notes the jobs and firings of a search as they happen, and afterwards checks the memo against
 * them. It trusts neither the claims nor the tables that it checks.
 */
final class SearchAudit {
  /** An expression is known by its claims, as an equal one may stand in another group. */
  private record Firing(RuleClaims expression, int rule) {}

  private final Map<Firing, Integer> firings = new ConcurrentHashMap<>();
  private final Set<Job> jobs = ConcurrentHashMap.newKeySet();

  void noteJob(Job job) {
    jobs.add(job);
  }

  void noteFiring(Expression expression, int rule) {
    firings.merge(new Firing(expression.claims(), rule), 1, Integer::sum);
  }

  /** Throws at the first broken invariant of a search that has ended well. */
  void check(Search search, Group root) {
    Set<Group> explored = new HashSet<>();
    Set<Group> implemented = new HashSet<>();
    for (Job job : jobs) {
      // The job that ends the search may not have returned yet.
      require(job.isFinished() || job instanceof FinishSearch, "a job was left waiting", job);
      switch (job) {
        case ExploreGroup exploring ->
            require(explored.add(exploring.group()), "a goal has two jobs", job);
        case ImplementGroup implementing ->
            require(implemented.add(implementing.group()), "a goal has two jobs", job);
        case OrderJoins joins -> checkJoinGroups(joins);
        default -> {}
      }
    }
    RuleSet rules = search.options().rules();
    Set<Expression> keys = new HashSet<>();
    CostAudit costs = new CostAudit(search.options().costModel(), search.estimator());
    for (Group group : reachedFrom(root)) {
      List<Expression> expressions = group.expressions();
      require(keys.add(expressions.getFirst()), "two groups have one key", group.definition());
      require(
          new HashSet<>(expressions).size() == expressions.size(),
          "a group has an expression twice",
          group.definition());
      for (Expression expression : expressions) {
        checkFirings(
            expression, Phase.EXPLORE, explored.contains(group), expression.claims(), rules);
        checkFirings(
            expression, Phase.IMPLEMENT, implemented.contains(group), group.claims(), rules);
      }
      group.winners().values().forEach(costs::check);
    }
  }

  private static Set<Group> reachedFrom(Group root) {
    Set<Group> reached = new LinkedHashSet<>(List.of(root));
    for (Deque<Group> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      for (Expression expression : open.pop().expressions()) {
        expression.inputs().stream().filter(reached::add).forEach(open::add);
      }
    }
    return reached;
  }

  private void checkFirings(
      Expression expression, Phase phase, boolean isDue, RuleClaims claims, RuleSet rules) {
    RuleMask candidates = rules.candidates(phase, expression.operator());
    RuleMask claimed = claims.claimed();
    for (int rule = candidates.first(); rule >= 0; rule = candidates.after(rule)) {
      int count = firings.getOrDefault(new Firing(expression.claims(), rule), 0);
      if (count != (isDue ? 1 : 0) || claimed.contains(rule) != isDue) {
        throw broken(
            "rule %s fired %d times on a %s, where it was %s and %s"
                .formatted(
                    rules.rule(rule).name(),
                    count,
                    expression.operator().getClass().getSimpleName(),
                    isDue ? "due" : "not due",
                    claimed.contains(rule) ? "claimed" : "not claimed"));
      }
    }
  }

  private static void checkJoinGroups(OrderJoins joins) {
    JoinSpace space = joins.space();
    if (space != null) {
      JoinGroups groups = space.groups();
      for (int group : groups.all()) {
        require(
            groups.find(groups.relations(group)) == group,
            "a set of relations has two groups",
            joins);
      }
    }
  }

  private static void require(boolean holds, String otherwise, Object subject) {
    if (!holds) {
      throw broken(otherwise + " (" + subject.getClass().getSimpleName() + ")");
    }
  }

  static PlanningException broken(String invariant) {
    return PlanningException.fault("broken invariant: " + invariant);
  }
}
