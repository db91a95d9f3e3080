package dev.iguazu.engine;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.executor.Executor;
import dev.iguazu.executor.Result;
import dev.iguazu.executor.storage.ColumnBuilder;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Outcome;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sequence of statements, each of which sees what the earlier ones defined. */
public final class Session {
  private final Planner planner;
  private final Executor executor;
  private final @Nullable FileTables files;
  private final Schema given;
  private Catalog catalog;

  Session(Planner planner, Executor executor, @Nullable FileTables files, Catalog catalog) {
    this.planner = planner;
    this.executor = executor;
    this.files = files;
    this.given = catalog.schema();
    this.catalog =
        files == null ? catalog : new Catalog(given.orElse(files::describe), catalog.statistics());
  }

  /** Plans a query, or applies a definition and returns nothing. */
  public Optional<Plan> prepare(SourceText statement, SearchOptions options) {
    return switch (planner.prepare(statement, withStatisticsFor(statement), options)) {
      case Outcome.Planned(Plan plan) -> Optional.of(plan);
      case Outcome.Defined(Catalog after) -> {
        catalog = new Catalog(after.schema(), catalog.statistics());
        yield Optional.empty();
      }
    };
  }

  /** Runs a plan. The time that it reports leaves out the loading of files. */
  public QueryResult execute(Plan plan) {
    Map<String, StoredTable> tables = new HashMap<>();
    ColumnUse.in(plan.root())
        .forEach((table, columns) -> tables.put(table.name(), rowsOf(table, columns)));
    List<Column> columns = plan.outputs().stream().map(Query.Output::column).toList();
    long start = System.nanoTime();
    Result rows = executor.execute(plan.root(), columns, name -> requireNonNull(tables.get(name)));
    return new QueryResult(plan.outputs(), rows, Duration.ofNanos(System.nanoTime() - start));
  }

  /** Adds statistics from the files for what a query reads, unless they were given. */
  private Catalog withStatisticsFor(SourceText statement) {
    FileTables source = files;
    if (source == null
        || !(Sql.bind(statement, catalog.schema()) instanceof Statement.Select(Query query))) {
      return catalog;
    }
    Map<String, TableStatistics> statistics = new HashMap<>(catalog.statistics().tables());
    ColumnUse.in(query.root())
        .forEach(
            (table, columns) -> {
              if (source.has(table)) {
                statistics.computeIfAbsent(table.name(), _ -> source.statistics(table, columns));
              }
            });
    return new Catalog(catalog.schema(), new Statistics(statistics));
  }

  private StoredTable rowsOf(Table table, Set<ColumnDefinition> columns) {
    if (files != null && (files.has(table) || given.table(table.name()).isPresent())) {
      return files.load(table, columns);
    }
    Map<String, StoredColumn> empty = new HashMap<>();
    columns.forEach(column -> empty.put(column.name(), new ColumnBuilder(column.type()).build()));
    return new StoredTable(0, empty);
  }
}
