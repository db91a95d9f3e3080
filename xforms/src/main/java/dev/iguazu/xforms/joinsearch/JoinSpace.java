package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.JoinEstimator;
import dev.iguazu.costing.RunningJoin;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.memo.Allocator;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinPair;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.Watch;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** One join graph under search: its relations with their best plans, its edges and its groups. */
public final class JoinSpace {
  /** One group, for people to read. */
  public record Summary(
      String relations, double rows, List<String> claimed, String winner, double cost) {}

  private final JoinGraph graph;
  private final RuleSet rules;
  private final List<PlanNode> inputs;
  private final JoinEstimator estimator;
  private final JoinGroups groups;
  private final JoinMethods methods;
  private final JoinEdges edges;
  private final @Nullable Lookups lookups;
  private final ConflictDetector conflicts;
  private final int[] leaves;
  private final Watch watch;
  private final Allocator allocator = new Allocator();
  private final RunningJoin running;
  // Each is a group, under its number of relations.
  private final LongArrayList listed = new LongArrayList();
  private @Nullable Fragment whole;
  private @Nullable JoinHints hints;
  private int stages;

  /** Starts with a group for each input, given its cheapest plan. */
  public JoinSpace(
      JoinGraph graph,
      List<PlanNode> inputs,
      JoinEstimator estimator,
      Estimator tables,
      JoinGroups groups,
      RuleSet rules,
      CostModel model,
      Watch watch) {
    this.watch = watch;
    this.graph = graph;
    this.rules = rules;
    this.inputs = inputs;
    this.estimator = estimator;
    this.running = estimator.newRunningJoin();
    this.groups = groups;
    this.methods = new JoinMethods(rules, model);
    this.edges = new JoinEdges(estimator.topology(), relation -> inputs.get(relation).rows());
    this.conflicts = new ConflictDetector(estimator.topology());
    this.leaves = new int[inputs.size()];
    for (int relation = 0; relation < leaves.length; relation++) {
      PlanNode input = inputs.get(relation);
      leaves[relation] = groups.intern(RelationSet.of(relation), input.rows(), allocator);
      double sorted = input.cost() + methods.sortCost(input.rows());
      groups.publish(leaves[relation], JoinPair.NONE, input.cost(), sorted);
    }
    this.lookups = Lookups.of(this, tables);
  }

  /** Takes a query's hints. It must come before any stage. */
  public void follow(List<Hint> given) {
    hints = given.isEmpty() ? null : new JoinHints(given, this);
  }

  /** Whether hints have fixed some joins, which {@link #whole} then has as single items. */
  public boolean hasFixedJoins() {
    return hints != null && whole().size() < size();
  }

  JoinHints.@Nullable Demand demandOn(int group) {
    return hints == null ? null : hints.on(groups.relations(group));
  }

  /** Returns the number of relations. */
  public int size() {
    return leaves.length;
  }

  public Watch watch() {
    return watch;
  }

  public JoinGraph graph() {
    return graph;
  }

  public JoinEdges edges() {
    return edges;
  }

  public JoinGroups groups() {
    return groups;
  }

  /** Returns the group of one relation. */
  public int leaf(int relation) {
    return leaves[relation];
  }

  /** Returns the problem of joining all the relations. The first call must come from one thread. */
  public Fragment whole() {
    if (whole == null) {
      whole = hints == null ? Fragment.whole(this) : new Fragment(this, hints.trees());
    }
    return whole;
  }

  JoinEstimator estimator() {
    return estimator;
  }

  /** Returns how two groups join, or null if no order of the joins may bring them together. */
  public ConflictDetector.@Nullable Admission admit(int left, int right) {
    return conflicts.admit(groups.relations(left), groups.relations(right));
  }

  /** Lists the join of two groups in the memo, and returns its group. For one thread at a time. */
  public int addJoin(int left, int right) {
    RelationSet relations = groups.relations(left).union(groups.relations(right));
    int group = groups.find(relations);
    if (group == JoinGroups.ABSENT) {
      group = groups.intern(relations, running.rowsOf(relations), allocator);
    }
    if (groups.alternatives(group).isEmpty()) {
      listed.addLong((long) relations.size() << Integer.SIZE | group);
    }
    groups.addAlternative(group, JoinPair.of(left, right));
    return group;
  }

  /** Returns the groups that have listed joins, each after its inputs. */
  public IntArrayList listedSmallestFirst() {
    long[] bySize = listed.toLongArray();
    Arrays.sort(bySize);
    IntArrayList ordered = new IntArrayList(bySize.length, IntArrayList.DEFAULT_NULL_VALUE);
    for (long each : bySize) {
      ordered.addInt((int) each);
    }
    return ordered;
  }

  /** Counts the groups that {@link #addJoin} has created. */
  public int listedGroups() {
    return allocator.groupsCreated() - size();
  }

  /** Describes the groups of two or more relations, the smallest first. */
  public List<Summary> summaries() {
    JoinGroups.Figures figures = groups.figures();
    Comparator<Integer> bySize = Comparator.comparingInt(group -> groups.relations(group).size());
    return groups.all().stream()
        .filter(group -> groups.relations(group).size() > 1)
        .sorted(bySize.thenComparingLong(groups::bits))
        .map(group -> {
          long pair = groups.winner(group);
          String winner =
              pair == JoinPair.NONE
                  ? ""
                  : describe(pair) + " by " + methods.algorithmOf(pair).name();
          return new Summary(
              nameOf(group),
              figures.rows(group),
              rules.namesOf(groups.claimed(group)),
              winner,
              figures.cost(group));
        })
        .toList();
  }

  String describe(long pair) {
    return nameOf(JoinPair.left(pair)) + " ⋈ " + nameOf(JoinPair.right(pair));
  }

  /** Names a group by the aliases of its tables, and an input that has none by its position. */
  private String nameOf(int group) {
    StringJoiner names = new StringJoiner(" ", "{", "}");
    groups
        .relations(group)
        .forEach(relation -> {
          List<String> aliases = inputs.get(relation).relations();
          names.add(aliases.isEmpty() ? "#" + (relation + 1) : String.join("+", aliases));
        });
    return names.toString();
  }

  /** Numbers a new stage. For one thread at a time. */
  int nextStage() {
    return stages++;
  }

  @Nullable Lookups lookups() {
    return lookups;
  }

  ConflictDetector conflicts() {
    return conflicts;
  }

  RuleSet rules() {
    return rules;
  }

  /** Returns the group of all the relations, once a stage has added it. */
  int root() {
    return groups.find(topology().relations());
  }

  JoinTopology topology() {
    return estimator.topology();
  }

  JoinMethods methods() {
    return methods;
  }

  PlanNode input(int relation) {
    return inputs.get(relation);
  }
}
