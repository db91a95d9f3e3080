package dev.iguazu.stress.harness;

import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.planner.Catalog;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.RandomDatabase;
import dev.iguazu.stress.query.SyntheticJoin;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** The queries of a stress test. */
@FunctionalInterface
interface Workload {
  record Pick(SourceText sql, Catalog catalog) {}

  /** Returns the query with a number. All its randomness comes from the given source. */
  Pick pick(long number, SplittableRandom random);

  /** Takes some queries in turn. */
  static Workload of(List<SourceText> queries, Catalog catalog) {
    return (number, _) -> new Pick(queries.get((int) (number % queries.size())), catalog);
  }

  /** Mixes all kinds of SQL with joins that are large enough for many jobs to run at once. */
  static Workload generated() {
    List<RandomDatabase> databases = LongStream.range(0, 8).mapToObj(RandomDatabase::new).toList();
    List<Catalog> catalogs =
        databases.stream()
            .map(database -> Catalog.fromDdl(String.join(";", database.definitions())))
            .toList();
    List<JoinShape> shapes = List.of(JoinShape.values());
    return (_, random) -> {
      if (random.nextInt(5) < 3) {
        int database = random.nextInt(databases.size());
        String sql = databases.get(database).query(random.nextLong()).sql();
        return new Pick(SourceText.of("generated", sql), catalogs.get(database));
      }
      JoinShape shape = shapes.get(random.nextInt(shapes.size()));
      int most = (shape == JoinShape.CLIQUE ? 8 : 11) + (random.nextInt(8) == 0 ? 3 : 0);
      int size =
          shape != JoinShape.CLIQUE && random.nextInt(40) == 0
              ? random.nextInt(20, 80)
              : random.nextInt(3, most + 1);
      SyntheticJoin join = SyntheticJoin.irregular(shape, size, random.nextLong());
      // Without statistics all tables are alike, and many plans tie.
      Catalog catalog =
          random.nextInt(3) == 0
              ? new Catalog(join.catalog().schema(), Statistics.NONE)
              : join.catalog();
      return new Pick(SourceText.of("generated", join.sql()), catalog);
    };
  }
}
