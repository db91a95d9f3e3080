package dev.iguazu.spark;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;

/** Starts Spark on the loopback address, with the extension and three analyzed tables. */
final class LocalSpark {
  /** As it is written, its first join has a hundred times the rows of any table. */
  static final String QUERY =
      "SELECT count(*), min(a.id) FROM big a JOIN big b ON a.kind = b.kind JOIN small s ON s.id = b.id JOIN kinds k ON k.id = b.kind WHERE s.name = 'n7'";

  private LocalSpark() {}

  static SparkSession start(String master, Path warehouse) {
    SparkSession spark =
        SparkSession.builder()
            .master(master)
            .config("spark.sql.extensions", "dev.iguazu.spark.IguazuExtensions")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.executor.memory", "512m")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .getOrCreate();
    Map.of(
            "big", "id, nullif(id % 100, 3) AS kind FROM range(10000)",
            "small", "id, concat('n', id) AS name FROM range(500)",
            "kinds", "id FROM range(100)")
        .forEach((table, rows) -> {
          spark.sql("CREATE TABLE " + table + " USING parquet AS SELECT " + rows);
          spark.sql("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR ALL COLUMNS");
        });
    return spark;
  }

  /** Returns the tables of a query's physical plan as it nests them, whichever side each is on. */
  static String joinsOf(SparkSession spark, String sql) {
    return joinsOf(spark.sql(sql).queryExecution().sparkPlan());
  }

  private static String joinsOf(SparkPlan node) {
    List<String> inputs =
        Scala.list(node.children()).stream().map(LocalSpark::joinsOf).sorted().toList();
    return node instanceof FileSourceScanExec scan && scan.tableIdentifier().isDefined()
        ? scan.tableIdentifier().get().table()
        : inputs.size() == 1 ? inputs.getFirst() : inputs.toString();
  }
}
