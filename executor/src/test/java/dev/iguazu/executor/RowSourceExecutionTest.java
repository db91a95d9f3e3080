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

import dev.iguazu.algebra.logical.Buffer;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator.*;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Unions, series, buffers and recursion. */
class RowSourceExecutionTest {
  @RegisterExtension static final ExecutionCheck CHECK = new ExecutionCheck();

  private static final Buffer BUFFER = new Buffer(1, "r");

  private final Database data = new Database();

  private static PlanNode append(List<Column> fields, List<PlanNode> inputs) {
    List<List<Column>> inputFields = inputs.stream().map(it -> List.copyOf(it.columns())).toList();
    return node(new Append(fields, inputFields), fields, inputs.toArray(PlanNode[]::new));
  }

  private static PlanNode read(Database database, Column like) {
    List<Column> fields = List.of(database.newColumn(like.type()));
    return node(new ReadBuffer(BUFFER, fields), fields);
  }

  private PlanNode number(long value) {
    List<Column> fields = List.of(data.newColumn(DataType.BIGINT));
    return node(new ListRows(fields, List.of(List.of(bigint(value)))), fields);
  }

  private static PlanNode iterate(
      Database database, PlanNode anchor, PlanNode step, boolean distinct) {
    List<Column> fields = List.of(database.newColumn(column(anchor, 0).type()));
    return node(
        new Iterate(BUFFER, fields, List.of(column(anchor, 0)), List.of(column(step, 0)), distinct),
        fields,
        anchor,
        step);
  }

  private List<List<Object>> rows(PlanNode plan) {
    try (Executor executor = new Executor(3)) {
      return ExecutionCheck.rows(executor, data, plan);
    }
  }

  @Test
  void nestedUnionsThatShareColumnsWithTheirInputs() {
    forSeeds(
        100,
        (random, database) -> {
          Supplier<PlanNode> table =
              () ->
                  database.table(
                      pick(random, List.of(0, 1, 40)), TYPES, RandomValues.varied(random));
          PlanNode first = table.get();
          List<Column> fields = List.copyOf(first.columns());
          PlanNode inner = append(fields, List.of(table.get(), first, first));
          PlanNode outer = append(fields, List.of(table.get(), inner, table.get()));
          CHECK.inOrder(database, outer);
          CHECK.inOrder(database, over(new Slice(random.nextInt(50), random.nextInt(50)), outer));
        });
  }

  @Test
  void aUnionOfAThousandInputs() {
    List<PlanNode> inputs = LongStream.range(0, 1000).mapToObj(this::number).toList();
    CHECK.inOrder(data, append(List.of(data.newColumn(DataType.BIGINT)), inputs));
  }

  private static PlanNode series(
      Database database, PlanNode input, Scalar start, Scalar stop, Scalar step) {
    Column number = database.newColumn(DataType.BIGINT);
    return node(
        new GenerateSeries(number, start, stop, step),
        input.columns().union(List.of(number)),
        input);
  }

  @Test
  void aSeriesForEachRow() {
    forSeeds(
        100,
        (random, database) -> {
          PlanNode table =
              database.table(
                  random.nextInt(12),
                  Collections.nCopies(3, DataType.BIGINT),
                  new RandomValues(random, 40, 0.1, 0));
          Scalar step = pick(random, List.of(bigint(1), bigint(-2), column(table, 2)));
          CHECK.inOrder(
              database, series(database, table, column(table, 0), column(table, 1), step));
        });
  }

  @Test
  void longSeries() {
    PlanNode many = series(data, number(0), bigint(1), bigint(40_000_001), bigint(1));
    assertThat(rows(data.count(many))).containsExactly(List.of(40_000_001L));
    PlanNode all =
        series(data, number(0), bigint(Long.MIN_VALUE), bigint(Long.MAX_VALUE), bigint(1));
    assertThat(rows(over(new Slice(1, 1), all))).containsExactly(List.of(0L, Long.MIN_VALUE + 1));
  }

  @Test
  void anInnerBufferHidesAnOuterOnlyInItsScope() {
    Column like = data.newColumn(DataType.BIGINT);
    PlanNode inner = materialize(number(2), read(data, like));
    PlanNode reads = append(List.of(like), List.of(read(data, like), inner, read(data, like)));
    assertThat(rows(materialize(number(1), reads)))
        .containsExactly(List.of(1L), List.of(2L), List.of(1L));
  }

  private static PlanNode materialize(PlanNode definition, PlanNode body) {
    return node(
        new Materialize(BUFFER, List.copyOf(definition.columns())),
        body.columns(),
        definition,
        body);
  }

  @Test
  void reachesAllOfAGraphWithCycles() {
    forSeeds(
        100,
        (random, database) -> {
          DataType type = pick(random, List.of(DataType.INTEGER, DataType.TEXT));
          RandomValues values = new RandomValues(random, 20, 0.1, 0);
          PlanNode anchor = database.table(random.nextInt(4), List.of(type), values);
          PlanNode edges = database.table(40, List.of(type, type), values);
          PlanNode reached = read(database, column(anchor, 0));
          List<Comparison> keys = List.of(Comparison.equal(column(reached, 0), column(edges, 0)));
          List<Column> target = List.of(column(edges, 1));
          PlanNode next =
              node(new HashJoin(JoinType.INNER, keys, List.of()), target, reached, edges);
          PlanNode step =
              pick(
                  random,
                  List.of(
                      next,
                      anchor,
                      append(target, List.of(read(database, target.getFirst()), next))));
          CHECK.inAnyOrder(database, iterate(database, anchor, step, true));
        });
  }

  private PlanNode countingUpTo(long last) {
    PlanNode anchor = number(1);
    PlanNode previous = read(data, column(anchor, 0));
    Column n = column(previous, 0);
    Scalar goesOn = new Comparison(Comparison.Operator.LESS, n, bigint(last));
    Scalar next = new Arithmetic(Arithmetic.Operator.ADD, n, bigint(1), DataType.BIGINT);
    return iterate(
        data, anchor, data.compute(next, over(new Select(List.of(goesOn)), previous)), false);
  }

  @Test
  void aRecursionEndsByItselfOrByALimit() {
    CHECK.inOrder(data, countingUpTo(50));
    assertThat(rows(over(new Slice(99, 1), countingUpTo(Long.MAX_VALUE))))
        .containsExactly(List.of(100L));
  }

  @Test
  void refusesAnEndlessRecursion() {
    assertThatThrownBy(() -> rows(data.count(countingUpTo(Long.MAX_VALUE))))
        .hasMessage("recursive query \"r\" has not ended after 1000000 rounds");
  }
}
