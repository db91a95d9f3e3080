package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.Attachment;
import dev.iguazu.algebra.logical.JoinGraph.WrittenJoin;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Gathers joins into one graph, whose order is then free.
 *
 * <pre>LeftJoin(q, Join(p, a, b), c)  =>  JoinGraph(p, a, b, c attached by LEFT on q)</pre>
 *
 * The right side of an outer join stays one input: {@code a LEFT JOIN (b JOIN c)} pads a row that
 * {@code (a LEFT JOIN b) JOIN c} would lose. The exception is a chain of strict left joins.
 */
public final class CollapseJoins implements Rewrite<Relation> {
  @Override
  public String description() {
    return "Gathers a tree of joins into one join graph";
  }

  @Override
  public Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public Relation transform(Relation operator) {
    return switch (operator) {
      case Join join -> graphOf(join);
      case JoinGraph graph when !graph.isFullJoin() -> absorbInputs(graph);
      default -> operator;
    };
  }

  private static JoinGraph graphOf(Join root) {
    if (root.type().kind() == JoinKind.FULL) {
      return JoinGraph.of(root);
    }
    List<Relation> inputs = new ArrayList<>();
    List<Attachment> attachments = new ArrayList<>();
    List<Scalar> conditions = new ArrayList<>();
    List<WrittenJoin> written = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    // The first input of each subtree that has been read and not yet joined.
    Deque<Integer> starts = new ArrayDeque<>();
    for (Node node : bottomUp(root)) {
      if (node.isInput) {
        starts.push(inputs.size());
        inputs.add(node.relation);
        continue;
      }
      if (node.relation instanceof Filter filter) {
        conditions.addAll(filter.conditions());
        continue;
      }
      Join join = (Join) node.relation;
      int split = starts.pop();
      written.add(new WrittenJoin(starts.element(), split, inputs.size()));
      if (join.isInner()) {
        conditions.addAll(join.conditions());
      } else {
        attachments.add(new Attachment(split, join.type(), join.conditions()));
      }
    }
    JoinGraph graph =
        new JoinGraph(inputs, attachments, List.of(), conditions, written, ColumnSet.EMPTY);
    for (int input = 0; input < inputs.size(); input++) {
      Attachment attachment = graph.attachmentOf(input);
      JoinType type = attachment == null ? JoinType.INNER : attachment.type();
      columns.addAll(type.columns(ColumnSet.EMPTY, inputs.get(input).columns()));
    }
    return graph.withColumns(ColumnSet.of(columns));
  }

  private record Node(Relation relation, boolean isInput) {
    static Node of(Relation input) {
      // A filter is no barrier, nor is a projection that only drops columns.
      Relation relation = belowPassing(input);
      Relation below = relation instanceof Filter filter ? filter.input() : relation;
      if (below instanceof Join join && join.type().kind() != JoinKind.FULL) {
        return new Node(relation, false);
      }
      return new Node(relation instanceof Join ? relation : input, true);
    }

    private static Relation belowPassing(Relation input) {
      Relation below = input;
      while (below instanceof Project project && project.onlyPassesOn()) {
        below = project.input();
      }
      return below;
    }
  }

  /** Lists joins, filters and inputs in postfix order, without recursion: trees can be deep. */
  private static Deque<Node> bottomUp(Join root) {
    Deque<Node> postfix = new ArrayDeque<>();
    Deque<Node> unvisited = new ArrayDeque<>(List.of(Node.of(root)));
    while (!unvisited.isEmpty()) {
      Node node = unvisited.pop();
      postfix.push(node);
      if (!node.isInput && node.relation instanceof Join join) {
        unvisited.push(Node.of(join.left()));
        unvisited.push(join.isInner() ? Node.of(join.right()) : new Node(join.right(), true));
      } else if (!node.isInput && node.relation instanceof Filter filter) {
        unvisited.push(Node.of(filter.input()));
      }
    }
    return postfix;
  }

  private static JoinGraph absorbInputs(JoinGraph graph) {
    JoinGraph result = graph;
    // From the last, so that the positions of those still to come stay as they are.
    for (int input = graph.inputs().size() - 1; input >= 0; input--) {
      if (graph.inputs().get(input) instanceof JoinGraph inner && !inner.isFullJoin()) {
        Attachment attachment = graph.attachmentOf(input);
        if (attachment == null || associates(attachment, inner)) {
          result = splice(result, input, inner);
        }
      }
    }
    return result;
  }

  /** Whether {@code a LEFT (b LEFT c ...)} equals {@code (a LEFT b) LEFT c ...}. */
  private static boolean associates(Attachment outer, JoinGraph inner) {
    if (outer.kind() != JoinKind.LEFT
        || !inner.conditions().isEmpty()
        || inner.attachments().size() != inner.inputs().size() - 1) {
      return false;
    }
    ColumnSet read = ColumnSet.readBy(outer.conditions()).intersection(inner.columns());
    return inner.inputs().getFirst().columns().containsAll(read)
        && new JoinTopology(inner).attached().stream().allMatch(AttachedRelation::isStrict);
  }

  /** Replaces an input by the inputs of the graph that it is. */
  private static JoinGraph splice(JoinGraph outer, int at, JoinGraph inner) {
    int added = inner.inputs().size() - 1;
    IntUnaryOperator shifted = position -> position <= at ? position : position + added;
    List<Relation> inputs = new ArrayList<>(outer.inputs());
    inputs.remove(at);
    inputs.addAll(at, inner.inputs());

    List<Attachment> attachments = new ArrayList<>();
    List<WrittenJoin> written = new ArrayList<>();
    renumber(inner, position -> position + at, attachments, written);
    renumber(outer, shifted, attachments, written);
    attachments.sort(Comparator.comparingInt(Attachment::input));

    // Classes of the two graphs may overlap, so they are formed anew.
    List<Scalar> conditions = Lists.concatenate(inner.allConditions(), outer.allConditions());
    return new JoinGraph(inputs, attachments, List.of(), conditions, written, outer.columns());
  }

  private static void renumber(
      JoinGraph graph,
      IntUnaryOperator move,
      List<Attachment> attachments,
      List<WrittenJoin> written) {
    graph.attachments().forEach(each -> attachments.add(each.renumbered(move)));
    graph.written().forEach(join -> written.add(join.renumbered(move)));
  }
}
