package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.file.AtomicFile;
import dev.iguazu.planner.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes up rows for a workload of which only the statistics and the queries are known. Values are
 * skewed towards the first, which are those that the queries look for. Each row has a rank that
 * half of its values follow, so keys are correlated with each other and with the other columns.
 */
final class SyntheticData {
  /** Lists of kinds and roles stay whole at any fraction. */
  private static final double LEAST_ROWS = 1_000;

  private static final double KEY_SKEW = 2;
  private static final double VALUE_SKEW = 3;

  private final Catalog catalog;
  private final QueryFacts facts;
  private final double fraction;

  private interface Filler {
    @Nullable Object of(long row, double rank);
  }

  SyntheticData(Workload workload, double fraction) {
    if (!(fraction > 0)) {
      throw new IguazuException("the fraction must be above 0, not " + fraction);
    }
    this.catalog = workload.tables().catalog();
    this.facts = new QueryFacts(workload);
    this.fraction = fraction;
  }

  /** Writes a CSV file for each table. */
  void writeTo(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Table table : catalog.schema().tables()) {
      AtomicFile.write(
          folder.resolve(table.name() + ".csv"),
          out -> write(table, CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(out)));
    }
  }

  private void write(Table table, CsvWriter csv) throws IOException {
    SplittableRandom random = new SplittableRandom(table.name().hashCode());
    List<Filler> columns = Lists.map(table.columns(), column -> valuesOf(table, column, random));
    long rows = rowsOf(table);
    csv.writeRecord(table.columnNames());
    for (long row = 0; row < rows; row++) {
      List<@Nullable String> fields = new ArrayList<>();
      for (Filler column : columns) {
        Object value =
            column.of(
                row, random.nextBoolean() ? (double) row / (double) rows : random.nextDouble());
        fields.add(value == null ? null : value.toString());
      }
      csv.writeRecord(fields);
    }
    csv.flush();
  }

  private Filler valuesOf(Table table, ColumnDefinition column, SplittableRandom random) {
    if (table.keys().stream().anyMatch(key -> key.columns().contains(column.name()))) {
      return (row, _) -> row + 1;
    }
    ColumnStatistics known =
        statisticsOf(table).columns().getOrDefault(column.name(), ColumnStatistics.UNKNOWN);
    double nulls = column.nullable() ? Objects.requireNonNullElse(known.nullFraction(), 0.0) : 0;
    Table target = facts.targetOf(table, column);
    if (target != null) {
      long keys = rowsOf(target);
      return (_, rank) -> random.nextDouble() < nulls ? null : 1 + skewed(rank, keys, KEY_SKEW);
    }
    List<Object> sought = facts.valuesSoughtIn(table, column);
    long rows = rowsOf(table);
    long distinct = Math.max(1, shrunk(Objects.requireNonNullElse(known.distinct(), LEAST_ROWS)));
    return (row, rank) -> {
      boolean isOwn = row < sought.size() || (distinct >= rows && nulls == 0);
      long number = isOwn ? row : skewed(rank, distinct, VALUE_SKEW);
      if (!isOwn && random.nextDouble() < nulls) {
        return null;
      }
      return number < sought.size() ? sought.get((int) number) : other(column, known, number);
    };
  }

  private static Object other(ColumnDefinition column, ColumnStatistics known, long number) {
    if (column.type().kind() == TypeKind.TEXT) {
      return Long.toString(number * 2_654_435_761L % 1_000_000_007L, Character.MAX_RADIX);
    }
    return known.max() instanceof Number max ? max.longValue() - number : number;
  }

  private static long skewed(double rank, long count, double skew) {
    return (long) (StrictMath.pow(rank, skew) * (double) count);
  }

  private long rowsOf(Table table) {
    return shrunk(statisticsOf(table).rows());
  }

  private long shrunk(double count) {
    return (long) (count <= LEAST_ROWS ? count : Math.max(LEAST_ROWS, count * fraction));
  }

  private TableStatistics statisticsOf(Table table) {
    return requireNonNull(catalog.statistics().tables().get(table.name()));
  }
}
