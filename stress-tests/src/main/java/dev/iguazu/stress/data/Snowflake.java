package dev.iguazu.stress.data;

import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * A fact table with a random tree of 59 dimensions, and reports that join parts of it. Keys favour
 * the early rows of their parents, and half of each dimension's classes follow the row's place, so
 * a filter's effect on a join is far from its share of the dimension.
 */
public final class Snowflake {
  private static final int TABLES = 60;
  private static final int KEYS_OF_FACT = 10;
  private static final int FACTS = 3_000_000;
  private static final int LARGEST_DIMENSION = 500_000;
  private static final int SMALLEST_DIMENSION = 20;
  private static final int CLASSES = 20;

  /** For each table but the first, the earlier one that refers to it. */
  private final int[] referrers = new int[TABLES];

  private final double[] rows = new double[TABLES];

  public Snowflake(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    rows[0] = FACTS;
    for (int table = 1; table < TABLES; table++) {
      referrers[table] = table <= KEYS_OF_FACT ? 0 : random.nextInt(1, table);
      double most = Math.clamp(rows[referrers[table]] / 2, SMALLEST_DIMENSION, LARGEST_DIMENSION);
      // Evenly spread over the orders of magnitude, from a thousandth of the most.
      rows[table] =
          Math.max(
              SMALLEST_DIMENSION,
              most / StrictMath.pow(table <= KEYS_OF_FACT ? 1000 : 30, random.nextDouble()));
    }
  }

  private static String nameOf(int table) {
    return table == 0 ? "fact" : "d" + table;
  }

  /** Returns the tables at a scale factor. At 1, there are three million facts. */
  public DataSet atScale(double scale) {
    DataSet.checkScale(scale);
    NumberedTable[] tables = new NumberedTable[TABLES];
    List<GeneratedTable<?>> built = new ArrayList<>();
    for (int table = TABLES - 1; table >= 0; table--) {
      NumberedTable next =
          new NumberedTable(nameOf(table), (int) Math.max(SMALLEST_DIMENSION, rows[table] * scale));
      next.number("class", DataType.INTEGER, id -> classOf(next, id));
      next.number("weight", DataType.INTEGER, id -> (long) (1000 * next.random("weight", id)));
      for (int parent = table + 1; parent < TABLES; parent++) {
        if (referrers[parent] == table) {
          next.drawnFrom(tables[parent]);
        }
      }
      tables[table] = next;
      built.add(next.build());
    }
    return new DataSet(built);
  }

  private static long classOf(NumberedTable table, int id) {
    double rank =
        table.random("follows", id) < 0.5
            ? (double) id / table.rowCount()
            : table.random("class", id);
    return (long) (rank * rank * CLASSES);
  }

  /**
   * Returns a report on the facts that reads a column of each of so many tables, and filters two to
   * four of them. It lists them in the order in which they were chosen, with JOIN for an even seed
   * and with commas for an odd one.
   */
  public String query(int size, long seed) {
    SplittableRandom random = new SplittableRandom(seed * TABLES + size);
    List<Integer> chosen = new ArrayList<>(List.of(0));
    while (chosen.size() < size) {
      int table = random.nextInt(1, TABLES);
      if (!chosen.contains(table) && chosen.contains(referrers[table])) {
        chosen.add(table);
      }
    }
    StringJoiner measures = new StringJoiner(", ");
    StringBuilder from = new StringBuilder(nameOf(0));
    List<String> conditions = new ArrayList<>();
    for (int table : chosen.subList(1, size)) {
      String name = nameOf(table);
      String link = "%s.id = %s.%s_id".formatted(name, nameOf(referrers[table]), name);
      measures.add("max(%s.weight) AS %s_weight".formatted(name, name));
      from.append(seed % 2 == 0 ? "\nJOIN " + name + " ON " + link : ", " + name);
      if (seed % 2 != 0) {
        conditions.add(link);
      }
    }
    random
        .ints(1, size)
        .distinct()
        .limit(random.nextInt(2, 5))
        .forEach(place -> conditions.add(nameOf(chosen.get(place)) + filter(random)));
    return "SELECT fact.class, count(*) AS facts, %s\nFROM %s\nWHERE %s\nGROUP BY fact.class"
        .formatted(measures, from, String.join("\n  AND ", conditions));
  }

  private static String filter(SplittableRandom random) {
    return random.nextBoolean()
        ? ".class IN (%s, %s)".formatted(random.nextInt(CLASSES / 4), random.nextInt(CLASSES))
        : ".weight < " + random.nextInt(50, 600);
  }
}
