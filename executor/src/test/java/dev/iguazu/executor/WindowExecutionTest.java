package dev.iguazu.executor;

import static dev.iguazu.executor.Database.bigint;
import static dev.iguazu.executor.Database.column;
import static dev.iguazu.executor.Database.node;
import static dev.iguazu.executor.Database.over;
import static dev.iguazu.executor.ExecutionCheck.forSeeds;
import static dev.iguazu.executor.RandomValues.TYPES;
import static dev.iguazu.executor.RandomValues.pick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.SlideWindow;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Frame.Side;
import dev.iguazu.algebra.scalar.Frame.Unit;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.algebra.scalar.WindowCall.Positional;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WindowExecutionTest {
  @RegisterExtension static final ExecutionCheck CHECK = new ExecutionCheck();

  private static final Frame.Bound CURRENT = new Frame.Bound(Side.CURRENT_ROW, null);

  @Test
  void everyFunctionOverEveryFrame() {
    forSeeds(
        500,
        (random, database) -> {
          RandomValues keys = new RandomValues(random, pick(random, List.of(3, 30)), 0.1, 0);
          RandomValues values = RandomValues.varied(random);
          PlanNode table =
              database.table(
                  pick(random, List.of(0, 1, 15, 60)),
                  TYPES,
                  (_, type) -> (type.kind().isInteger() ? keys : values).next(type));
          List<Column> columns = List.copyOf(table.columns());
          List<Column> partition = columns.subList(0, random.nextInt(3));
          SortKey key =
              new SortKey(
                  columns.get(TYPES.indexOf(DataType.BIGINT)),
                  random.nextBoolean(),
                  random.nextBoolean());
          List<WindowCall> calls =
              Stream.generate(() -> call(random, database, columns, frame(random, key)))
                  .limit(4)
                  .toList();
          CHECK.inOrder(database, window(table, partition, key, calls));
        });
  }

  private static PlanNode window(
      PlanNode table, List<Column> partition, SortKey key, List<WindowCall> calls) {
    Ordering all =
        new Ordering(Lists.concatenate(Ordering.ascending(partition).keys(), List.of(key)));
    return node(
        new SlideWindow(partition, new Ordering(List.of(key)), calls),
        table.columns().union(calls.stream().map(WindowCall::column).toList()),
        over(new Sort(all), table));
  }

  private static WindowCall call(
      Random random, Database database, List<Column> columns, Frame frame) {
    if (random.nextBoolean()) {
      AggregateCall call = AggregateExecutionTest.randomCall(random, database, columns);
      return new WindowCall(call.column(), call.kind(), call.arguments(), call.distinct(), frame);
    }
    Positional function = pick(random, List.of(Positional.values()));
    Column value = pick(random, columns);
    Scalar number =
        pick(random, List.of(bigint(1), bigint(3), bigint(7), new Literal(null, DataType.BIGINT)));
    Scalar offset = random.nextBoolean() ? number : columns.get(TYPES.indexOf(DataType.BIGINT));
    Scalar fallback = new Literal(RandomValues.varied(random).next(value.type()), value.type());
    List<Scalar> arguments =
        switch (function) {
          case NTILE -> List.of(number);
          case LAG, LEAD -> List.of(value, offset, fallback);
          case FIRST_VALUE, LAST_VALUE -> List.of(value);
          case NTH_VALUE -> List.of(value, number);
          default -> List.of();
        };
    DataType type =
        switch (function) {
          case ROW_NUMBER, RANK, DENSE_RANK -> DataType.BIGINT;
          case PERCENT_RANK, CUME_DIST -> DataType.DOUBLE;
          case NTILE -> DataType.INTEGER;
          default -> value.type();
        };
    return new WindowCall(database.newColumn(type), function, arguments, false, frame);
  }

  private static Frame frame(Random random, SortKey key) {
    Unit unit = pick(random, List.of(Unit.values()));
    List<Side> sides = List.of(Side.values());
    int start = random.nextInt(4);
    int end = random.nextInt(Math.max(1, start), 5);
    return new Frame(
        unit,
        bound(unit, sides.get(start), random.nextInt(9), key),
        bound(unit, sides.get(end), random.nextInt(9), key),
        random.nextBoolean()
            ? Frame.Exclusion.NO_OTHERS
            : pick(random, List.of(Frame.Exclusion.values())));
  }

  private static Frame.Bound bound(Unit unit, Side side, long offset, SortKey key) {
    if (side != Side.PRECEDING && side != Side.FOLLOWING) {
      return new Frame.Bound(side, null);
    }
    long shift = (side == Side.PRECEDING) == key.descending() ? offset : -offset;
    Scalar limit =
        new Arithmetic(Arithmetic.Operator.ADD, key.column(), bigint(shift), DataType.BIGINT);
    return new Frame.Bound(side, unit == Unit.RANGE ? limit : bigint(offset));
  }

  private static List<List<Object>> maxima(
      int rows, Unit unit, Function<SortKey, Frame.Bound> start) {
    Database database = new Database();
    PlanNode table = database.numbers(rows, row -> row);
    SortKey key = new SortKey(column(table, 0), true, true);
    Frame frame = new Frame(unit, start.apply(key), CURRENT, Frame.Exclusion.NO_OTHERS);
    WindowCall max =
        new WindowCall(
            database.newColumn(DataType.BIGINT),
            AggregateCall.Kind.MAX,
            List.of(key.column()),
            false,
            frame);
    try (Executor executor = new Executor(2)) {
      return ExecutionCheck.rows(executor, database, window(table, List.of(), key, List.of(max)));
    }
  }

  @Test
  void wideFramesSlideOverManyRows() {
    assertThat(maxima(200_000, Unit.ROWS, key -> bound(Unit.ROWS, Side.PRECEDING, 100_000, key)))
        .hasSize(200_000)
        .allMatch(row -> row.get(1).equals(Math.min((Long) row.get(0) + 100_000, 199_999)));
  }

  @Test
  void refusesNegativeAndNullOffsets() {
    assertThatThrownBy(
            () -> maxima(3, Unit.GROUPS, key -> bound(Unit.GROUPS, Side.PRECEDING, -1, key)))
        .hasMessage("frame starting offset must not be negative");
    assertThatThrownBy(
            () -> maxima(3, Unit.RANGE, key -> bound(Unit.RANGE, Side.PRECEDING, -1, key)))
        .hasMessage("invalid preceding or following size in window function");
    assertThatThrownBy(() ->
            maxima(
                3,
                Unit.ROWS,
                _ -> new Frame.Bound(Side.PRECEDING, new Literal(null, DataType.BIGINT))))
        .hasMessage("frame starting offset must not be null");
  }
}
