package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinPair;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.AssociateJoinRight;
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.JoinTransformation;
import dev.iguazu.xforms.rule.JoinOrder;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.agrona.collections.IntHashSet;

/**
 * Explores a join graph the classic way: from one tree, by firing rules on each join until they
 * give nothing new. It is serial, and there to be compared with enumeration.
 *
 * <p>The plain set (RS-B1) is commutativity and associativity, without cross products, and derives
 * most joins many times. The duplicate-free set (RS-B2, of Pellenkoft and others) derives each
 * once, by barring rules from each other's output, but is complete only with cross products, so it
 * has them. A join derived twice gets the rules that either derivation allows.
 */
public final class TransformationSearch {
  private static final long MOST_SETS = 50_000;
  private static final long MOST_PAIRS = 500_000;
  private static final int MOST_RELATIONS_WITH_CROSS_PRODUCTS = 12;

  private record Pending(long pair, RuleMask rules) {}

  private final JoinSpace space;
  private final JoinGroups groups;
  private final RuleSet rules;
  private final RuleLog log;
  private final boolean isDuplicateFree;
  private final RuleMask all;
  private final RuleMask commutativity;
  private final RuleMask none;
  private final IntHashSet explored = new IntHashSet();

  /** Refuses a graph that has too many joins to store. */
  public TransformationSearch(
      JoinSpace space, RuleSet rules, boolean isDuplicateFree, RuleLog log) {
    this.space = space;
    this.groups = space.groups();
    this.rules = rules;
    this.log = log;
    this.isDuplicateFree = isDuplicateFree;
    this.none = rules.maskOf(rule -> false);
    this.commutativity = rules.maskOf(CommuteJoin.class::isInstance);
    this.all = rules.maskOf(this::belongsToSet);
    if (!fits()) {
      throw new PlanningException(
          "a join of "
              + space.size()
              + " tables has too many orders to search by transformation; use the adaptive join order");
    }
  }

  private boolean belongsToSet(Rule rule) {
    return isDuplicateFree
        ? rule instanceof JoinTransformation
        : rule instanceof CommuteJoin || rule instanceof AssociateJoinRight;
  }

  private boolean fits() {
    if (isDuplicateFree || space.size() > ExactSpace.MOST_RELATIONS) {
      return space.size() <= MOST_RELATIONS_WITH_CROSS_PRODUCTS;
    }
    ExactSpace exact = new ExactSpace(space);
    return exact.count(MOST_SETS, MOST_PAIRS, 0) >= 0;
  }

  /**
   * Whether it reaches every order. An outer join can block the way from one valid tree to another.
   */
  public boolean isComplete() {
    return space.topology().attached().isEmpty()
        && rules.allKnown(JoinTransformation.class).stream()
            .filter(each -> belongsToSet(each.rule()))
            .map(Numbered::number)
            .allMatch(rules::isEnabled);
  }

  /** Explores from the tree that the memo holds. */
  public void explore() {
    explore(space.root());
  }

  private void explore(int group) {
    if (!groups.alternatives(group).isEmpty() && explored.add(group)) {

      new Exploration(group).run();
    }
  }

  /** The exploration of one group. */
  private final class Exploration implements JoinTransformation.Derivation {
    private final int group;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final List<Long> derived = new ArrayList<>();

    Exploration(int group) {
      this.group = group;
    }

    void run() {
      groups.alternatives(group).forEach(pair -> offer(pair, all));
      while (!pending.isEmpty()) {
        Pending next = pending.remove();
        explore(JoinPair.left(next.pair));
        explore(JoinPair.right(next.pair));
        space.watch().check();
        for (int rule = next.rules.first();
            rule >= 0 && !space.watch().isOutOfTime();
            rule = next.rules.after(rule)) {
          fire((JoinTransformation) rules.rule(rule), next.pair);
        }
      }
    }

    private void fire(JoinTransformation rule, long pair) {
      long start = log.start();
      derived.clear();
      rule.transform(JoinPair.left(pair), JoinPair.right(pair), this);
      RuleMask allowed = !isDuplicateFree ? all : rule.leavesCommutativity() ? commutativity : none;
      int added = 0;
      for (long result : derived) {
        added += groups.addAlternative(group, result) ? 1 : 0;
        offer(result, allowed);
        if (log.traces(rule)) {
          log.trace(rule, space.describe(pair), space.describe(result));
        }
      }
      log.count(JoinOrder.TRANSFORM.toString(), rule, derived.size(), added, start);
    }

    private void offer(long pair, RuleMask allowed) {
      RuleMask won = groups.claimsOf(pair).claim(allowed);
      // Even a join that no rule may touch has inputs to explore.
      if (won.first() >= 0 || Lists.same(allowed, none)) {
        pending.add(new Pending(pair, won));
      }
    }

    @Override
    public List<Long> joinsOf(int input) {
      return groups.alternatives(input);
    }

    @Override
    public int join(int left, int right) {
      if (!mayJoin(left, right)) {
        return JoinGroups.ABSENT;
      }
      int existing = groups.find(groups.relations(left).union(groups.relations(right)));
      return existing != JoinGroups.ABSENT ? existing : space.addJoin(left, right);
    }

    @Override
    public void add(int left, int right) {
      if (left != JoinGroups.ABSENT && right != JoinGroups.ABSENT && mayJoin(left, right)) {
        derived.add(JoinPair.of(left, right));
      }
    }

    private boolean mayJoin(int left, int right) {
      return (isDuplicateFree
              || space.edges().connect(groups.relations(left), groups.relations(right)))
          && space.admit(left, right) != null;
    }
  }
}
