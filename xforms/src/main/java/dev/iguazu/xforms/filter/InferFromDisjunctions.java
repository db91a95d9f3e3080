package dev.iguazu.xforms.filter;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Filters the inputs of a join by what an OR across them implies for each. The OR stays.
 *
 * <pre>(p(a) AND q(b)) OR (r(a) AND s(b))  implies  p(a) OR r(a)  and  q(b) OR s(b)</pre>
 *
 * Every branch must say something of the input: {@code (a.x = 1 AND b.y = 2) OR b.y = 3} lets any
 * row of a through. Only parts that cannot fail are copied, as they now see rows that the rest of
 * their branch would have turned away. An attached input is left alone, for dropping its rows would
 * pad others.
 */
public final class InferFromDisjunctions implements Rewrite<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Filters a join's inputs by what an OR across them implies for each";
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
    return !graph.isFullJoin() && Lists.any(graph.conditions(), Or.class::isInstance);
  }

  @Override
  public Relation transform(JoinGraph graph) {
    Map<Column, Integer> inputOf = graph.inputOfEachColumn();
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    for (Scalar condition : graph.conditions()) {
      if (!(condition instanceof Or)) {
        continue;
      }
      List<Integer> read =
          condition.columns().stream().map(c -> requireNonNull(inputOf.get(c))).distinct().toList();
      for (int input : read) {
        if (read.size() > 1 && graph.attachmentOf(input) == null) {
          Scalar implied = implied(condition, graph.inputs().get(input).columns());
          if (!implied.columns().isEmpty()) {
            inputs.set(input, SourceScan.restrict(inputs.get(input), implied));
          }
        }
      }
    }
    return Lists.sameElements(inputs, graph.inputs()) ? graph : graph.withInputs(inputs);
  }

  /** Returns a condition on the given columns that holds whenever another does: at worst TRUE. */
  private static Scalar implied(Scalar condition, ColumnSet columns) {
    if (!(condition instanceof And || condition instanceof Or)) {
      return Fallibility.neverFails(condition) && columns.containsAll(condition.columns())
          ? condition
          : Literal.TRUE;
    }
    List<Scalar> parts = Lists.map(condition.operands(), part -> implied(part, columns));
    if (condition instanceof And) {
      return And.of(And.conjuncts(And.of(parts)));
    }
    return parts.contains(Literal.TRUE) ? Literal.TRUE : Or.of(parts);
  }
}
