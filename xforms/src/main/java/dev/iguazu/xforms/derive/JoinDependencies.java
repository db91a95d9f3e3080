package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows dependencies through a join: across its equalities, and within each input. Two of its
 * rows are the same if they come from the same row of every input.
 */
final class JoinDependencies {
  private final JoinGraph graph;
  private final Subtree tree;
  private final ColumnSet notNull;

  /** For each input, the last answer. It is asked again only when more of it is known. */
  private final Dependencies.@Nullable Agreement[] answers;

  private ColumnSet known;

  JoinDependencies(JoinGraph graph, Subtree tree, ColumnSet given, ColumnSet notNull) {
    this.graph = graph;
    this.tree = tree;
    this.notNull =
        notNull
            .union(graph.equivalences().stream().flatMap(ColumnSet::stream).toList())
            .union(NotNullColumns.requiredBy(graph.conditions()));
    this.answers = new Dependencies.Agreement[graph.inputs().size()];
    this.known = given;
  }

  Dependencies.Agreement follow(int rounds) {
    int before = -1;
    for (int round = 0; round < rounds && known.size() > before; round++) {
      before = known.size();
      followEqualities();
      for (int input = 0; input < answers.length; input++) {
        followInput(input);
      }
    }
    return new Dependencies.Agreement(
        known, IntStream.range(0, answers.length).allMatch(this::addsNoRows));
  }

  private void followEqualities() {
    for (ColumnSet equal : graph.equivalences()) {
      if (!equal.intersection(known).isEmpty()) {
        known = known.union(equal);
      }
    }
    for (Scalar condition : graph.conditions()) {
      if (condition instanceof Comparison equality && equality.isKey()) {
        for (Comparison each : List.of(equality, equality.mirrored())) {
          if (each.left() instanceof Column column && isDetermined(each.right())) {
            known = known.union(List.of(column));
          }
        }
      }
    }
  }

  private boolean isDetermined(Scalar scalar) {
    return scalar instanceof Column ? known.contains(scalar) : areIdentical(scalar.columns());
  }

  /** Whether no expression can tell the rows apart by these, as it can 0 from -0. */
  private boolean areIdentical(ColumnSet columns) {
    return known.containsAll(columns)
        && Lists.all(columns, column -> column.type().equalMeansIdentical());
  }

  private void followInput(int position) {
    JoinGraph.Attachment attachment = graph.attachmentOf(position);
    if (attachment != null && !attachment.kind().keepsRight()) {
      return;
    }
    Subtree input = tree.input(position);
    ColumnSet columns = input.operator().columns();
    ColumnSet own = columns.intersection(known);
    if (attachment != null
        && own.size() < columns.size()
        && areIdentical(ColumnSet.readBy(attachment.conditions()).minus(columns))
        && hasOnePartner(attachment)) {
      known = known.union(columns);
      return;
    }
    Dependencies.Agreement last = answers[position];
    if (last != null && last.columns().containsAll(own)) {
      return;
    }
    // Padded rows agree with each other, and a column without NULLs tells them from the rest.
    boolean mayBePadded = graph.isFullJoin() || attachment != null;
    if (!mayBePadded || !own.intersection(notNull.union(NotNullColumns.of(input))).isEmpty()) {
      Dependencies.Agreement answer = Dependencies.agreement(input, own, notNull);
      answers[position] = answer;
      known = known.union(answer.columns().intersection(columns));
    }
  }

  /** Whether the two rows come from the same row of an input, if they do of all before it. */
  private boolean addsNoRows(int position) {
    Dependencies.Agreement answer = answers[position];
    JoinGraph.Attachment attachment = graph.attachmentOf(position);
    return (answer != null && answer.isSameRow())
        || (attachment != null && (!attachment.kind().keepsRight() || hasOnePartner(attachment)));
  }

  private boolean hasOnePartner(JoinGraph.Attachment attachment) {
    return attachment.kind() == JoinKind.LEFT
        && UniqueKeys.matchesAtMostOne(tree.input(attachment.input()), attachment.conditions());
  }
}
