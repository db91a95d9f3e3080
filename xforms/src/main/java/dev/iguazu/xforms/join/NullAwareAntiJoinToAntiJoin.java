package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.derive.NotNullColumns;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Treats NOT IN as NOT EXISTS where no NULL can tell them apart.
 *
 * <pre>NullAwareAntiJoin(p, test, l, r)  =>  AntiJoin(p AND test, l, r)   if test is never NULL
 * </pre>
 *
 * Both sides matter: {@code 1 NOT IN (SELECT NULL)} and {@code NULL NOT IN (SELECT 1)} keep no row,
 * though neither has a match.
 */
public final class NullAwareAntiJoinToAntiJoin implements Rewrite<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Turns NOT IN into a plain anti join where neither side can be NULL";
  }

  @Override
  public boolean waitsForInputs() {
    return true;
  }

  @Override
  public Pattern<JoinGraph> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(JoinGraph graph) {
    return Lists.any(graph.attachments(), each -> each.kind() == JoinKind.NULL_AWARE_ANTI);
  }

  @Override
  public Relation transform(JoinGraph graph) {
    // A row with a NULL in one of these is dropped, whatever the anti join makes of it.
    ColumnSet ofResult = NotNullColumns.of(graph);
    return Lists.ifChanged(
        graph,
        graph.attachments(),
        all -> Lists.mapKeepingIdentity(all, each -> simplified(each, graph, ofResult)),
        graph::withAttachments);
  }

  private static Attachment simplified(Attachment attachment, JoinGraph graph, ColumnSet ofResult) {
    if (attachment.kind() != JoinKind.NULL_AWARE_ANTI) {
      return attachment;
    }
    ColumnSet notNull =
        ofResult
            .union(NotNullColumns.of(graph.inputs().get(attachment.input())))
            .union(NotNullColumns.requiredBy(attachment.conditions()));
    Scalar test = attachment.type().test();
    return NotNullColumns.hasValue(test, notNull)
        ? new Attachment(
            attachment.input(),
            JoinType.of(JoinKind.ANTI),
            Lists.concatenate(attachment.conditions(), And.conjuncts(test)))
        : attachment;
  }
}
