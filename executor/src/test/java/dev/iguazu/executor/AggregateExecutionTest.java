package dev.iguazu.executor;

import static dev.iguazu.executor.Database.column;
import static dev.iguazu.executor.Database.node;
import static dev.iguazu.executor.Database.over;
import static dev.iguazu.executor.ExecutionCheck.forSeeds;
import static dev.iguazu.executor.RandomValues.TYPES;
import static dev.iguazu.executor.RandomValues.pick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PhysicalOperator.StreamAggregate;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.AggregateCall.Kind;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.pipeline.Granularity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AggregateExecutionTest {
  @RegisterExtension static final ExecutionCheck CHECK = new ExecutionCheck();

  private record Inputs(PlanNode table, List<Column> keys, List<AggregateCall> calls) {
    static Inputs random(Random random, Database database) {
      PlanNode table =
          database.table(
              pick(random, List.of(0, 1, 30, 200, 200)), TYPES, RandomValues.varied(random));
      List<Column> columns = new ArrayList<>(table.columns());
      Collections.shuffle(columns, random);
      List<AggregateCall> calls = new ArrayList<>();
      calls.add(new AggregateCall(database.newColumn(DataType.BIGINT), Kind.COUNT, List.of()));
      for (int i = random.nextInt(6); i > 0; i--) {
        AggregateCall call = randomCall(random, database, columns);
        if (call.kind() == Kind.STRING_AGG) {
          // Ties in the order must be equal texts, or the result would be open.
          Column text = (Column) call.arguments().getFirst();
          List<SortKey> keys =
              List.of(
                  new SortKey(
                      call.distinct() ? text : pick(random, columns),
                      random.nextBoolean(),
                      random.nextBoolean()),
                  SortKey.ascending(text));
          call =
              new AggregateCall(
                  call.column(),
                  call.kind(),
                  call.arguments(),
                  call.distinct(),
                  new Ordering(keys));
        }
        calls.add(call);
      }
      return new Inputs(table, columns.subList(0, random.nextInt(4)), calls);
    }

    PlanNode node(PhysicalOperator operator, PlanNode input) {
      List<Column> results = calls.stream().map(AggregateCall::column).toList();
      return Database.node(operator, ColumnSet.of(keys).union(results), input);
    }
  }

  static AggregateCall randomCall(Random random, Database database, List<Column> columns) {
    Column column = pick(random, columns);
    Kind kind = pick(random, List.of(Kind.values()));
    Function<DataType, Scalar> ofType =
        type -> columns.stream().filter(it -> it.type().equals(type)).findFirst().orElseThrow();
    List<Scalar> arguments =
        switch (kind) {
          case SUM, AVG -> sum(database, kind, column).arguments();
          case COUNT, MIN, MAX, ANY_VALUE ->
              List.of(random.nextInt(4) == 0 ? new Cast(column, DataType.TEXT) : column);
          case BOOL_AND, BOOL_OR -> List.of(ofType.apply(DataType.BOOLEAN));
          case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP ->
              List.of(new Cast(ofType.apply(DataType.SMALLINT), DataType.DOUBLE));
          case STRING_AGG ->
              List.of(
                  ofType.apply(DataType.TEXT),
                  new Literal(random.nextBoolean() ? ", " : null, DataType.TEXT));
        };
    DataType type =
        switch (kind) {
          case SUM, AVG -> sum(database, kind, column).column().type();
          case COUNT -> DataType.BIGINT;
          default -> arguments.getFirst().type();
        };
    return new AggregateCall(
        database.newColumn(type), kind, arguments, random.nextInt(3) == 0, Ordering.ANY);
  }

  @Test
  void varianceKeepsTheDigitsOfLargeValuesThatAreClose() {
    Database database = new Database();
    PlanNode table = database.table(100, List.of(DataType.DOUBLE), (row, _) -> 1e8 + row % 2);
    AggregateCall call =
        new AggregateCall(
            database.newColumn(DataType.DOUBLE), Kind.VAR_POP, List.of(column(table, 0)));
    PlanNode plan =
        node(new HashAggregate(List.of(), List.of(call)), List.of(call.column()), table);
    try (Executor executor = new Executor(3, new Granularity(3, 7))) {
      assertThat((Double) ExecutionCheck.rows(executor, database, plan).getFirst().getFirst())
          .isCloseTo(0.25, withinPercentage(1e-4));
    }
  }

  /** Sums only small doubles, whose sums are exact in any order. */
  private static AggregateCall sum(Database database, Kind kind, Column column) {
    DataType type = column.type();
    if (type.kind() == TypeKind.DOUBLE || !type.kind().isNumeric()) {
      Scalar value = new Cast(new Cast(new IsNull(column), DataType.INTEGER), DataType.DOUBLE);
      return new AggregateCall(database.newColumn(DataType.DOUBLE), kind, List.of(value));
    }
    boolean givesBigint = kind == Kind.SUM && Integers.max(type) <= Integer.MAX_VALUE;
    DataType result =
        givesBigint
            ? DataType.BIGINT
            : DataType.decimal(38, type.scale() + (kind == Kind.AVG ? 4 : 0));
    return new AggregateCall(database.newColumn(result), kind, List.of(column));
  }

  @Test
  void hashAggregate() {
    forSeeds(
        600,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          CHECK.inAnyOrder(database, in.node(new HashAggregate(in.keys, in.calls), in.table));
        });
  }

  @Test
  void streamAggregateKeepsTheOrderOfGroupsThatSpanMorsels() {
    forSeeds(
        400,
        (random, database) -> {
          Inputs in = Inputs.random(random, database);
          PlanNode sorted = over(new Sort(Ordering.ascending(in.keys)), in.table);
          CHECK.inOrder(database, in.node(new StreamAggregate(in.keys, in.calls), sorted));
        });
  }

  @Test
  void groupsByComputedText() {
    forSeeds(
        50,
        (random, database) -> {
          PlanNode table = database.table(200, TYPES, RandomValues.varied(random));
          PlanNode texts =
              database.compute(
                  new RandomScalars(random, table.columns()).of(DataType.TEXT, 1), table);
          CHECK.inAnyOrder(
              database, over(new HashAggregate(List.copyOf(texts.columns()), List.of()), texts));
        });
  }

  @Test
  void aSumMayPassThroughValuesThatItsTypeCannotHold() {
    Database database = new Database();
    BigDecimal greatest = new BigDecimal("9".repeat(38));
    PlanNode table =
        database.table(
            20,
            List.of(DataType.decimal(38, 0)),
            (row, _) -> row < 10 ? greatest : greatest.negate());
    AggregateCall sum = sum(database, Kind.SUM, column(table, 0));
    PlanNode plan = node(new HashAggregate(List.of(), List.of(sum)), List.of(sum.column()), table);
    assertThat(CHECK.inOrder(database, plan)).isTrue();
  }

  /** Among so many keys, some are all but sure to have the same 32-bit hash. */
  @Test
  void keepsApartKeysWhoseHashesCollide() {
    Database database = new Database();
    long[] keys = new Random(1).longs(300_000).toArray();
    PlanNode table = database.numbers(2 * keys.length, row -> keys[row % keys.length]);
    PlanNode distinct = over(new HashAggregate(List.copyOf(table.columns()), List.of()), table);
    try (Executor executor = new Executor(3)) {
      assertThat(ExecutionCheck.rows(executor, database, database.count(distinct)))
          .containsExactly(List.of((long) keys.length));
    }
  }
}
