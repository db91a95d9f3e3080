package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.NullRejection;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;

/**
 * A rewrite of outer joins whose padded rows would be dropped anyway, in a graph or by its reader.
 */
abstract class OuterJoinNarrowing implements Rewrite<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  /** Narrows a graph of whose rows only those matter that meet some conditions. */
  abstract JoinGraph narrow(JoinGraph graph, List<Scalar> conditions);

  @Override
  public final Pattern<JoinGraph> pattern() {
    return PATTERN;
  }

  @Override
  public final boolean promise(JoinGraph graph) {
    return hasAttachments(graph) || Lists.any(graph.inputs(), OuterJoinNarrowing::hasAttachments);
  }

  @Override
  public final Relation transform(JoinGraph graph) {
    List<Scalar> required = new ArrayList<>(graph.allConditions());
    for (Attachment attachment : graph.attachments()) {
      if (attachment.kind() == JoinKind.SEMI) {
        required.addAll(attachment.conditions());
      }
    }
    JoinGraph narrowed = narrow(graph, required);
    if (!Lists.same(narrowed, graph) || graph.isFullJoin()) {
      return narrowed;
    }
    for (int input = 0; input < graph.inputs().size(); input++) {
      if (graph.inputs().get(input) instanceof JoinGraph inner && hasAttachments(inner)) {
        Attachment attachment = graph.attachmentOf(input);
        JoinGraph replacement =
            narrow(inner, attachment == null ? required : attachment.conditions());
        if (!Lists.same(replacement, inner)) {
          return graph.mapInputs(each -> Lists.same(each, inner) ? replacement : each);
        }
      }
    }
    return graph;
  }

  static boolean rejectNullsOf(Relation input, List<Scalar> conditions) {
    return !conditions.isEmpty() && NullRejection.rejects(conditions, input.columns()::contains);
  }

  private static boolean hasAttachments(Relation relation) {
    return relation instanceof JoinGraph graph && !graph.attachments().isEmpty();
  }
}
