package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.GroupingSets;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.Lowering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes each grouping set apart, over one shared input.
 *
 * <pre>GroupingSets((a), (), x)  =>  UnionAll(Aggregate(a, x), Aggregate((), x))</pre>
 *
 * The empty set has its row even if there is no input, as any aggregate without keys does. For a
 * ROLLUP or a CUBE, the shared input is grouped by all the keys first.
 */
public final class ExpandGroupingSets implements Lowering {
  @Override
  public String description() {
    return "Computes ROLLUP, CUBE and GROUPING SETS as a union of aggregates over one shared input";
  }

  @Override
  public @Nullable String constructIn(Relation operator) {
    return operator instanceof GroupingSets ? "GroupingSets" : null;
  }

  @Override
  public Relation lower(Relation tree, Copies copies) {
    return Trees.mapOperators(
        tree, operator -> operator instanceof GroupingSets sets ? expand(sets, copies) : operator);
  }

  private static Relation expand(GroupingSets grouping, Copies copies) {
    // Arguments are computed once, in the shared input.
    Map<Scalar, Column> computed = new LinkedHashMap<>();
    ColumnSet own = grouping.input().columns();
    GroupingSets simple =
        (GroupingSets)
            grouping.mapScalars(argument ->
                argument instanceof Literal || own.contains(argument)
                    ? argument
                    : computed.computeIfAbsent(
                        argument, a -> copies.newColumn("argument", a.type())));
    List<Assignment> assignments = new ArrayList<>();
    computed.forEach((argument, column) -> assignments.add(new Assignment(column, argument)));
    Relation rows = Project.adding(grouping.input(), assignments);
    boolean rollsUp = rollsUp(simple);
    if (rollsUp) {
      rows =
          new Aggregate(
              rows,
              simple.keys(),
              new TwoStages(simple.keys(), simple.calls(), call -> false).partialCalls());
    }
    Branch input =
        new Branch(
            rows, List.copyOf(rollsUp ? rows.columns() : ColumnSet.readBy(simple.scalars())));
    CommonTable shared = new CommonTable("grouped", input, CommonTable.Sharing.BY_COST);

    List<Column> fields = new ArrayList<>(simple.keyFields());
    simple.calls().forEach(call -> fields.add(call.column()));
    fields.add(simple.setNumber());
    List<Branch> branches = new ArrayList<>();
    for (int set = 0; set < simple.sets().size(); set++) {
      Relation read = copies.read(shared, input.fields());
      List<Column> keys = simple.sets().get(set);
      Relation groups =
          rollsUp
              ? new TwoStages(keys, simple.calls(), call -> false).finish(read)
              : new Aggregate(read, keys, simple.calls());
      Branch branch = oneSet(simple, set, groups, copies);
      List<Column> renamed = copies.of(fields);
      branches.add(new Branch(copies.inline(branch, renamed), renamed));
    }
    return new UnionAll(branches, fields);
  }

  /**
   * Whether three sets or more can be computed from the groups of the finest, which one of them
   * needs anyway.
   */
  private static boolean rollsUp(GroupingSets grouping) {
    return grouping.sets().size() > 2
        && !grouping.keys().isEmpty()
        && Lists.any(grouping.sets(), set -> set.containsAll(grouping.keys()))
        && Lists.all(grouping.calls(), TwoStages::splits);
  }

  private static Branch oneSet(GroupingSets grouping, int number, Relation groups, Copies copies) {
    ColumnSet grouped = ColumnSet.of(grouping.sets().get(number));
    List<Assignment> outputs = new ArrayList<>();
    for (Column key : grouping.keys()) {
      outputs.add(
          grouped.contains(key)
              ? Assignment.passing(key)
              : new Assignment(copies.of(key), new Literal(null, key.type())));
    }
    grouping.calls().forEach(call -> outputs.add(Assignment.passing(call.column())));
    outputs.add(new Assignment(grouping.setNumber(), new Literal((long) number, DataType.INTEGER)));
    Relation rows = new Project(groups, outputs);
    return new Branch(rows, Lists.map(outputs, Assignment::column));
  }
}
