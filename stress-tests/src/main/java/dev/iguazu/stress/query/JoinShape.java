package dev.iguazu.stress.query;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The classic shapes of a join graph. Table 0 is the centre where there is one. */
public enum JoinShape {
  CHAIN,
  CYCLE,
  STAR,
  /** A star of stars: each table has four more hanging off it. */
  SNOWFLAKE,
  CLIQUE,
  /** Each table hangs off a random earlier one. */
  TREE,
  /** Likewise, but a third of the tables hang off two, which makes cycles. */
  MESH;

  /** Returns the earlier tables that a table joins, in a graph of so many. */
  List<Integer> parentsOf(int table, int tables, Random random) {
    return switch (this) {
      case CHAIN -> List.of(table - 1);
      case CYCLE -> table == tables - 1 && tables > 2 ? List.of(0, table - 1) : List.of(table - 1);
      case STAR -> List.of(0);
      case SNOWFLAKE -> List.of((table - 1) / 4);
      case CLIQUE -> IntStream.range(0, table).boxed().toList();
      case TREE -> List.of(random.nextInt(table));
      case MESH ->
          random.ints(random.nextInt(3) == 0 ? 2 : 1, 0, table).distinct().boxed().toList();
    };
  }
}
