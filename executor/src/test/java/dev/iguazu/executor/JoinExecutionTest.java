package dev.iguazu.executor;

import static dev.iguazu.executor.Database.column;
import static dev.iguazu.executor.Database.node;
import static dev.iguazu.executor.Database.over;
import static dev.iguazu.executor.ExecutionCheck.forSeeds;
import static dev.iguazu.executor.RandomValues.TYPES;
import static dev.iguazu.executor.RandomValues.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.NestedLoopJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class JoinExecutionTest {
  @RegisterExtension static final ExecutionCheck CHECK = new ExecutionCheck();

  /** Two tables, equalities of their first columns, and maybe a condition on their last. */
  private record Inputs(
      PlanNode left, PlanNode right, List<Comparison> keys, List<Scalar> conditions) {
    static Inputs random(Random random, Database database) {
      int keyCount = pick(random, List.of(1, 1, 2, 3));
      List<DataType> types =
          Stream.generate(() -> pick(random, TYPES)).limit(keyCount + 1).toList();
      Supplier<PlanNode> table =
          () ->
              database.table(
                  pick(random, List.of(0, 1, 20, 60, 60)), types, RandomValues.varied(random));
      PlanNode left = table.get();
      PlanNode right = table.get();
      List<Comparison> keys =
          IntStream.range(0, keyCount)
              .mapToObj(i -> Comparison.equal(column(left, i), column(right, i)))
              .toList();
      Scalar less =
          new Comparison(Comparison.Operator.LESS, column(left, keyCount), column(right, keyCount));
      return new Inputs(left, right, keys, random.nextBoolean() ? List.of() : List.of(less));
    }
  }

  private static PlanNode withSomeColumns(Random random, PlanNode join) {
    List<Column> kept = join.columns().stream().filter(_ -> random.nextBoolean()).toList();
    return node(join.operator(), kept, join.input(), join.right());
  }

  @Test
  void hashJoin() {
    forSeeds(
        600,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          PlanNode join =
              over(new HashJoin(JoinType.INNER, in.keys, in.conditions), in.left, in.right);
          CHECK.inAnyOrder(database, withSomeColumns(random, join));
        });
  }

  private static JoinType typeOf(JoinKind kind, Scalar test, Database database) {
    return switch (kind) {
      case MARK -> new JoinType(kind, test, database.newColumn(DataType.BOOLEAN));
      case NULL_AWARE_ANTI -> new JoinType(kind, test, null);
      default -> JoinType.of(kind);
    };
  }

  private static PlanNode joined(
      PhysicalOperator.JoinOperator join, PlanNode left, PlanNode right) {
    return node(join, join.type().columns(left.columns(), right.columns()), left, right);
  }

  @ParameterizedTest
  @EnumSource
  void everyKindByEveryMethod(JoinKind kind) {
    forSeeds(
        150,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          Comparison last = in.keys.getLast();
          Scalar test =
              pick(
                  random,
                  List.of(
                      last,
                      last,
                      last.mirrored(),
                      Comparison.notDistinct(last.left(), last.right()),
                      new Comparison(Comparison.Operator.LESS, last.left(), last.right()),
                      And.of(List.copyOf(in.keys))));
          JoinType type = typeOf(kind, test, database);
          List<Comparison> keys =
              in.keys.stream()
                  .limit(random.nextInt(in.keys.size() + 1))
                  .map(key ->
                      random.nextInt(3) == 0
                          ? Comparison.notDistinct(key.left(), key.right())
                          : key)
                  .toList();
          PlanNode left = sorted(in.left, keys.size());
          PlanNode right = sorted(in.right, keys.size());
          for (PlanNode join :
              List.of(
                  joined(new HashJoin(type, keys, in.conditions), in.left, in.right),
                  joined(new HashJoin(type, keys, in.conditions).partitioned(), in.left, in.right),
                  joined(new MergeJoin(type, keys, in.conditions), left, right),
                  joined(
                      new NestedLoopJoin(type, Lists.concatenate(keys, in.conditions)),
                      left,
                      right))) {
            CHECK.inAnyOrder(database, random.nextBoolean() ? join : withSomeColumns(random, join));
          }
        });
  }

  /** There are ten billion matches, too many to go through. */
  @ParameterizedTest
  @CsvSource({
    "SEMI,100000",
    "ANTI,100000",
    "MARK,200000",
    "NULL_AWARE_ANTI,0",
    "RIGHT_SEMI,100000",
    "RIGHT_ANTI,100000"
  })
  void oneMatchIsEnough(JoinKind kind, long rows) {
    Database database = new Database();
    Supplier<PlanNode> table =
        () ->
            database.table(
                200_000, List.of(DataType.TEXT), (row, _) -> row % 2 == 0 ? "same" : null);
    PlanNode left = table.get();
    PlanNode right = table.get();
    Comparison equal = Comparison.equal(column(left, 0), column(right, 0));
    JoinType type = typeOf(kind, equal, database);
    List<Comparison> keys = type.test().equals(equal) ? List.of() : List.of(equal);
    PlanNode count = database.count(joined(new HashJoin(type, keys, List.of()), left, right));
    try (Executor executor = new Executor(2)) {
      assertThat(ExecutionCheck.rows(executor, database, count)).containsExactly(List.of(rows));
    }
  }

  @Test
  void hashJoinOnComputedKeys() {
    forSeeds(
        100,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          List<Comparison> keys =
              in.keys.stream()
                  .map(key -> (Comparison) key.mapOperands(side -> new Cast(side, DataType.TEXT)))
                  .toList();
          CHECK.inAnyOrder(
              database, over(new HashJoin(JoinType.INNER, keys, in.conditions), in.left, in.right));
        });
  }

  @Test
  void hashJoinOnUniqueKeysThatAreDenseOrSparse() {
    for (long step : new long[] {1, 37, 1L << 40}) {
      Database database = new Database();
      PlanNode left = database.numbers(700, row -> (row - 100) * step);
      PlanNode right = database.numbers(500, row -> row * 7919 % 500 * step);
      List<Comparison> keys = List.of(Comparison.equal(column(left, 0), column(right, 0)));
      CHECK.inAnyOrder(database, over(new HashJoin(JoinType.INNER, keys, List.of()), left, right));
    }
  }

  @Test
  void mergeJoinKeepsTheOrder() {
    forSeeds(
        400,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          PlanNode left = sorted(in.left, in.keys.size());
          PlanNode right = sorted(in.right, in.keys.size());
          CHECK.inOrder(
              database,
              withSomeColumns(
                  random,
                  over(new MergeJoin(JoinType.INNER, in.keys, in.conditions), left, right)));
        });
  }

  private static PlanNode sorted(PlanNode table, int keyCount) {
    return over(
        new Sort(Ordering.ascending(table.columns().stream().limit(keyCount).toList())), table);
  }

  @Test
  void nestedLoopJoin() {
    forSeeds(
        100,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          PlanNode join =
              over(new NestedLoopJoin(JoinType.INNER, in.conditions), in.left, in.right);
          CHECK.inAnyOrder(database, withSomeColumns(random, join));
          CHECK.inOrder(
              database, database.count(node(join.operator(), List.of(), in.left, in.right)));
        });
  }

  @Test
  void bushyTreesOfJoins() {
    forSeeds(100, (random, database) -> CHECK.inAnyOrder(database, tree(random, database, 5)));
  }

  private static PlanNode tree(Random random, Database database, int tables) {
    if (tables == 1) {
      return database.table(
          20, List.of(DataType.INTEGER, DataType.INTEGER), new RandomValues(random, 8, 0.1, 0));
    }
    int onLeft = random.nextInt(1, tables);
    PlanNode left = tree(random, database, onLeft);
    PlanNode right = tree(random, database, tables - onLeft);
    Function<PlanNode, Column> any =
        input ->
            pick(
                random,
                input.columns().stream().filter(it -> it.type().kind().isInteger()).toList());
    Comparison key = Comparison.equal(any.apply(left), any.apply(right));
    Scalar differ =
        new Comparison(Comparison.Operator.NOT_EQUAL, any.apply(left), any.apply(right));
    JoinKind kind =
        random.nextBoolean() ? JoinKind.INNER : pick(random, List.of(JoinKind.values()));
    return joined(
        new HashJoin(
            typeOf(kind, differ, database),
            List.of(key),
            random.nextBoolean() ? List.of() : List.of(differ)),
        left,
        right);
  }
}
