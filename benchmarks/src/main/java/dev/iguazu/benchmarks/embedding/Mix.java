package dev.iguazu.benchmarks.embedding;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.planner.Catalog;
import dev.iguazu.sql.StatisticsWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** JOB, TPC-H and short lookups over one catalog, in a folder that each forked JVM reads. */
public record Mix(Path folder) {
  private static final String PROPERTY = "iguazu.mix";
  private static final String SEPARATOR = "\n;\n";
  private static final List<String> LOOKUPS =
      List.of(
          "SELECT c_name, c_acctbal FROM customer WHERE c_custkey = %d",
          "SELECT title, production_year FROM title WHERE id = %d",
          "SELECT o_totalprice, c_name FROM orders JOIN customer ON o_custkey = c_custkey WHERE o_orderkey = %d",
          "SELECT l_partkey, l_quantity FROM lineitem WHERE l_orderkey = %d ORDER BY l_linenumber",
          "SELECT count(*) FROM cast_info WHERE movie_id = %d");

  public static Mix write(
      Path folder, String ddl, Statistics statistics, List<String> job, List<String> tpch)
      throws IOException {
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("schema.sql"), ddl);
    try (Writer out = Files.newBufferedWriter(folder.resolve("stats.json"))) {
      StatisticsWriter.write(statistics, out);
    }
    Files.writeString(folder.resolve("job.sql"), String.join(SEPARATOR, job));
    Files.writeString(folder.resolve("tpch.sql"), String.join(SEPARATOR, tpch));
    return new Mix(folder);
  }

  static Mix ofThisFork() {
    return new Mix(Path.of(requireNonNull(System.getProperty(PROPERTY))));
  }

  String asJvmOption() {
    return "-D" + PROPERTY + "=" + folder;
  }

  String read(String file) {
    try {
      return Files.readString(folder.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Catalog catalog() {
    return Catalog.fromDdl(read("schema.sql"), read("stats.json"));
  }

  List<String> job() {
    return List.of(read("job.sql").split(SEPARATOR, -1));
  }

  List<String> tpch() {
    return List.of(read("tpch.sql").split(SEPARATOR, -1));
  }

  static String lookup(int key) {
    return LOOKUPS.get(key % LOOKUPS.size()).formatted(key);
  }

  /** Returns each JOB query once, and as many of each other kind, in a random order. */
  List<String> queries() {
    List<String> all = new ArrayList<>(job());
    List<String> tpch = tpch();
    for (int i = all.size(); i > 0; i--) {
      all.add(tpch.get(i % tpch.size()));
      all.add(lookup(i));
    }
    Collections.shuffle(all, new Random(1));
    return all;
  }
}
