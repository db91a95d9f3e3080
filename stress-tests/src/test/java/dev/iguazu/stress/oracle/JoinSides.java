package dev.iguazu.stress.oracle;

import java.util.function.Function;
import dev.iguazu.planner.Plan;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import java.util.ArrayList;
import java.util.stream.Stream;
import dev.iguazu.algebra.Lists;
import java.util.Set;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import java.util.function.Predicate;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.logical.JoinKind;
import java.util.List;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;

/**
 * The joins of a plan, each as the tables on its two sides, so that the plans of two engines can be
 * compared. Which side is which is left out.
 */
public final class JoinSides {
  private final List<List<String>> joins = new ArrayList<>();

  private JoinSides() {}

  /**
   * Lists the joins of any tree.
   *
   * @param tableOf gives the table that a node scans, or null
   * @param inputsOf gives the nodes whose rows it takes
   * @param othersOf gives the plans below it that stand apart, as those of subqueries do
   */
  public static <N> List<List<String>> of(
      N root, Function<N, String> tableOf, Predicate<N> isJoin, Function<N, List<N>> inputsOf, Function<N, List<N>> othersOf) {
    JoinSides sides = new JoinSides();
    new Object() {
      List<String> tablesBelow(N node) {
        othersOf.apply(node).forEach(this::tablesBelow);
        List<List<String>> inputs = Lists.map(inputsOf.apply(node), this::tablesBelow);
        if (isJoin.test(node)) {
          sides.joins.add(inputs.stream().map(side -> String.join(" ", side)).sorted().toList());
        }
        return Stream.concat(Stream.ofNullable(tableOf.apply(node)), inputs.stream().flatMap(List::stream)).sorted().toList();
      }
    }.tablesBelow(root);
    return sides.joins;
  }

  /** Lists Iguazu's inner and outer joins. Those that are written as subqueries stand apart. */
  public static List<List<String>> of(Plan plan, Set<JoinKind> subqueries) {
    Predicate<PlanNode> hasOther =
        node -> node.operator() instanceof JoinOperator join && subqueries.contains(join.type().kind());
    return of(
        plan.root(),
        node -> node.operator() instanceof TableScan scan ? scan.table().name() : null,
        node -> node.operator() instanceof JoinOperator && !hasOther.test(node),
        node -> hasOther.test(node) ? List.of(node.input()) : node.operator() instanceof Materialize ? List.of(node.right()) : node.inputs(),
        node -> hasOther.test(node) ? List.of(node.right()) : node.operator() instanceof Materialize ? List.of(node.input()) : List.of());
  }

  /** Returns the joins of one list that another lacks. */
  public static List<List<String>> missing(List<List<String>> ours, List<List<String>> theirs) {
    List<List<String>> rest = new ArrayList<>(ours);
    theirs.forEach(rest::remove);
    return rest;
  }
}
