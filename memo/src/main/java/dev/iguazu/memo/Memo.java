package dev.iguazu.memo;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.statistics.Estimate;
import java.util.ArrayList;
import java.util.List;

/** The groups of one search. Lock-free, for any thread. */
public final class Memo {
  /** Estimates an operator from the estimates of its inputs, and from nothing that can change. */
  @FunctionalInterface
  public interface Estimation {
    Estimate of(Relation operator, List<Estimate> inputs);
  }

  private final int ruleCount;
  private final Estimation estimation;
  private final InternTable<Expression, Group> groups = new InternTable<>();
  private final InternTable<Expression, JoinGroups> joinGroups = new InternTable<>();

  public Memo(int ruleCount, Estimation estimation) {
    this.ruleCount = ruleCount;
    this.estimation = estimation;
  }

  /** Returns the group of a tree, whose leaves may be groups, adding whatever is new in it. */
  public Group insert(Relation tree) {
    return tree instanceof Group group
        ? group
        : groups.intern(expressionOf(tree, List.of()), this::newGroup);
  }

  /** Adds a tree to the group that it is equivalent to. Returns whether it was new there. */
  public boolean addAlternative(Group group, Relation tree, List<String> madeBy) {
    return group.add(expressionOf(tree, madeBy));
  }

  /** Returns the groups of the partial joins of an expression that is a join graph. */
  public JoinGroups joinGroupsOf(Expression graph) {
    return joinGroups.intern(
        graph, unused -> new JoinGroups(graph.operator().inputs().size(), ruleCount));
  }

  /** Lists the groups, not including those of partial joins, in no particular order. */
  public List<Group> groups() {
    return groups.values();
  }

  private Expression expressionOf(Relation tree, List<String> madeBy) {
    return new Expression(tree.mapInputs(this::insert), madeBy, ruleCount);
  }

  private Group newGroup(Expression first) {
    List<Estimate> inputs = new ArrayList<>();
    first.inputs().forEach(input -> inputs.add(input.estimate()));
    return new Group(first, estimation.of(first.operator(), inputs), ruleCount);
  }
}
