package dev.iguazu.benchmarks.contender;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.DataType;
import java.util.Locale;
import org.apache.calcite.DataContext;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.BuiltInMetadata;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A table as Calcite sees it: columns, rows, keys and each column's distinct values. */
final class CalciteTable extends AbstractTable
    implements ScannableTable, BuiltInMetadata.DistinctRowCount.Handler {
  private final Table table;
  private final TableStatistics statistics;

  CalciteTable(Table table, TableStatistics statistics) {
    this.table = table;
    this.statistics = statistics;
  }

  /** Returns a name as Calcite's parser reads it without quotes. */
  static String folded(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    for (ColumnDefinition column : table.columns()) {
      String name = folded(column.name());
      DataType type = column.type();
      switch (type.kind()) {
        case DECIMAL -> row.add(name, SqlTypeName.DECIMAL, type.precision(), type.scale());
        case TEXT -> row.add(name, SqlTypeName.VARCHAR);
        default -> row.add(name, SqlTypeName.valueOf(type.kind().name()));
      }
      row.nullable(column.nullable());
    }
    return row.build();
  }

  @Override
  public Statistic getStatistic() {
    return Statistics.of(
        statistics.rows(),
        table.keys().stream()
            .map(key -> ImmutableBitSet.of(key.columns().stream().map(table::ordinal).toList()))
            .toList());
  }

  @Override
  public @Nullable Double getDistinctRowCount(
      RelNode scan, RelMetadataQuery query, ImmutableBitSet columns, @Nullable RexNode filter) {
    double product = 1;
    for (int column : columns) {
      ColumnStatistics known = statistics.columns().get(table.columns().get(column).name());
      Double distinct = known == null ? null : known.distinct();
      if (distinct == null) {
        return null;
      }
      product *= distinct;
    }
    return Math.min(product, statistics.rows() * RelMdUtil.guessSelectivity(filter));
  }

  @Override
  public org.apache.calcite.linq4j.Enumerable<@Nullable Object[]> scan(DataContext context) {
    throw new UnsupportedOperationException("plans are timed, not run");
  }
}
