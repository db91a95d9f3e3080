package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join of two or more inputs, in whatever order is cheapest. Its rows are those that result from
 * crossing the inputs that are not attached, then joining each attachment in turn as the right
 * side, and then applying the equivalences and conditions.
 *
 * @param attachments in order of input. The first input is never attached, and a graph with a full
 *     join has only two inputs
 * @param equivalences classes of columns that are all equal and not NULL, each from another input,
 *     none of them attached
 * @param conditions the other conditions that a result row meets
 * @param written the joins as the query nested them, inner ones first
 * @param columns those of the inputs' columns and the marks that the join passes on
 */
public record JoinGraph(
    List<Relation> inputs,
    List<Attachment> attachments,
    List<ColumnSet> equivalences,
    List<Scalar> conditions,
    List<WrittenJoin> written,
    ColumnSet columns)
    implements Relation {

  /** An input that joins earlier ones by other than an inner join, under conditions of its own. */
  public record Attachment(int input, JoinType type, List<Scalar> conditions) {
    public Attachment {
      conditions = List.copyOf(conditions);
    }

    public JoinKind kind() {
      return type.kind();
    }

    public Attachment withConditions(List<Scalar> conditions) {
      return new Attachment(input, type, conditions);
    }

    public Attachment renumbered(IntUnaryOperator move) {
      return new Attachment(move.applyAsInt(input), type, conditions);
    }

    public List<Scalar> scalars() {
      return type.scalarsWith(conditions);
    }
  }

  /**
   * Joins the inputs from {@code start} up to {@code split} with those from there up to {@code
   * end}.
   */
  public record WrittenJoin(int start, int split, int end) {
    public WrittenJoin renumbered(IntUnaryOperator move) {
      return new WrittenJoin(move.applyAsInt(start), move.applyAsInt(split), move.applyAsInt(end));
    }
  }

  public JoinGraph {
    inputs = List.copyOf(inputs);
    attachments = List.copyOf(attachments);
    equivalences = List.copyOf(equivalences);
    conditions = List.copyOf(conditions);
    written = List.copyOf(written);
  }

  /** Returns the graph of a single join, which leaves the joins below it as they are. */
  public static JoinGraph of(Join join) {
    return new JoinGraph(
        join.inputs(),
        join.isInner() ? List.of() : List.of(new Attachment(1, join.type(), join.conditions())),
        List.of(),
        join.isInner() ? join.conditions() : List.of(),
        List.of(new WrittenJoin(0, 1, 2)),
        join.columns());
  }

  public boolean isFullJoin() {
    return !attachments.isEmpty() && attachments.getFirst().kind() == JoinKind.FULL;
  }

  /** Returns how an input is attached, or null if it takes part in the inner join. */
  public @Nullable Attachment attachmentOf(int input) {
    int low = 0;
    int high = attachments.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      Attachment attachment = attachments.get(middle);
      if (attachment.input == input) {
        return attachment;
      } else if (attachment.input < input) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return null;
  }

  /**
   * Returns the position of the input that each column comes from. A mark counts as its
   * attachment's.
   */
  public Map<Column, Integer> inputOfEachColumn() {
    Map<Column, Integer> inputOf = HashMap.newHashMap(4 * inputs.size());
    for (int input = 0; input < inputs.size(); input++) {
      for (Column column : inputs.get(input).columns()) {
        inputOf.put(column, input);
      }
    }
    for (Attachment attachment : attachments) {
      if (attachment.type.mark() != null) {
        inputOf.put(attachment.type.mark(), attachment.input);
      }
    }
    return inputOf;
  }

  public JoinGraph withAttachments(List<Attachment> attachments) {
    return new JoinGraph(inputs, attachments, equivalences, conditions, written, columns);
  }

  public JoinGraph withEquivalences(List<ColumnSet> equivalences) {
    return new JoinGraph(inputs, attachments, equivalences, conditions, written, columns);
  }

  public JoinGraph withColumns(ColumnSet columns) {
    return new JoinGraph(inputs, attachments, equivalences, conditions, written, columns);
  }

  public JoinGraph withConditions(List<Scalar> conditions) {
    return new JoinGraph(inputs, attachments, equivalences, conditions, written, columns);
  }

  @Override
  public JoinGraph withInputs(List<Relation> inputs) {
    return new JoinGraph(inputs, attachments, equivalences, conditions, written, columns);
  }

  /**
   * Returns the join without inputs that nothing reads: attached ones, or a side of a full join.
   */
  public Relation without(BitSet removed) {
    List<Relation> rest = new ArrayList<>();
    int[] keptBefore = new int[inputs.size() + 1];
    for (int input = 0; input < inputs.size(); input++) {
      if (!removed.get(input)) {
        rest.add(inputs.get(input));
      }
      keptBefore[input + 1] = rest.size();
    }
    if (rest.size() == 1) {
      return Filter.over(rest.getFirst(), conditions);
    }
    IntUnaryOperator move = position -> keptBefore[position];
    List<Attachment> others =
        attachments.stream()
            .filter(each -> !removed.get(each.input))
            .map(each -> each.renumbered(move))
            .toList();
    // A written join that had such an input as one side is left with nothing there.
    List<WrittenJoin> joins =
        written.stream()
            .map(join -> join.renumbered(move))
            .filter(join -> join.start < join.split && join.split < join.end)
            .toList();
    return new JoinGraph(rest, others, equivalences, conditions, joins, columns);
  }

  /** Returns the conditions, with the equivalences spelled out as equalities. */
  public List<Scalar> allConditions() {
    List<Scalar> all = new ArrayList<>(conditions);
    for (ColumnSet equivalence : equivalences) {
      Column first = equivalence.iterator().next();
      equivalence.stream().skip(1).forEach(other -> all.add(Comparison.equal(first, other)));
    }
    return all;
  }
}
