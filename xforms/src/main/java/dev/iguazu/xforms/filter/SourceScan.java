package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.scalar.NormalForm;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The scan that some of a relation's columns come from unchanged. Dropping its rows by their values
 * in those columns drops just the relation's rows with those values.
 *
 * <p>Inferred conditions go straight here, in their normal form. They then neither move nor change,
 * so a rule always finds what it has added, and adds it only once.
 *
 * @param rebuild gives the whole relation over another scan
 */
record SourceScan(Scan scan, Function<Relation, Relation> rebuild) {
  static @Nullable SourceScan of(Relation relation, ColumnSet columns) {
    if (relation instanceof Scan scan) {
      return scan.columns().containsAll(columns) ? new SourceScan(scan, other -> other) : null;
    }
    List<Relation> inputs = relation.inputs();
    for (int i = 0; i < inputs.size(); i++) {
      Relation input = inputs.get(i);
      if (letsConditionsInto(relation, i, columns)
          && (hasOneSource(relation) || input.columns().containsAll(columns))) {
        int position = i;
        SourceScan below = of(input, columns);
        return below == null
            ? null
            : new SourceScan(
                below.scan, below.rebuild.andThen(other -> withInput(relation, position, other)));
      }
    }
    return null;
  }

  /**
   * Lets the scan under a relation test a condition that cannot fail, and that says the same of
   * equal values. Returns the very same relation if there is no scan or nothing new.
   */
  static Relation restrict(Relation relation, Scalar condition) {
    SourceScan source = of(relation, condition.columns());
    if (source == null) {
      return relation;
    }
    List<Scalar> known = source.scan.conditions();
    Set<Scalar> added = new LinkedHashSet<>(And.conjuncts(NormalForm.of(condition)));
    known.forEach(added::remove);
    return added.isEmpty()
        ? relation
        : source.rebuild.apply(
            source.scan.withConditions(Lists.concatenate(known, List.copyOf(added))));
  }

  /** Where there is no choice, the way down need not list the columns of each operator on it. */
  private static boolean hasOneSource(Relation operator) {
    return !(operator instanceof JoinGraph graph)
        || graph.inputs().size() == graph.attachments().size() + 1;
  }

  private static boolean letsConditionsInto(Relation operator, int input, ColumnSet columns) {
    return switch (operator) {
      case Filter filter -> true;
      case Project project -> true;
      case Aggregate aggregate -> aggregate.keys().containsAll(columns);
      case Window window -> window.partition().containsAll(columns);
      case JoinGraph graph -> !graph.isFullJoin() && graph.attachmentOf(input) == null;
      default -> false;
    };
  }

  private static Relation withInput(Relation operator, int position, Relation input) {
    List<Relation> inputs = new ArrayList<>(operator.inputs());
    inputs.set(position, input);
    return operator.withInputs(inputs);
  }
}
