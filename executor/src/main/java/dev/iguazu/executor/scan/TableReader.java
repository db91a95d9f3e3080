package dev.iguazu.executor.scan;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.join.IndexedTable;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.RowNumbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One scan of a stored table. Until its pipeline is taken it can be given filters on its join keys,
 * and be narrowed to a list of the rows that pass so far.
 */
public final class TableReader {
  /** A filter that passes a greater share of the rows costs more than it saves. */
  private static final double USELESS_SHARE = 0.9;

  /** For a lesser share, looking keys up in an index is faster than testing each row. */
  private static final double INDEX_SHARE = 0.04;

  /** About how many times a row's first test a condition on text takes. */
  private static final int TEXT_CONDITION_WORK = 30;

  /** A filter that is still to be applied, and the share of the candidates that it passes. */
  private record Offer(Column column, KeyFilter filter, Sieve sieve, double share) {}

  private final TableScan scan;
  private final StoredTable table;
  private final Workers workers;
  private final Map<Column, StoredColumn> columns = new HashMap<>();
  private final List<Offer> offers = new ArrayList<>();
  private List<Scalar> conditions;
  private double shareOfConditions;
  private Candidates candidates;
  private int @Nullable [] sample;
  private boolean isNarrowed;
  private boolean isReduced;

  TableReader(PlanNode node, StoredTable table, Workers workers) {
    this.scan = (TableScan) node.operator();
    this.table = table;
    this.workers = workers;
    this.conditions = And.conjuncts(And.of(scan.conditions()));
    StoredTable source = table;
    if (scan.access() instanceof IndexAccess.Range range) {
      SortedEntries index = SortedEntries.of(table, scan.read(), range.index(), workers);
      source = scan.isIndexOnly() ? index.entries() : table;
      candidates = index.find(range, !scan.isIndexOnly());
    } else {
      candidates =
          scan.access() == null
              ? Candidates.all(table.rowCount())
              : Candidates.of(rowsOf(scan.access()));
    }
    for (Column column : node.columns().union(ColumnSet.readBy(conditions))) {
      StoredColumn data = source.column(scan.read().definitionOf(column).name());
      if (!data.type().equals(column.type())) {
        throw new IguazuException(
            "column \"" + column + "\" is " + column.type() + ", but its data is " + data.type());
      }
      columns.put(column, data);
    }
    shareOfConditions =
        conditions.isEmpty() ? 1 : Math.min(1, node.rows() / Math.max(1, candidates.size()));
  }

  private BitSet rowsOf(IndexAccess access) {
    return switch (access) {
      case IndexAccess.Range range ->
          SortedEntries.of(table, scan.read(), range.index(), workers).find(range, true).asSet();
      case IndexAccess.Intersection(List<IndexAccess> parts) -> combined(parts, BitSet::and);
      case IndexAccess.Union(List<IndexAccess> parts) -> combined(parts, BitSet::or);
    };
  }

  private BitSet combined(List<IndexAccess> parts, BiConsumer<BitSet, BitSet> combine) {
    BitSet rows = rowsOf(parts.getFirst());
    parts.subList(1, parts.size()).forEach(part -> combine.accept(rows, rowsOf(part)));
    return rows;
  }

  /** Whether the rows that pass have been listed. */
  public boolean isNarrowed() {
    return isNarrowed;
  }

  /** Whether it has applied a filter on a join key. */
  boolean isReduced() {
    return isReduced;
  }

  /** Returns what an index join needs to find rows by some columns. */
  public IndexedTable indexedOn(List<Column> keys) {
    return new IndexedTable(table, scan.read().namesOf(keys), columns, scan.conditions());
  }

  /** Takes a filter, unless a sample shows that it would drop few rows. */
  void offer(Column column, KeyFilter filter) {
    Sieve sieve = new Sieve(requireNonNull(columns.get(column)), filter.values);
    double share = sieve.shareOf(sample());
    if (share < USELESS_SHARE) {
      offers.add(new Offer(column, filter, sieve, share));
    }
  }

  /** Forgets filters that a later one makes needless. */
  void withdraw(Column column, Set<KeyFilter> filters) {
    offers.removeIf(offer -> offer.column.equals(column) && filters.contains(offer.filter));
  }

  List<KeyFilter> offeredOn(Column column) {
    return offers.stream().filter(offer -> offer.column.equals(column)).map(Offer::filter).toList();
  }

  private int[] sample() {
    if (sample == null) {
      sample = candidates.sample();
    }
    return sample;
  }

  /** Returns the share of the candidates that the best filter on a column passes. */
  double shareOn(Column column) {
    double least = 1;
    for (Offer offer : offers) {
      least = offer.column.equals(column) ? Math.min(least, offer.share) : least;
    }
    return least;
  }

