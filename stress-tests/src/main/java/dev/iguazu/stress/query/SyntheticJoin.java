package dev.iguazu.stress.query;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.planner.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * A seeded query that counts the rows of a join of a given shape, and its catalog.
 *
 * <p>Table 0 has ten million rows and the others from ten to a million, half of them filtered. Each
 * edge has columns of its own, so transitivity adds none, and joins like a foreign key to the later
 * of its two tables.
 */
public record SyntheticJoin(Catalog catalog, String sql) {
  public static SyntheticJoin of(JoinShape shape, int size, long seed) {
    return generate(shape, size, new Random(seed), 1e7, (_, child, _, _) -> child);
  }

  /**
   * Makes a join that is harder to order. Table 0 is like the others, a foreign key runs from the
   * larger table to the smaller but for one in ten, and another one in ten joins many rows to many.
   */
  public static SyntheticJoin irregular(JoinShape shape, int size, long seed) {
    Random source = new Random(new SplittableRandom(seed).nextLong());
    return generate(
        shape,
        size,
        source,
        randomRows(source),
        (parent, child, _, random) ->
            switch (random.nextInt(10)) {
              case 0 -> Math.max(parent, child);
              case 1 -> Math.ceil(Math.min(parent, child) / random.nextDouble(1, 20));
              default -> Math.min(parent, child);
            });
  }

  /**
   * Makes a join whose result stays near the size of table 0, as that of a real query does however
   * many tables it has: joins of one row to several make up for what the filters take away.
   */
  public static SyntheticJoin balanced(JoinShape shape, int size, long seed) {
    Random source = new Random(new SplittableRandom(seed).nextLong());
    return generate(
        shape,
        size,
        source,
        1e6,
        (_, child, growth, random) ->
            growth < 1 && random.nextBoolean()
                ? Math.ceil(child / random.nextDouble(1, 20))
                : child);
  }

  /** Chooses the number of values that an edge joins on, given the rows of its tables. */
  private interface Domain {
    double between(double parentRows, double childRows, double growthSoFar, Random random);
  }

  private static SyntheticJoin generate(
      JoinShape shape, int size, Random random, double firstRows, Domain domain) {
    List<Draft> tables = new ArrayList<>(List.of(new Draft("t0", firstRows)));
    List<String> conditions = new ArrayList<>();
    double growth = 1;
    for (int i = 1; i < size; i++) {
      Draft table = new Draft("t" + i, randomRows(random));
      for (int parent : shape.parentsOf(i, size, random)) {
        Draft other = tables.get(parent);
        double values = domain.between(other.rows, table.rows, growth, random);
        growth /= Math.min(values, Math.max(other.rows, table.rows));
        conditions.add(
            other.addColumn("to_" + i, values) + " = " + table.addColumn("from_" + parent, values));
      }
      if (random.nextBoolean()) {
        int percent = 1 + random.nextInt(100);
        conditions.add(table.addColumn("grade", 100) + " <= " + percent);
        growth *= percent / 100.0;
      }
      growth *= table.rows;
      tables.add(table);
    }
    String from = tables.stream().map(Draft::name).collect(Collectors.joining(", "));
    return new SyntheticJoin(
        catalogOf(tables),
        "SELECT count(*) FROM " + from + " WHERE " + String.join(" AND ", conditions));
  }

  private static double randomRows(Random random) {
    return Math.rint(Math.pow(10, 1 + 5 * random.nextDouble()));
  }

  private static Catalog catalogOf(List<Draft> drafts) {
    List<Table> tables = new ArrayList<>();
    Map<String, TableStatistics> statistics = new HashMap<>();
    for (Draft draft : drafts) {
      List<ColumnDefinition> columns =
          draft.columns.keySet().stream()
              .map(name -> new ColumnDefinition(name, DataType.INTEGER, false))
              .toList();
      tables.add(new Table(draft.name, columns, List.of(), List.of()));
      statistics.put(draft.name, new TableStatistics(draft.rows, draft.columns));
    }
    return new Catalog(Schema.EMPTY.with(tables), new Statistics(statistics));
  }

  private record Draft(String name, double rows, Map<String, ColumnStatistics> columns) {
    Draft(String name, double rows) {
      this(name, rows, new LinkedHashMap<>());
    }

    /** Adds a column of the numbers from 1 up, and returns its qualified name. */
    String addColumn(String column, double values) {
      columns.put(column, new ColumnStatistics(Math.min(values, rows), 0.0, 1L, (long) values));
      return name + "." + column;
    }
  }
}
