package dev.iguazu.xforms.order;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins only the preserved rows that a limit can reach.
 *
 * <pre>Limit(n from k, LeftJoin(l, r))  =>  Limit(n from k, LeftJoin(Limit(k + n, l), r))</pre>
 *
 * The order must read only l. Each row of l gives at least one row, so its first k + n are enough.
 * It may give several, so the offset stays above. An inner join or a WHERE may drop them all, and a
 * full join would pad the partners of the rows that were cut.
 */
public final class PushLimitIntoLeftJoin extends LimitPushdown {
  @Override
  public String description() {
    return "Limits the preserved side of left joins under a limit";
  }

  @Override
  Relation cutInputs(Relation operator, Ordering ordering, long rows) {
    if (!(operator instanceof JoinGraph graph) || !preservesFirstInput(graph)) {
      return operator;
    }
    Relation preserved = graph.inputs().getFirst();
    if (!preserved.columns().containsAll(ordering.columns())) {
      return graph;
    }
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    inputs.set(0, cut(preserved, ordering, rows));
    return Lists.same(inputs.getFirst(), preserved) ? graph : graph.withInputs(inputs);
  }

  private static boolean preservesFirstInput(JoinGraph graph) {
    return graph.conditions().isEmpty()
        && graph.attachments().size() == graph.inputs().size() - 1
        && Lists.all(graph.attachments(), each -> each.kind() == JoinKind.LEFT);
  }
}
