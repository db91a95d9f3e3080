package dev.iguazu.executor;

import static dev.iguazu.executor.Database.node;
import static dev.iguazu.executor.Database.over;
import static dev.iguazu.executor.Database.where;
import static dev.iguazu.executor.ExecutionCheck.forSeeds;
import static dev.iguazu.executor.RandomValues.TYPES;
import static dev.iguazu.executor.RandomValues.pick;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OrderExecutionTest {
  @RegisterExtension static final ExecutionCheck CHECK = new ExecutionCheck();

  private static final List<Long> OFFSETS = List.of(0L, 0L, 0L, 3L, 100L, Long.MAX_VALUE);
  private static final List<Long> COUNTS = List.of(0L, 1L, 5L, 5L, 40L, Limit.ALL);

  private static PlanNode table(Random random, Database database) {
    return database.table(
        pick(random, List.of(0, 1, 30, 300, 300)), TYPES, RandomValues.varied(random));
  }

  private static Ordering ordering(Random random, PlanNode input) {
    List<Column> columns = List.copyOf(input.columns());
    return new Ordering(
        Stream.generate(() ->
                new SortKey(pick(random, columns), random.nextBoolean(), random.nextBoolean()))
            .limit(random.nextInt(1, 4))
            .toList());
  }

  private static List<Column> some(Random random, PlanNode input) {
    return input.columns().stream().filter(_ -> random.nextInt(3) == 0).toList();
  }

  @Test
  void sortIsStable() {
    forSeeds(
        300,
        (random, database) -> {
          PlanNode table = table(random, database);
          CHECK.inOrder(
              database, node(new Sort(ordering(random, table)), some(random, table), table));
        });
  }

  @Test
  void topNGivesWhatASortAndASliceWould() {
    forSeeds(
        400,
        (random, database) -> {
          PlanNode table = table(random, database);
          TopN top = new TopN(ordering(random, table), pick(random, OFFSETS), pick(random, COUNTS));
          CHECK.inOrder(database, node(top, some(random, table), table));
        });
  }

  @Test
  void ordersComputedText() {
    forSeeds(
        50,
        (random, database) -> {
          PlanNode table = table(random, database);
          PlanNode texts =
              database.compute(
                  new Cast(pick(random, List.copyOf(table.columns())), DataType.TEXT), table);
          CHECK.inOrder(database, over(new Sort(ordering(random, texts)), texts));
          CHECK.inOrder(database, over(new TopN(ordering(random, texts), 1, 6), texts));
        });
  }

  @Test
  void sliceKeepsTheOrder() {
    forSeeds(
        300,
        (random, database) -> {
          PlanNode table = table(random, database);
          PlanNode filtered = where(table, Database.column(table, 0));
          Slice slice = new Slice(pick(random, OFFSETS), pick(random, COUNTS));
          CHECK.inOrder(database, node(slice, some(random, table), filtered));
        });
  }
}
