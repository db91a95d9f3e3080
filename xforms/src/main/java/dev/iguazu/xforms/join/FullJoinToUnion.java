package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.derive.Repeatability;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes a full join in two parts, neither of which has to remember the matches of both sides.
 *
 * <pre>FullJoin(p, l, r)  =>  UnionAll(LeftJoin(p, l, r), Pad(AntiJoin(p, r, l)))</pre>
 *
 * A left join lacks only the rows of r without a match. The graph's own conditions see padded rows,
 * so they go above: {@code WHERE l.k IS NULL} must not change which rows match. Each input is
 * computed twice, so inputs that might then differ are left to a hash join wherever there is a key,
 * and else have been {@linkplain BufferFullJoinInputs buffered}.
 */
public final class FullJoinToUnion implements Exploration<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Computes a full join as the union of a left join and an anti join";
  }

  @Override
  public Pattern<JoinGraph> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(JoinGraph graph) {
    return graph.isFullJoin() && (!hasKey(graph) || Repeatability.holds(graph));
  }

  static boolean hasKey(JoinGraph graph) {
    return new JoinTopology(graph).attached().stream().anyMatch(side -> !side.keys().isEmpty());
  }

  @Override
  public Relation transform(JoinGraph graph) {
    Relation left = graph.inputs().getFirst();
    Relation right = graph.inputs().getLast();
    List<Scalar> on = graph.attachments().getFirst().conditions();
    ColumnSet columns = graph.columns().union(ColumnSet.readBy(graph.conditions()));
    List<Column> fields = List.copyOf(columns);

    Relation withLeftRow =
        JoinGraph.of(new Join(JoinType.of(JoinKind.LEFT), left, right, on)).withColumns(columns);
    Relation unmatched =
        JoinGraph.of(new Join(JoinType.of(JoinKind.ANTI), /* left= */ right, /* right= */ left, on))
            .withColumns(columns.intersection(right.columns()));
    UnionAll union =
        new UnionAll(List.of(new Branch(withLeftRow, fields), padded(unmatched, fields)), fields);
    return Filter.over(union, graph.conditions());
  }

  /** Lines a relation up with the fields, with NULL for those that it lacks. */
  private static Branch padded(Relation rows, List<Column> fields) {
    List<Assignment> values = new ArrayList<>();
    for (Column field : fields) {
      values.add(
          rows.columns().contains(field)
              ? Assignment.passing(field)
              : new Assignment(
                  field.derive("padding", field.type()), new Literal(null, field.type())));
    }
    return new Branch(new Project(rows, values), Lists.map(values, Assignment::column));
  }
}
