package dev.iguazu.xforms.filter;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.join.FormEquivalenceClasses;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Copies comparisons with constants across the equalities of a left, semi, anti or mark join.
 *
 * <pre>
 * LeftJoin(l.k = r.k, Scan(l, k &lt; 5), r)  =>  LeftJoin(l.k = r.k, Scan(l, k &lt; 5), Scan(r, k &lt; 5))
 * </pre>
 *
 * The rows of r that are dropped match nothing, and such rows play no part in these joins. A full
 * join returns them. Nothing is copied from r to l, whose rows count without a match, nor across
 * the test of {@code NOT IN}, to which a NULL in r matters.
 */
public final class InferIntoAttachments implements Rewrite<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Copies comparisons with constants to the right side of an outer, semi or anti join";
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
    return !graph.isFullJoin() && !graph.attachments().isEmpty();
  }

  @Override
  public Relation transform(JoinGraph graph) {
    Map<Column, Integer> inputOf = graph.inputOfEachColumn();
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    for (JoinGraph.Attachment attachment : graph.attachments()) {
      int target = attachment.input();
      for (Scalar condition : attachment.conditions()) {
        if (condition instanceof Comparison equality && equality.equatesColumns()) {
          for (Comparison each : List.of(equality, equality.mirrored())) {
            Column from = (Column) each.left();
            Column to = (Column) each.right();
            int source = requireNonNull(inputOf.get(from));
            if (source != target && requireNonNull(inputOf.get(to)) == target) {
              List<Scalar> known = comparisonsOf(from, inputs.get(source));
              if (!known.isEmpty()) {
                Scalar copied = And.of(known).substitute(Map.of(from, to));
                inputs.set(target, SourceScan.restrict(inputs.get(target), copied));
              }
            }
          }
        }
      }
    }
    return Lists.sameElements(inputs, graph.inputs()) ? graph : graph.withInputs(inputs);
  }

  /** Returns the comparisons with constants that all of a column's values have passed. */
  private static List<Scalar> comparisonsOf(Column column, Relation input) {
    SourceScan source = SourceScan.of(input, column.columns());
    return source == null
        ? List.of()
        : source.scan().conditions().stream()
            .filter(each -> column.equals(FormEquivalenceClasses.comparedWithConstants(each)))
            .toList();
  }
}
