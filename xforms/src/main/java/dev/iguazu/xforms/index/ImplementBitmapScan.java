package dev.iguazu.xforms.index;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Combines ranges of indexes as bitmaps of rows: a union for OR and IN, and an intersection for
 * AND. Each branch of an OR needs a range, or the whole table must be read for it anyway.
 */
public final class ImplementBitmapScan implements Refinement {
  /** Setting a row's bit costs about this share of fetching the row. */
  private static final double MARKING = 0.1;

  private static final int MOST_BRANCHES = 1000;

  private record Option(IndexAccess access, double rows) {}

  @Override
  public String description() {
    return "Finds a scan's rows by the AND and OR of several ranges of indexes";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    if (!(node.operator() instanceof TableScan scan)
        || scan.conditions().isEmpty()
        || scan.table().indexedColumns().isEmpty()
        || !scan.ordering().isAny()
        || ImplementIndexJoin.looksUp(consumer, node)) {
      return node;
    }
    IndexRanges ranges = new IndexRanges(scan, refiner);
    List<Option> options = optionsFor(scan.conditions(), ranges);
    for (Scalar condition : scan.conditions()) {
      IndexAccess union = unionFor(branchesOf(condition), ranges);
      if (union != null) {
        options.add(new Option(union, ranges.rowsOf(List.of(condition))));
      }
    }
    options.sort(Comparator.comparingDouble(Option::rows));
    PlanNode best = node;
    double tableRows = Math.max(1, ranges.rowsOf(List.of()));
    double fetched = tableRows;
    double marked = 0;
    for (int count = 1; count <= options.size(); count++) {
      fetched *= options.get(count - 1).rows / tableRows;
      marked += options.get(count - 1).rows;
      IndexAccess access =
          count == 1
              ? options.getFirst().access
              : new IndexAccess.Intersection(Lists.map(options.subList(0, count), Option::access));
      if (!(access instanceof IndexAccess.Range)) {
        double work = Math.max(fetched, node.rows()) + MARKING * marked;
        best =
            Refiner.cheaper(
                best,
                refiner.node(
                    this, scan.through(access), List.of(), node.columns(), work, node.rows()));
      }
    }
    return best;
  }

  /** Returns the ranges that have bounds, but of those that share a bound only the first. */
  private static List<Option> optionsFor(List<Scalar> conditions, IndexRanges ranges) {
    List<Option> options = new ArrayList<>();
    Set<Comparison> used = new HashSet<>();
    for (IndexAccess.Range range : ranges.within(conditions)) {
      if (!range.bounds().isEmpty() && Collections.disjoint(used, range.bounds())) {
        used.addAll(range.bounds());
        options.add(new Option(range, ranges.rowsOf(range.bounds())));
      }
    }
    return options;
  }

  private static List<Scalar> branchesOf(Scalar condition) {
    return switch (condition) {
      case Or or ->
          or.operands().stream()
              .flatMap(each -> each instanceof InList ? branchesOf(each).stream() : Stream.of(each))
              .toList();
      case InList list ->
          Lists.map(list.values(), value -> Comparison.equal(list.operand(), value));
      default -> List.of();
    };
  }

  /** Takes for each branch the range with the most bounds. */
  private static @Nullable IndexAccess unionFor(List<Scalar> branches, IndexRanges ranges) {
    if (branches.isEmpty() || branches.size() > MOST_BRANCHES) {
      return null;
    }
    List<IndexAccess> parts = new ArrayList<>();
    for (Scalar branch : branches) {
      Optional<IndexAccess.Range> part =
          ranges.within(And.conjuncts(branch)).stream()
              .max(Comparator.comparingInt(range -> range.bounds().size()));
      if (part.isEmpty() || part.get().bounds().isEmpty()) {
        return null;
      }
      parts.add(part.get());
    }
    return new IndexAccess.Union(parts);
  }
}
