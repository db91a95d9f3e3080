package dev.iguazu.xforms.join;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Closes a graph's equalities of columns under transitivity.
 *
 * <pre>a.x = b.x AND b.x = c.x AND c.x &lt; 5  =>  {a.x, b.x, c.x}, each &lt; 5</pre>
 *
 * Then a and c can join directly. Only comparisons with constants are copied, for equal values need
 * not be alike in other ways: 0 = -0, but they differ as text.
 */
public final class FormEquivalenceClasses implements Rewrite<JoinGraph> {
  private static final Pattern<JoinGraph> PATTERN = Pattern.of(JoinGraph.class);

  @Override
  public String description() {
    return "Gathers equal columns into classes, and shares their comparisons with constants";
  }

  @Override
  public Pattern<JoinGraph> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(JoinGraph graph) {
    if (graph.conditions().isEmpty()) {
      return graph;
    }
    Map<Column, Integer> inputOf = graph.inputOfEachColumn();
    EqualColumns equal = new EqualColumns();
    graph.equivalences().forEach(equal::add);
    List<Scalar> others = new ArrayList<>();
    for (Scalar condition : graph.conditions()) {
      if (condition instanceof Comparison comparison
          && comparison.equatesColumns()
          && spansInnerInputs(comparison, graph, inputOf)) {
        equal.add(condition.columns());
      } else {
        others.add(condition);
      }
    }
    if (others.size() == graph.conditions().size()) {
      return graph;
    }
    Set<Scalar> conditions = new LinkedHashSet<>(others);
    others.forEach(condition -> copyToEqualColumns(condition, equal, conditions));
    List<ColumnSet> classes = new ArrayList<>();
    for (ColumnSet members : equal.classes()) {
      classes.add(oneForEachInput(members, inputOf, conditions));
    }
    return graph.withEquivalences(classes).withConditions(List.copyOf(conditions));
  }

  /** An attached input's columns may be padded with NULLs, so they belong to no class. */
  private static boolean spansInnerInputs(
      Comparison equality, JoinGraph graph, Map<Column, Integer> inputOf) {
    int left = requireNonNull(inputOf.get((Column) equality.left()));
    int right = requireNonNull(inputOf.get((Column) equality.right()));
    return left != right && graph.attachmentOf(left) == null && graph.attachmentOf(right) == null;
  }

  private static void copyToEqualColumns(Scalar condition, EqualColumns equal, Set<Scalar> into) {
    Column tested = comparedWithConstants(condition);
    if (tested != null) {
      equal.classOf(tested).forEach(other -> into.add(condition.substitute(Map.of(tested, other))));
    }
  }

  /** Returns the column that a condition compares with constants, if that is all it does. */
  public static @Nullable Column comparedWithConstants(Scalar condition) {
    return switch (condition) {
      case Comparison(var operator, Column column, Literal constant) -> column;
      case Comparison(var operator, Literal constant, Column column) -> column;
      case InList(Column column, var constants) -> column;
      default -> null;
    };
  }

  /** Keeps each input's first member, and makes its further ones conditions on that input. */
  private static ColumnSet oneForEachInput(
      ColumnSet members, Map<Column, Integer> inputOf, Set<Scalar> conditions) {
    Map<Integer, Column> kept = new HashMap<>();
    for (Column member : members) {
      Column first = kept.putIfAbsent(requireNonNull(inputOf.get(member)), member);
      if (first != null) {
        conditions.add(Comparison.equal(first, member));
      }
    }
    return ColumnSet.of(kept.values());
  }
}
