package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.benchmarks.contender.DuckDb;
import dev.iguazu.benchmarks.contender.Postgres;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.engine.CardinalitiesFile;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.data.DataSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets the errors of Iguazu's row estimates beside PostgreSQL's, and prices those of JOB. */
final class EstimatesSection {
  private static final int TPCDS_JOINS = 300;
  private static final long TPCDS_SEED = 2;

  private static final Duration POSTGRES_LIMIT = Duration.ofSeconds(2);

  private final Path workloads;
  private final Peers peers;
  private final Planner planner;
  private final Markdown out = new Markdown();

  private EstimatesSection(Path workloads, Peers peers, Planner planner) {
    this.workloads = workloads;
    this.peers = peers;
    this.planner = planner;
  }

  static Markdown run(Path workloads, DataSet tpcds, Peers peers) throws IOException, SQLException {
    try (Planner planner = Planner.builder().cacheBytes(0).build()) {
      EstimatesSection section = new EstimatesSection(workloads, peers, planner);
      section.out.table("q-error", "joins", "median", "95th percentile", "worst");
      section.statsCeb();
      section.tpcds(tpcds);
      section.dblp();
      section.out.table(
          "JOB, C_out over the optimum", "queries", "median", "95th percentile", "worst");
      section.job("planned for C_out", planner.options().withCostModel(CostModel.COUT));
      section.job("planned by default", planner.options());
      return section.out;
    }
  }

  private void statsCeb() throws IOException, SQLException {
    Path folder = workloads.resolve("stats-ceb");
    Map<String, String> sources = new HashMap<>();
    try (Stream<Path> files = Files.list(folder.resolve("data"))) {
      files.forEach(file ->
          sources.put(
              String.valueOf(file.getFileName()).replace(".csv", "").toLowerCase(Locale.ROOT),
              "FROM " + Tables.quoted(file)));
    }
    compare(
        "STATS-CEB",
        load(folder, sources),
        Lists.map(
            records(folder.resolve("joins.csv")),
            join -> CountedJoin.ofCountQuery(join.getField("sql"), join.getField("true_rows"))));
  }

  private void tpcds(DataSet data) throws IOException, SQLException {
    Path folder = peers.scratch().resolve("tpcds-joins");
    Tables tables = Tables.generated(data, folder);
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      for (Table table : tables.catalog().schema().tables()) {
        statement.execute(
            "CREATE TABLE "
                + table.name()
                + " AS FROM "
                + Tables.quoted(folder.resolve(table.name() + ".parquet")));
      }
      compare(
          "TPC-DS",
          tables,
          new KeyJoins(tables.catalog(), statement, TPCDS_SEED).draw(TPCDS_JOINS));
    }
  }

  private void dblp() throws IOException, SQLException {
    Path folder = workloads.resolve("dblp");
    Tables tables = load(folder, StoredWorkload.dblpTables(folder));
    List<CountedJoin> joins = new ArrayList<>();
    for (NamedCsvRecord count : records(folder.resolve("counts.csv"))) {
      joins.add(CountedJoin.ofCountQuery(queryIn(folder, count), count.getField("count")));
    }
    // The others served to tune the estimates of cycles.
    compare(
        "DBLP",
        tables,
        IntStream.range(0, joins.size() / 2).mapToObj(i -> joins.get(2 * i + 1)).toList());
  }

  private Tables load(Path folder, Map<String, String> sources) throws IOException, SQLException {
    Schema schema = Catalog.fromDdl(Files.readString(folder.resolve("schema.sql"))).schema();
    return Tables.copied(
        Schema.EMPTY.with(
            schema.tables().stream().filter(table -> sources.containsKey(table.name())).toList()),
        table -> requireNonNull(sources.get(table)),
        peers.scratch().resolve(folder.getFileName()));
  }

  private void compare(String name, Tables tables, List<CountedJoin> joins) throws SQLException {
    row(
        name + ", Iguazu",
        Lists.map(
            joins,
            join -> join.errorOf(plan(join.sql(), tables.catalog(), planner.options()).rows())));
    Postgres postgres = peers.postgres();
    if (postgres != null) {
      postgres.load(tables);
      List<Double> errors = new ArrayList<>();
      for (CountedJoin join : joins) {
        postgres
            .estimatedRows(join.sql(), POSTGRES_LIMIT)
            .ifPresent(rows -> errors.add(join.errorOf(rows)));
      }
      row(name + ", PostgreSQL", errors);
    }
  }

  /**
   * Takes the queries that spell out every implied equality, as only their optimum holds for any
   * planner.
   */
  private void job(String name, SearchOptions options) throws IOException {
    Path folder = workloads.resolve("job");
    Catalog catalog = Workload.withStatistics(folder).tables().catalog();
    Map<String, Cardinalities> counts = CardinalitiesFile.read(folder.resolve("cardinalities.csv"));
    List<Double> ratios = new ArrayList<>();
    for (NamedCsvRecord optimum : records(folder.resolve("optimal-cout.csv"))) {
      if (Boolean.parseBoolean(optimum.getField("closed"))) {
        TrueCout price = new TrueCout(requireNonNull(counts.get(optimum.getField("query"))));
        ratios.add(
            price.of(plan(queryIn(folder, optimum), catalog, options))
                / Double.parseDouble(optimum.getField("cout")));
      }
    }
    row(name, ratios);
  }

  private PlanNode plan(String sql, Catalog catalog, SearchOptions options) {
    return planner.plan(Request.of(sql).withCatalog(catalog).withOptions(options)).root();
  }

  private void row(String name, List<Double> factors) {
    Tail tail = Tail.of(factors);
    out.row(
        name,
        Markdown.count(factors.size()),
        Markdown.number(tail.median()),
        Markdown.number(tail.p95()),
        Markdown.number(tail.worst()));
  }

  private static String queryIn(Path folder, NamedCsvRecord record) throws IOException {
    return Files.readString(folder.resolve("queries").resolve(record.getField("query") + ".sql"));
  }

  private static List<NamedCsvRecord> records(Path file) throws IOException {
    try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(file)) {
      return reader.stream().toList();
    }
  }
}
