package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Narrows a left join under a filter that rejects NULLs from its right side.
 *
 * <pre>Filter(p, LeftJoin(q, l, r))  =>  Join(p AND q, l, r)   if p rejects NULLs from r</pre>
 *
 * Only the padded rows are lost, and p would drop them. {@code r.k IS NULL OR r.k > 0} keeps them.
 */
public final class LeftJoinToInnerJoin extends OuterJoinNarrowing {
  @Override
  public String description() {
    return "Narrows a left join to an inner join under a condition that rejects NULLs";
  }

  @Override
  JoinGraph narrow(JoinGraph graph, List<Scalar> conditions) {
    Deque<Attachment> kept = new ArrayDeque<>();
    List<Scalar> freed = new ArrayList<>();
    // From the last, as the conditions of a join that becomes inner may reject earlier NULLs.
    for (Attachment attachment : graph.attachments().reversed()) {
      Relation input = graph.inputs().get(attachment.input());
      if (attachment.kind() == JoinKind.LEFT
          && (rejectNullsOf(input, conditions) || rejectNullsOf(input, freed))) {
        freed.addAll(attachment.conditions());
      } else {
        kept.push(attachment);
      }
    }
    return kept.size() == graph.attachments().size()
        ? graph
        : graph
            .withAttachments(List.copyOf(kept))
            .withConditions(Lists.concatenate(graph.conditions(), freed));
  }
}
