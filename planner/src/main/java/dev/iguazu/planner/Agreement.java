package dev.iguazu.planner;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.RowComparison;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PhysicalOperator.Materialize;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether two results of one query agree, given what its ORDER BY and LIMIT leave open.
 *
 * @param difference the first one that was found, in words; else empty
 */
public record Agreement(Kind kind, String difference) {
  /** The verdicts. */
  public enum Kind {
    /** The same rows, in the same order as far as the query asks for one. */
    SAME,
    /** Likewise, but that a LIMIT has chosen others among rows that tie. */
    SAME_BUT_FOR_TIES,
    DIFFERENT
  }

  /** Takes a plan of the query, for its order and its limit. */
  public static Agreement of(
      Plan plan, List<? extends List<?>> actual, List<? extends List<?>> expected) {
    List<List<?>> ourKeys = sortKeys(plan, actual);
    List<List<?>> theirKeys = sortKeys(plan, expected);
    Optional<String> inOrder = RowComparison.difference(ourKeys, theirKeys, true);
    Optional<String> inRows = RowComparison.difference(actual, expected, false);
    if (inRows.isEmpty()) {
      return new Agreement(
          inOrder.isEmpty() ? Kind.SAME : Kind.DIFFERENT,
          inOrder.map(where -> "the order of " + where).orElse(""));
    }
    Slice limit = limitOf(plan.root());
    boolean areTies =
        limit != null
            && inOrder.isEmpty()
            && RowComparison.difference(
                    untied(actual, ourKeys, limit), untied(expected, theirKeys, limit), false)
                .isEmpty();
    return new Agreement(areTies ? Kind.SAME_BUT_FOR_TIES : Kind.DIFFERENT, inRows.get());
  }

  private static @Nullable Slice limitOf(PlanNode node) {
    return switch (node.operator()) {
      case Slice slice -> slice;
      case TopN top -> new Slice(top.offset(), top.count());
      default ->
          node.inputs().size() == 1 || node.operator() instanceof Materialize
              ? limitOf(node.inputs().getLast())
              : null;
    };
  }

  /** Leaves out the rows that tie with one at which the limit has cut. */
  private static List<List<?>> untied(
      List<? extends List<?>> rows, List<List<?>> keys, Slice limit) {
    List<List<?>> cuts = new ArrayList<>();
    if (limit.offset() > 0) {
      cuts.add(keys.getFirst());
    }
    if (rows.size() >= limit.count()) {
      cuts.add(keys.getLast());
    }
    return IntStream.range(0, rows.size())
        .filter(row -> !Lists.any(cuts, cut -> RowComparison.compare(keys.get(row), cut) == 0))
        .<List<?>>mapToObj(rows::get)
        .toList();
  }

  /** Returns each row's leading sort keys, as far as they are selected. */
  private static List<List<?>> sortKeys(Plan plan, List<? extends List<?>> rows) {
    List<Column> selected = Lists.map(plan.outputs(), Query.Output::column);
    List<Integer> positions =
        plan.ordering().columns().stream()
            .map(selected::indexOf)
            .takeWhile(position -> position >= 0)
            .toList();
    return rows.stream().<List<?>>map(row -> positions.stream().map(row::get).toList()).toList();
  }
}
