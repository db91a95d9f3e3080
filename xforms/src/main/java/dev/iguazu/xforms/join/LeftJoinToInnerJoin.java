package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    if (!Lists.any(graph.attachments(), each -> each.kind() == JoinKind.LEFT)) {
      return graph;
    }
    Map<Column, List<Scalar>> readers = new HashMap<>();
    addByColumn(conditions, readers);
    Deque<Attachment> kept = new ArrayDeque<>();
    List<Scalar> freed = new ArrayList<>();
    // From the last, as the conditions of a join that becomes inner may reject earlier NULLs.
    for (Attachment attachment : graph.attachments().reversed()) {
      Relation input = graph.inputs().get(attachment.input());
      if (attachment.kind() == JoinKind.LEFT && rejectNullsOf(input, reading(input, readers))) {
        freed.addAll(attachment.conditions());
        addByColumn(attachment.conditions(), readers);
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

  private static void addByColumn(List<Scalar> conditions, Map<Column, List<Scalar>> readers) {
    for (Scalar condition : conditions) {
      for (Column column : condition.columns()) {
        readers.computeIfAbsent(column, unused -> new ArrayList<>()).add(condition);
      }
    }
  }

  private static List<Scalar> reading(Relation input, Map<Column, List<Scalar>> readers) {
    List<Scalar> found = new ArrayList<>();
    input.columns().forEach(column -> found.addAll(readers.getOrDefault(column, List.of())));
    return found;
  }
}
