package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinGraph.WrittenJoin;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Pattern;
import dev.iguazu.xforms.Rewrite;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Gathers a tree of inner joins into one graph, whose order is then free.
 *
 * <pre>Join(q, Join(p, a, b), c)  =>  JoinGraph(p AND q, a, b, c)</pre>
 */
public final class CollapseJoins implements Rewrite<Join> {
  private static final Pattern<Join> PATTERN = Pattern.of(Join.class);

  @Override
  public String description() {
    return "Gathers a tree of inner joins into one join graph";
  }

  @Override
  public Pattern<Join> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Join root) {
    List<Relation> inputs = new ArrayList<>();
    List<Scalar> conditions = new ArrayList<>();
    List<WrittenJoin> written = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    // The first input of each subtree that has been read and not yet joined.
    Deque<Integer> starts = new ArrayDeque<>();
    for (Relation node : bottomUp(root)) {
      if (node instanceof Join join) {
        int split = starts.pop();
        written.add(new WrittenJoin(starts.element(), split, inputs.size()));
        conditions.addAll(join.conditions());
      } else {
        starts.push(inputs.size());
        inputs.add(node);
        columns.addAll(node.columns());
      }
    }
    return new JoinGraph(inputs, List.of(), List.of(), conditions, written, ColumnSet.of(columns));
  }

  /** Lists the joins and their inputs in postfix order, without recursion: trees can be deep. */
  private static Deque<Relation> bottomUp(Join root) {
    Deque<Relation> postfix = new ArrayDeque<>();
    Deque<Relation> unvisited = new ArrayDeque<>(List.of(root));
    while (!unvisited.isEmpty()) {
      Relation node = unvisited.pop();
      postfix.push(node);
      if (node instanceof Join join) {
        unvisited.push(join.left());
        unvisited.push(join.right());
      }
    }
    return postfix;
  }
}
