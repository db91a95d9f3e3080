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
 * The empty set has its row even if there is no input, as any aggregate without keys does.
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
    Branch input =
        new Branch(
            Project.adding(grouping.input(), assignments),
            List.copyOf(ColumnSet.readBy(simple.scalars())));
    CommonTable shared = new CommonTable("grouped", input, CommonTable.Sharing.BY_COST);

    List<Column> fields = new ArrayList<>(simple.keyFields());
    simple.calls().forEach(call -> fields.add(call.column()));
    fields.add(simple.setNumber());
    List<Branch> branches = new ArrayList<>();
    for (int set = 0; set < simple.sets().size(); set++) {
      Branch branch = oneSet(simple, set, copies.read(shared, input.fields()), copies);
      List<Column> renamed = copies.of(fields);
      branches.add(new Branch(copies.inline(branch, renamed), renamed));
    }
    return new UnionAll(branches, fields);
  }

  private static Branch oneSet(GroupingSets grouping, int number, Relation input, Copies copies) {
    List<Column> keys = grouping.sets().get(number);
    ColumnSet grouped = ColumnSet.of(keys);
    List<Assignment> outputs = new ArrayList<>();
    for (Column key : grouping.keys()) {
      outputs.add(
          grouped.contains(key)
              ? Assignment.passing(key)
              : new Assignment(copies.of(key), new Literal(null, key.type())));
    }
    grouping.calls().forEach(call -> outputs.add(Assignment.passing(call.column())));
    outputs.add(new Assignment(grouping.setNumber(), new Literal((long) number, DataType.INTEGER)));
    Relation rows = new Project(new Aggregate(input, keys, grouping.calls()), outputs);
    return new Branch(rows, Lists.map(outputs, Assignment::column));
  }
}
