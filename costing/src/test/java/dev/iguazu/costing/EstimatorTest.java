package dev.iguazu.costing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.costing.model.Cardinalities;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EstimatorTest {
  private static final Table SALE =
      table("sale", List.of(), List.of(new ForeignKey(List.of("a"), "item", List.of("a"))));
  private static final Table ITEM = table("item", List.of(new Key(List.of("a"), true)), List.of());
  private static final Table STOCK =
      table("stock", List.of(new Key(List.of("a", "b"), true)), List.of());
  private static final Statistics STATISTICS =
      new Statistics(
          Map.of(
              "sale",
                  new TableStatistics(1e6, Map.of("b", new ColumnStatistics(100.0, 0.2, 1L, 100L))),
              "item", new TableStatistics(5000, Map.of()),
              "stock",
                  new TableStatistics(
                      20_000,
                      Map.of(
                          "a", new ColumnStatistics(5000.0, 0.0, null, null),
                          "b", new ColumnStatistics(100.0, 0.0, null, null)))));

  private final Estimator estimator =
      new Estimator(STATISTICS, Cardinalities.NONE, RowHints.NONE, null);
  private long nextId;

  @Test
  void equalityTakesOneValuesShareOfTheRowsThatAreNotNull() {
    assertRows(8000, b -> List.of(Comparison.equal(b, number(7))));
    assertRows(792_000, b -> List.of(new Not(Comparison.equal(b, number(7)))));
    assertRows(24_000, b -> List.of(new InList(b, List.of(number(1), number(2), number(3)))));
    assertRows(200_000, b -> List.of(new IsNull(b)));
  }

  @Test
  void twoBoundsMakeOneRange() {
    assertRows(
        80_000,
        b ->
            List.of(
                new Comparison(Comparison.Operator.GREATER, b, number(10)),
                new Comparison(Comparison.Operator.GREATER_OR_EQUAL, number(20), b)));
  }

  @Test
  void aRepeatedConditionCountsOnce() {
    assertRows(8000, b -> List.of(Comparison.equal(b, number(7)), Comparison.equal(b, number(7))));
  }

  @Test
  void nothingIsEstimatedBelowOneRow() {
    assertRows(1, b -> List.of(Literal.FALSE));
  }

  @Test
  void aForeignKeyJoinKeepsTheRowsOfTheReferringTable() {
    assertThat(joinRows(1, scan(SALE), scan(ITEM))).isCloseTo(1e6, withinPercentage(1e-9));
  }

  @Test
  void impliedEqualitiesAreNotCountedAgain() {
    assertThat(joinRows(1, scan(SALE), scan(ITEM), scan(ITEM), scan(ITEM)))
        .isCloseTo(1e6, withinPercentage(1e-9));
  }

  @Test
  void theColumnsOfACompositeKeyAreNotIndependent() {
    assertThat(joinRows(2, scan(SALE), scan(STOCK))).isCloseTo(800_000, withinPercentage(1e-9));
    assertThat(joinRows(2, scan(STOCK), scan(SALE), scan(STOCK)))
        .isCloseTo(800_000, withinPercentage(1e-9));
  }

  @Test
  void aProductOfThousandsOfFactorsDoesNotOverflow() {
    Scan[] items = Stream.generate(() -> scan(ITEM)).limit(2000).toArray(Scan[]::new);

    assertThat(joinRows(1, items)).isCloseTo(5000, withinPercentage(1e-6));
    assertThat(joinRows(0, items)).isEqualTo(Estimator.MOST_ROWS);
  }

  @Test
  void givenCountsReplaceEstimatesInAnyCase() {
    Estimator told =
        new Estimator(
            STATISTICS, new Cardinalities(Map.of(Set.of("ITEM"), 0.0)), RowHints.NONE, null);

    assertThat(told.estimate(scan(ITEM), List.of()).rows()).isZero();
  }

  private void assertRows(double expected, Function<Column, List<Scalar>> conditions) {
    Scan scan = scan(SALE);
    Scan filtered = scan.withConditions(conditions.apply(column(scan, 1)));
    assertThat(estimator.estimate(filtered, List.of()).rows())
        .isCloseTo(expected, withinPercentage(1e-9));
  }

  /** Joins the scans on so many of their leading columns. */
  private double joinRows(int keys, Scan... scans) {
    List<ColumnSet> classes =
        IntStream.range(0, keys)
            .mapToObj(key -> ColumnSet.of(Stream.of(scans).map(scan -> column(scan, key)).toList()))
            .toList();
    JoinGraph graph =
        new JoinGraph(List.of(scans), List.of(), classes, List.of(), List.of(), ColumnSet.EMPTY);
    return estimator
        .estimate(graph, Stream.of(scans).map(s -> estimator.estimate(s, List.of())).toList())
        .rows();
  }

  private Scan scan(Table table) {
    List<Column> columns =
        table.columns().stream()
            .map(c -> new Column(nextId++, table.name(), c.name(), c.type()))
            .toList();
    Map<Column, Integer> ordinals =
        columns.stream().collect(Collectors.toMap(c -> c, columns::indexOf));
    return new Scan(ScannedColumns.of(table, ordinals), table.name(), List.of());
  }

  private static Column column(Scan scan, int position) {
    return List.copyOf(scan.columns()).get(position);
  }

  private static Literal number(long value) {
    return new Literal(value, DataType.INTEGER);
  }

  private static Table table(String name, List<Key> keys, List<ForeignKey> foreignKeys) {
    List<ColumnDefinition> columns =
        Stream.of("a", "b")
            .map(column -> new ColumnDefinition(column, DataType.INTEGER, false))
            .toList();
    return new Table(name, columns, keys, foreignKeys);
  }
}
