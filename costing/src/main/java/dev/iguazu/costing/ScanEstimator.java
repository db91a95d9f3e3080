package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.algebra.statistics.JoinKey;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refines the estimate of a scan by values from its table: the conditions by its sample, or by
 * histograms where that has too few hits, and the join keys by their degrees.
 */
final class ScanEstimator {
  /**
   * With fewer hits in the sample, it only bounds the estimate that takes the conditions as
   * independent.
   */
  private static final int HITS_TO_TRUST = 5;

  /** A count of hits within so many of what is expected is put down to chance. */
  private static final double STANDARD_ERRORS = 2;

  /** With fewer, they say too little of the rows' partners in other tables. */
  private static final int HITS_TO_REPRESENT = 8;

  private final Scan scan;
  private final Estimate table;
  private final Map<Column, ColumnValues> values;
  private final List<ValueRange.Restriction> restrictions = new ArrayList<>();
  private final List<Scalar> sampled = new ArrayList<>();
  private final List<Scalar> unsampled = new ArrayList<>();
  private @Nullable BitSet typicalRows;

  private ScanEstimator(Scan scan, Estimate table, Map<Column, ColumnValues> values) {
    this.scan = scan;
    this.table = table;
    this.values = values;
  }

  /** Takes the estimates before and after the conditions that take values as uniform. */
  static Estimate refine(
      Scan scan, Estimate table, Estimate uniform, Map<Column, ColumnValues> values) {
    ScanEstimator estimator = new ScanEstimator(scan, table, values);
    double rows;
    try {
      rows = scan.conditions().isEmpty() ? table.rows() : table.rows() * estimator.share();
    } catch (EvaluationException failsOnSomeRow) {
      rows = uniform.rows();
    }
    Map<Column, ColumnEstimate> columns = new HashMap<>(uniform.columns());
    values.forEach((column, own) -> {
      ColumnEstimate estimate = uniform.of(column);
      // A condition on the key itself has changed which values there are.
      if (own.degrees() != null && Lists.same(estimate, table.of(column))) {
        columns.put(column, estimate.asKey(estimator.keyOf(own.degrees(), own.sample())));
      }
    });
    return new Estimate(Estimator.plausible(rows), columns, uniform.keys(), uniform.aliases());
  }

  private JoinKey keyOf(Degrees degrees, @Nullable Sample sample) {
    boolean isUnique =
        degrees.derive(
            "unique",
            Boolean.class,
            () -> IntStream.range(0, degrees.size()).allMatch(i -> degrees.count(i) == 1));
    return new JoinKey(degrees, table.rows(), isUnique, sample, typicalRows);
  }

  private double share() {
    scan.conditions().forEach(this::classify);
    double independent = shareIfUniform(sampled);
    ValueRange.Restriction narrowest = null;
    double least = 1;
    for (ValueRange.Restriction each : restrictions) {
      double share =
          new Distribution(valuesOf(each.column()), table.of(each.column())).shareIn(each.ranges());
      independent *= share;
      narrowest = share < least ? each : narrowest;
      least = Math.min(least, share);
    }
    boolean hasSample = Lists.all(restrictions, each -> valuesOf(each.column()).sample() != null);
    boolean isAsked = hasSample && restrictions.size() + sampled.size() > 0;
    return shareIfUniform(unsampled) * (isAsked ? askSample(independent, narrowest) : independent);
  }

  private void classify(Scalar condition) {
    ValueRange.Restriction restriction = ValueRange.Restriction.of(condition);
    if (restriction == null || !values.containsKey(restriction.column())) {
      ColumnSet read = condition.columns();
      boolean isSampled =
          !read.isEmpty()
              && Lists.all(
                  read, column -> values.containsKey(column) && valuesOf(column).sample() != null);
      (isSampled && !(condition instanceof InList) && SampleFilter.isAffordable(condition)
              ? sampled
              : unsampled)
          .add(condition);
      return;
    }
    for (int i = 0; i < restrictions.size(); i++) {
      ValueRange.Restriction both = restrictions.get(i).closedBy(restriction);
      if (both != null) {
        restrictions.set(i, both);
        return;
      }
    }
    restrictions.add(restriction);
  }

  private double askSample(double independent, ValueRange.@Nullable Restriction narrowest) {
    Column any =
        restrictions.isEmpty()
            ? sampled.getFirst().columns().get(0)
            : restrictions.getFirst().column();
    SampleFilter filter = new SampleFilter(this::sampleOf, sampleOf(any).size());
    BitSet rows = new BitSet();
    rows.set(0, filter.size());
    restrictions.forEach(each -> rows.and(filter.rowsIn(each, 0)));
    sampled.forEach(each -> filter.retain(rows, each));
    rows.clear(filter.size(), Math.max(filter.size(), rows.length()));
    int hits = rows.cardinality();
    double size = Math.max(1, filter.size());
    boolean isWholeTable = size >= table.rows();
    if (hits >= HITS_TO_REPRESENT || isWholeTable) {
      typicalRows = rows;
    } else if (narrowest != null) {
      // Neighbours in number or time tend to have like partners, and those in the alphabet do not.
      typicalRows =
          filter.rowsIn(
              narrowest, narrowest.column().type().kind() == TypeKind.TEXT ? 0 : HITS_TO_REPRESENT);
    }
    if (isWholeTable) {
      return hits / size;
    }
    // Histograms are finer than the sample, so it corrects them only where chance does not explain
    // it.
    double expected = independent * size;
    double chance =
        STANDARD_ERRORS
            * Math.sqrt(Math.max(expected, hits) * (1 - Math.min(expected, hits) / size));
    if (sampled.isEmpty() && Math.abs(hits - expected) <= chance) {
      return independent;
    }
    return hits >= HITS_TO_TRUST
        ? hits / size
        : Math.clamp(independent, hits / (2 * size), (hits + 0.5) / size);
  }

  private double shareIfUniform(List<Scalar> conditions) {
    return conditions.isEmpty() ? 1 : new Selectivity(table::of).assume(conditions);
  }

  private ColumnValues valuesOf(Column column) {
    return requireNonNull(values.get(column));
  }

  private Sample sampleOf(Column column) {
    return requireNonNull(valuesOf(column).sample());
  }
}
