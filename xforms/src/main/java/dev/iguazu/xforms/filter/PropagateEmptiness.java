package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.UnionAll;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Replaces what can give no row by an empty list.
 *
 * <pre>
 * Filter(FALSE, x)  =>  Empty        Join(x, Empty)  =>  Empty        UnionAll(x, Empty)  =>  x
 * </pre>
 *
 * Some operators give rows all the same: {@code SELECT COUNT(*) FROM t WHERE FALSE}, and outer and
 * anti joins with an empty right side. Those joins give way to their left side, with NULLs for the
 * right's columns and FALSE for a mark.
 */
public final class PropagateEmptiness implements Rewrite<Relation> {
  @Override
  public String description() {
    return "Replaces what can give no row by an empty list, and drops empty sides of unions and joins";
  }

  @Override
  public boolean waitsForInputs() {
    return true;
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public Relation transform(Relation operator) {
    if (givesNoRow(operator)) {
      return new ConstantRows(List.copyOf(operator.columns()), List.of());
    }
    return switch (operator) {
      case UnionAll union -> withoutEmptyBranches(union);
      case JoinGraph graph -> withoutEmptySide(graph);
      default -> operator;
    };
  }

  private static boolean givesNoRow(Relation operator) {
    return switch (operator) {
      case Scan scan -> neverHold(scan.conditions());
      case Filter filter -> neverHold(filter.conditions()) || filter.input().isEmpty();
      case Limit limit -> limit.count() == 0 || limit.input().isEmpty();
      case Project project -> project.input().isEmpty();
      case Window window -> window.input().isEmpty();
      case Series series -> series.input().isEmpty();
      case Aggregate groups -> !groups.keys().isEmpty() && groups.input().isEmpty();
      case UnionAll union -> Lists.all(union.inputs(), Relation::isEmpty);
      case JoinGraph graph -> neverHold(graph.conditions()) || lacksNeededInput(graph);
      default -> false;
    };
  }

  private static boolean lacksNeededInput(JoinGraph graph) {
    if (graph.isFullJoin()) {
      return Lists.all(graph.inputs(), Relation::isEmpty);
    }
    for (int input = 0; input < graph.inputs().size(); input++) {
      if (graph.inputs().get(input).isEmpty()) {
        JoinGraph.Attachment attachment = graph.attachmentOf(input);
        if (attachment == null || attachment.kind() == JoinKind.SEMI) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean neverHold(List<Scalar> conditions) {
    for (Scalar condition : conditions) {
      if (condition instanceof Literal && !Literal.TRUE.equals(condition)) {
        return true;
      }
    }
    return false;
  }

  /** Only an input that the join can do without is still empty here. */
  private static Relation withoutEmptySide(JoinGraph graph) {
    if (!Lists.any(graph.inputs(), Relation::isEmpty)) {
      return graph;
    }
    BitSet empty = new BitSet();
    Map<Column, Scalar> padding = new HashMap<>();
    for (int i = 0; i < graph.inputs().size(); i++) {
      Relation input = graph.inputs().get(i);
      if (input.isEmpty()) {
        empty.set(i);
        input.columns().forEach(each -> padding.put(each, new Literal(null, each.type())));
        JoinGraph.Attachment attachment = graph.attachmentOf(i);
        if (attachment != null && attachment.type().mark() != null) {
          padding.put(attachment.type().mark(), Literal.FALSE);
        }
      }
    }
    JoinGraph padded = (JoinGraph) graph.mapScalars(scalar -> scalar.substitute(padding));
    Relation rest = padded.withColumns(graph.columns().minus(padding.keySet())).without(empty);
    return new Project(
        rest,
        graph.columns().stream()
            .map(each -> new Assignment(each, each.substitute(padding)))
            .toList());
  }

  private static Relation withoutEmptyBranches(UnionAll union) {
    List<Branch> kept = union.branches().stream().filter(b -> !b.relation().isEmpty()).toList();
    if (kept.size() > 1) {
      return kept.size() == union.branches().size() ? union : new UnionAll(kept, union.fields());
    }
    Branch only = kept.getFirst();
    return new Project(
        only.relation(),
        IntStream.range(0, only.fields().size())
            .mapToObj(i -> new Assignment(union.fields().get(i), only.fields().get(i)))
            .toList());
  }
}
