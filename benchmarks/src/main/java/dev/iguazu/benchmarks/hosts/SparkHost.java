package dev.iguazu.benchmarks.hosts;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Planner;
import dev.iguazu.spark.IguazuExtensions;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Folders;
import dev.iguazu.stress.oracle.JoinSides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** Spark in local mode over Parquet files, with all tables and columns analyzed. */
public final class SparkHost implements Host {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Path warehouse = Files.createTempDirectory("warehouse");
  private final SparkSession spark;

  /** It tells the order and the limit of a query, for comparing rows. */
  private final Planner planner;

  private volatile @Nullable LogicalPlan lastReordered;

  public SparkHost(StoredWorkload workload) throws IOException, SQLException {
    this.planner = Planner.builder().catalog(workload.catalog()).build();
    this.spark =
        SparkSession.builder()
            .master("local[" + CORES + "]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .config("spark.sql.shuffle.partitions", 2L * CORES)
            .config("spark.sql.ansi.doubleQuotedIdentifiers", true)
            .withExtensions(new IguazuExtensions())
            .withExtensions(extensions -> {
              extensions.injectPreCBORule(_ -> new Recorder());
              return BoxedUnit.UNIT;
            })
            .getOrCreate();
    try (DuckDb converter = new DuckDb()) {
      for (Table table : workload.catalog().schema().tables()) {
        Path file = warehouse.resolve(table + ".parquet");
        converter.execute("COPY (" + workload.rowsOf(table) + ") TO " + Tables.quoted(file));
        spark.sql("CREATE TABLE " + table + " USING parquet LOCATION " + Tables.quoted(file));
        spark.sql("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR ALL COLUMNS");
      }
    }
  }

  /** Sees each plan just as the extension has left it. That of the whole query comes last. */
  private final class Recorder extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      lastReordered = plan;
      return plan;
    }
  }

  @Override
  public Race race(String sql, int runs, Duration limit) throws SQLException {
    Runs own = new Runs();
    Runs ours = new Runs();
    for (int run = 0; run < runs; run++) {
      ours.add(() -> rowsOf(sql, true, limit));
      own.add(() -> rowsOf(sql, false, limit));
    }
    return ours.against(own, planner.plan(sql), 0);
  }

  Optional<List<List<Object>>> rowsOf(String sql, boolean usesIguazu, Duration limit) {
    spark.conf().set(IguazuExtensions.ENABLED, usesIguazu);
    CompletableFuture<List<Row>> rows =
        CompletableFuture.supplyAsync(
            () -> spark.sql(sql).collectAsList(), task -> Thread.ofPlatform().start(task));
    if (rows.copy().completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS).join()
        == null) {
      // A query starts its jobs one after another.
      while (!rows.isDone()) {
        spark.sparkContext().cancelAllJobs();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      }
      return Optional.empty();
    }
    return Optional.of(
        Lists.map(
            rows.join(),
            row ->
                IntStream.range(0, row.size()).mapToObj(row::get).map(SparkHost::plain).toList()));
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return value instanceof Integer || value instanceof Short
        ? Long.valueOf(((Number) value).longValue())
        : value instanceof java.sql.Date day ? day.toLocalDate() : value;
  }

  @Override
  public List<String> joinsNotFollowed(String sql) {
    spark.conf().set(IguazuExtensions.ENABLED, true);
    SparkPlan physical = spark.sql(sql).queryExecution().sparkPlan();
    return JoinSides.missing(
        JoinSides.of(requireNonNull(lastReordered), new SparkPlans()),
        JoinSides.of(physical, new SparkPlans()));
  }

  @Override
  public void close() throws IOException {
    planner.close();
    spark.stop();
    Folders.delete(warehouse);
  }
}
