package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An inner join of two or more inputs, in whatever order is cheapest.
 *
 * @param equivalences classes of columns that are all equal and not NULL, each from another input
 * @param conditions the other conditions that a result row meets
 * @param written the joins as the query nested them, inner ones first
 * @param columns those of the inputs' columns that the join passes on
 */
public record JoinGraph(
    List<Relation> inputs,
    List<ColumnSet> equivalences,
    List<Scalar> conditions,
    List<WrittenJoin> written,
    ColumnSet columns)
    implements Relation {

  /**
   * Joins the inputs from {@code start} up to {@code split} with those from there up to {@code
   * end}.
   */
  public record WrittenJoin(int start, int split, int end) {}

  public JoinGraph {
    inputs = List.copyOf(inputs);
    equivalences = List.copyOf(equivalences);
    conditions = List.copyOf(conditions);
    written = List.copyOf(written);
  }

  /** Returns the graph of a single join, which leaves the joins below it as they are. */
  public static JoinGraph of(Join join) {
    List<WrittenJoin> written = List.of(new WrittenJoin(0, 1, 2));
    return new JoinGraph(join.inputs(), List.of(), join.conditions(), written, join.columns());
  }

  /** Returns the position of the input that each column comes from. */
  public Map<Column, Integer> inputOfEachColumn() {
    Map<Column, Integer> inputOf = new HashMap<>();
    for (int input = 0; input < inputs.size(); input++) {
      for (Column column : inputs.get(input).columns()) {
        inputOf.put(column, input);
      }
    }
    return inputOf;
  }

  public JoinGraph withColumns(ColumnSet columns) {
    return new JoinGraph(inputs, equivalences, conditions, written, columns);
  }

  public JoinGraph withConditions(List<Scalar> conditions) {
    return new JoinGraph(inputs, equivalences, conditions, written, columns);
  }

  @Override
  public JoinGraph withInputs(List<Relation> inputs) {
    return new JoinGraph(inputs, equivalences, conditions, written, columns);
  }
}
