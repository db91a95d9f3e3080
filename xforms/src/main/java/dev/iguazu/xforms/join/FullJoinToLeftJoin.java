package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * Narrows a full join under a filter that rejects NULLs from one side.
 *
 * <pre>Filter(p, FullJoin(l, r))  =>  Filter(p, LeftJoin(l, r))   if p rejects NULLs from l</pre>
 *
 * Only the rows that pad l are lost, and p would drop them. {@code COALESCE(l.k, r.k) > 0} rejects
 * neither side.
 */
public final class FullJoinToLeftJoin extends OuterJoinNarrowing {
  @Override
  public String description() {
    return "Narrows a full join to a left or right join under a condition that rejects NULLs";
  }

  @Override
  JoinGraph narrow(JoinGraph graph, List<Scalar> conditions) {
    if (graph.isFullJoin()) {
      for (List<Relation> sides : List.of(graph.inputs(), graph.inputs().reversed())) {
        if (rejectNullsOf(sides.getFirst(), conditions)) {
          List<Scalar> matching = graph.attachments().getFirst().conditions();
          return graph
              .withInputs(sides)
              .withAttachments(
                  List.of(new JoinGraph.Attachment(1, JoinType.of(JoinKind.LEFT), matching)));
        }
      }
    }
    return graph;
  }
}
