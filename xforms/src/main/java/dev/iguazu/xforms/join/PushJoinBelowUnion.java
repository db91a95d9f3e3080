package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.memo.Group;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.List;
import java.util.Map;

/**
 * Joins a small table to each branch of a union.
 *
 * <pre>Join(p, UnionAll(a, b), t)  =>  UnionAll(Join(p, a, t), Join(p, b, t))</pre>
 *
 * An inner join treats each row of the union by itself. {@code t LEFT JOIN} the union would pad a
 * row once for each branch that lacks a match. Only a scan is copied, as it gives each branch the
 * same rows, which a LIMIT need not.
 */
public final class PushJoinBelowUnion implements Exploration<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  /** Each branch costs a join search. */
  private static final int MOST_BRANCHES = 16;

  @Override
  public String description() {
    return "Joins a small table to each branch of a UNION ALL";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public Pattern<JoinGraph> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(JoinGraph graph) {
    return graph.inputs().size() == 2 && graph.attachments().isEmpty();
  }

  @Override
  public Relation transform(JoinGraph graph) {
    for (int side = 0; side < 2; side++) {
      if (graph.inputs().get(side) instanceof Group large
          && graph.inputs().get(1 - side) instanceof Group table
          && large.definition() instanceof UnionAll union
          && table.definition() instanceof Scan
          && union.branches().size() <= MOST_BRANCHES
          && union.branches().size() * table.estimate().rows() < large.estimate().rows()) {
        List<Column> fields = List.copyOf(graph.columns());
        return new UnionAll(
            Lists.map(union.branches(), branch -> joined(graph, union, branch, table)), fields);
      }
    }
    return graph;
  }

  private static Branch joined(JoinGraph graph, UnionAll union, Branch branch, Relation table) {
    Map<Column, Column> sources = union.sourcesIn(branch);
    List<Scalar> conditions = Lists.map(graph.allConditions(), each -> each.substitute(sources));
    List<Column> fields =
        graph.columns().stream().map(column -> sources.getOrDefault(column, column)).toList();
    JoinGraph join = JoinGraph.of(new Join(branch.relation(), table, conditions));
    return new Branch(join.withColumns(ColumnSet.of(fields)), fields);
  }
}