  private double shareOfOffers() {
    double share = 1;
    for (Column key : scan.reducedOn()) {
      share *= shareOn(key);
    }
    return share;
  }

  double expectedRows() {
    return candidates.size() * shareOfConditions * shareOfOffers();
  }

  boolean hasTests() {
    return !conditions.isEmpty() || !offers.isEmpty();
  }

  /** Estimates the work of narrowing, in tests of a row. */
  double workToNarrow() {
    Offer indexed = offerForIndex();
    boolean readsText =
        Lists.any(
            ColumnSet.readBy(conditions),
            column ->
                column.type().kind() == TypeKind.TEXT
                    && !repeatsOften(requireNonNull(columns.get(column))));
    return candidates.size()
        * ((indexed == null ? 1 : indexed.share / INDEX_SHARE)
            + (readsText ? TEXT_CONDITION_WORK * shareOfOffers() : 0));
  }

  /** Applies all tests so far, and lists the rows that pass. */
  void narrow() {
    if (hasTests()) {
      candidates =
          Candidates.of(
              PassingRows.of(
                  pipeline(RowNumbers.addedTo(columns), UnaryOperator.identity()), workers));
      conditions = List.of();
      shareOfConditions = 1;
      offers.clear();
      sample = null;
      isNarrowed = true;
    }
  }

  /** Returns a filter of the values that the candidates have in a column. */
  KeyFilter filterOn(Column column) {
    return new KeyFilter(requireNonNull(columns.get(column)), column.type(), candidates, workers);
  }

  /**
   * Takes a function that may add stages to the source, before the conditions that are no sieves.
   */
  public Pipeline pipeline(UnaryOperator<Pipeline> watch) {
    return pipeline(columns, watch);
  }

  private Pipeline pipeline(
      Map<? extends Scalar, ? extends ColumnSource> sources, UnaryOperator<Pipeline> watch) {
    isReduced |= !offers.isEmpty();
    Offer indexed = offerForIndex();
    Candidates rows =
        indexed == null
            ? candidates
            : Candidates.of(
                indexedOn(List.of(indexed.column))
                    .rowsWith(requireNonNull(indexed.filter.keys), workers));
    List<Scalar> rest = new ArrayList<>(conditions);
    List<Sieve> sieves = sieves(rest);
    BlockTest blocks = new BlockTest(rest, columns);
    return watch
        .apply(
            new Pipeline(
                new Source(
                    sources,
                    rows.from(),
                    rows.to(),
                    () -> new SievingCursor(rows, sieves, blocks))))
        .filter(rest);
  }

  private @Nullable Offer offerForIndex() {
    if (isNarrowed || scan.access() != null) {
      return null;
    }
    Offer best = null;
    for (Offer offer : offers) {
      if (offer.share < (best == null ? INDEX_SHARE : best.share)
          && offer.filter.keys != null
          && offer.filter.size < INDEX_SHARE * candidates.size()
          && scan.read().leadIndex(List.of(offer.column))) {
        best = offer;
      }
    }
    return best;
  }

  /**
   * Returns the sieves, the most selective first, and removes the conditions that they stand for.
   */
  private List<Sieve> sieves(List<Scalar> rest) {
    Map<Column, ColumnConditions> byColumn = new LinkedHashMap<>();
    for (Scalar condition : conditions) {
      if (condition.columns().size() == 1) {
        byColumn
            .computeIfAbsent(
                condition.columns().get(0),
                column -> new ColumnConditions(column, requireNonNull(columns.get(column))))
            .add(condition);
      }
    }
    Map<Sieve, Double> shares = new LinkedHashMap<>();
    offers.forEach(offer -> shares.put(offer.sieve, offer.share));
    double rowsLeft = candidates.size() * shareOfOffers();
    for (ColumnConditions ofColumn : byColumn.values()) {
      rowsLeft *= add(ofColumn.spanSieve(), shares);
      rest.removeAll(ofColumn.inSpan());
    }
    for (ColumnConditions ofColumn : byColumn.values()) {
      Sieve verdicts = ofColumn.verdictSieve(rowsLeft, workers);
      if (verdicts != null) {
        rowsLeft *= add(verdicts, shares);
        rest.removeAll(ofColumn.others());
      }
    }
    return shares.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  private double add(@Nullable Sieve sieve, Map<Sieve, Double> shares) {
    return sieve == null ? 1 : shares.computeIfAbsent(sieve, _ -> sieve.shareOf(sample()));
  }

  /** Whether a column has so few values that its conditions are evaluated once for each. */
  private boolean repeatsOften(StoredColumn column) {
    Extent domain = column.domain();
    return domain != null && domain.isWithin(candidates.size() / TEXT_CONDITION_WORK);
  }
}
