package dev.iguazu.planner;

import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.StatisticsFile;
import java.util.HashMap;
import java.util.Map;

/** All that the planner knows about the data. It is immutable, so threads can share it. */
public record Catalog(Schema schema, Statistics statistics) {
  public static final Catalog EMPTY = new Catalog(Schema.EMPTY, Statistics.NONE);

  public static Catalog fromDdl(String ddl) {
    return EMPTY.withDdl(SourceText.of("schema", ddl));
  }

  public static Catalog fromDdl(String ddl, String statisticsJson) {
    return fromDdl(ddl).withStatistics(SourceText.of("statistics", statisticsJson));
  }

  /** Returns this catalog after a script of definitions: tables, views and indexes. */
  public Catalog withDdl(SourceText script) {
    return new Catalog(Sql.define(script, schema), statistics);
  }

  /**
   * Returns this catalog with the statistics of a file in place of those of the same tables. Define
   * the tables first, so that the file's names can match them in any case.
   */
  public Catalog withStatistics(SourceText file) {
    Map<String, TableStatistics> tables = new HashMap<>(statistics.tables());
    tables.putAll(StatisticsFile.read(file, schema).tables());
    return new Catalog(schema, new Statistics(tables));
  }
}
