package dev.iguazu.stress.oracle;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.ReadBuffer;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.planner.Plan;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The joins of a plan, each as the tables on its two sides, so that the plans of two engines can be
 * compared. Which side is which is left out, and a buffer stands for the tables that filled it.
 */
public final class JoinSides<N> {
  /** How to read the plans of one engine. */
  public interface Reading<N> {
    /** Returns the table that a node scans, or null. */
    @Nullable String tableOf(N node);

    boolean isJoin(N node);

    /** Returns the nodes whose rows it takes: for the scan of a buffer, the one that fills it. */
    List<N> inputsOf(N node);
  }

  private final Reading<N> reading;
  private final Set<Set<Set<String>>> joins = new LinkedHashSet<>();

  private JoinSides(Reading<N> reading) {
    this.reading = reading;
  }

  public static <N> Set<Set<Set<String>>> of(N root, Reading<N> reading) {
    JoinSides<N> sides = new JoinSides<>(reading);
    sides.tablesBelow(root);
    return sides.joins;
  }

  private Set<String> tablesBelow(N node) {
    List<Set<String>> inputs = Lists.map(reading.inputsOf(node), this::tablesBelow);
    if (reading.isJoin(node)) {
      joins.add(Set.copyOf(inputs));
    }
    Set<String> all = new TreeSet<>(Lists.ofNullable(reading.tableOf(node)));
    inputs.forEach(all::addAll);
    return all;
  }

  /**
   * Returns those joins of Iguazu's plan that are not among an engine's. Subqueries stand apart.
   */
  public static List<String> missing(Plan plan, Set<Set<Set<String>>> theirs) {
    Map<Buffer, PlanNode> fillings = new HashMap<>();
    for (PlanNode node : plan.root().nodes()) {
      if (node.operator() instanceof Materialize fill) {
        fillings.put(fill.buffer(), node.input());
      }
    }
    Reading<PlanNode> reading =
        new Reading<>() {
          @Override
          public String tableOf(PlanNode node) {
            return node.operator() instanceof TableScan scan ? scan.table().name() : null;
          }

          @Override
          public boolean isJoin(PlanNode node) {
            return node.operator() instanceof JoinOperator && !isSubquery(node);
          }

          @Override
          public List<PlanNode> inputsOf(PlanNode node) {
            return node.operator() instanceof ReadBuffer read
                ? Lists.ofNullable(fillings.get(read.buffer()))
                : isSubquery(node) ? List.of(node.input()) : node.inputs();
          }
        };
    return missing(of(plan.root(), reading), theirs);
  }

  public static List<String> missing(Set<Set<Set<String>>> ours, Set<Set<Set<String>>> theirs) {
    return ours.stream().filter(join -> !theirs.contains(join)).map(Object::toString).toList();
  }

  private static boolean isSubquery(PlanNode node) {
    return node.operator() instanceof JoinOperator join
        && (join.type().kind() == JoinKind.MARK || join.type().kind() == JoinKind.NULL_AWARE_ANTI);
  }
}
