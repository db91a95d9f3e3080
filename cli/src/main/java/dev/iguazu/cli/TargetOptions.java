package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Target;
import dev.iguazu.postgres.PostgresDatabase;
import dev.iguazu.scheduler.SearchOptions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The engine that plans are for, and a live database to take the catalog from. */
final class TargetOptions {
  static final String JDBC_HELP =
      "A PostgreSQL database, which is only read: jdbc:postgresql://host/name?user=me. The password"
          + " comes from PGPASSWORD or ~/.pgpass.";

  @Option(
      names = "--target",
      paramLabel = "ENGINE",
      description =
          "The engine that will run the plan: local (default), postgres (default with --jdbc), duckdb or spark.")
  @Nullable Target engine;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description =
          "The machines of a Spark cluster. Default: " + SearchOptions.DEFAULT_NODES + ".")
  @Nullable Integer nodes;

  @Option(names = "--jdbc", paramLabel = "URL", description = JDBC_HELP)
  @Nullable String url;

  Target target() {
    return Objects.requireNonNullElse(engine, url == null ? Target.LOCAL : Target.POSTGRES);
  }

  SearchOptions applyTo(SearchOptions options) {
    if (nodes != null && target() != Target.SPARK) {
      throw new IguazuException("--nodes is for --target spark");
    }
    return options
        .withTarget(target())
        .withNodes(Objects.requireNonNullElse(nodes, options.nodes()));
  }

  @Nullable PostgresDatabase connect() {
    return url == null ? null : PostgresDatabase.connect(url);
  }

  static void warnOfUnanalyzed(PostgresDatabase database, Terminal terminal) {
    List<String> tables = database.unanalyzedTables();
    if (!tables.isEmpty()) {
      terminal
          .err()
          .println(
              "warning: plans will be poor until you run ANALYZE on: "
                  + TextFormat.printable(String.join(", ", tables)));
    }
  }
}
