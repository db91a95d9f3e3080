package dev.iguazu.stress.query;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The classic shapes of a join graph. Table 0 is the centre where there is one. */
public enum JoinShape {
  CHAIN,
  CYCLE,
  STAR,
  CLIQUE,
  /** Each table hangs off a random earlier one. */
  TREE;

  /** Returns the earlier tables that a table joins, in a graph of so many. */
  List<Integer> parentsOf(int table, int tables, Random random) {
    return switch (this) {
      case CHAIN -> List.of(table - 1);
      case CYCLE -> table == tables - 1 && tables > 2 ? List.of(0, table - 1) : List.of(table - 1);
      case STAR -> List.of(0);
      case CLIQUE -> IntStream.range(0, table).boxed().toList();
      case TREE -> List.of(random.nextInt(table));
    };
  }
}
