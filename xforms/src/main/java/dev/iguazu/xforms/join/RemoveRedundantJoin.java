package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.xforms.derive.UniqueKeys;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Removes a join that gives each row once, and adds only columns that nothing reads.
 *
 * <pre>
 * LeftJoin(l.x = r.key, l, r)  =>  l
 * MarkJoin(p, l, r)            =>  l
 * </pre>
 *
 * An inner join stays even along a foreign key, which the data need not obey. So does {@code l LEFT
 * JOIN r ON l.x IS NOT DISTINCT FROM r.u} for a UNIQUE u, as many rows may have a NULL there.
 */
public final class RemoveRedundantJoin implements Rewrite<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Removes a left join on a unique key, or a mark join, whose columns nothing reads";
  }

  @Override
  public boolean changesJoins() {
    return true;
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
  public Relation transform(JoinGraph graph) {
    if (graph.attachments().isEmpty()) {
      return graph;
    }
    Set<Column> read = new HashSet<>(graph.columns());
    read.addAll(ColumnSet.readBy(graph.conditions()));
    BitSet redundant = new BitSet();
    // From the last, as only later attachments can read an earlier one.
    for (Attachment attachment : graph.attachments().reversed()) {
      if (isRedundant(attachment, graph.inputs().get(attachment.input()), read)) {
        redundant.set(attachment.input());
      } else {
        read.addAll(ColumnSet.readBy(attachment.scalars()));
      }
    }
    return redundant.isEmpty() ? graph : graph.without(redundant);
  }

  private static boolean isRedundant(Attachment attachment, Relation input, Set<Column> read) {
    return switch (attachment.kind()) {
      case MARK -> !read.contains(attachment.type().mark());
      case LEFT ->
          input.columns().intersection(read).isEmpty()
              && UniqueKeys.matchesAtMostOne(input, attachment.conditions());
      default -> false;
    };
  }
}
