package dev.iguazu.executor;

import static dev.iguazu.executor.Database.bigint;
import static dev.iguazu.executor.Database.column;
import static dev.iguazu.executor.Database.node;
import static dev.iguazu.executor.Database.over;
import static dev.iguazu.executor.ExecutionCheck.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.NestedLoopJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.pipeline.Granularity;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecutorTest {
  @AutoClose private final Executor executor = new Executor(4, new Granularity(8, 16));
  private final Database database = new Database();

  /** Returns a join of more rows than could ever be made. */
  private PlanNode endless(PlanNode first) {
    PlanNode plan = first;
    for (int i = 0; i < 6; i++) {
      plan =
          node(
              new NestedLoopJoin(JoinType.INNER, List.of()),
              first.columns(),
              plan,
              database.numbers(1000, row -> row));
    }
    return plan;
  }

  @Test
  void aSliceStopsItsInput() {
    PlanNode plan = over(new Slice(20, 2), endless(database.numbers(1000, row -> row)));
    assertThat(rows(executor, database, plan)).containsExactly(List.of(0L), List.of(0L));
  }

  @Test
  void anErrorStopsTheOtherThreadsAndLeavesThePoolUsable() {
    PlanNode table = database.numbers(64, row -> row == 1 ? 0 : 1);
    Scalar quotient =
        new Arithmetic(Arithmetic.Operator.DIVIDE, bigint(1), column(table, 0), DataType.BIGINT);
    PlanNode failing = database.count(endless(database.compute(quotient, table)));
    for (int i = 0; i < 10; i++) {
      assertThatThrownBy(() -> rows(executor, database, failing))
          .isInstanceOf(EvaluationException.class)
          .hasMessage("division by zero");
      assertThat(rows(executor, database, database.count(table))).containsExactly(List.of(64L));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thousandsOfJoinsNeedNoStack(boolean leftDeep) {
    PlanNode plan = database.numbers(3, row -> row);
    List<Column> first = List.copyOf(plan.columns());
    for (int i = 0; i < 10_000; i++) {
      PlanNode table = database.numbers(3, row -> 2 - row);
      PlanNode left = leftDeep ? plan : table;
      PlanNode right = leftDeep ? table : plan;
      Comparison key = Comparison.equal(column(left, 0), column(right, 0));
      plan = node(new HashJoin(JoinType.INNER, List.of(key), List.of()), first, left, right);
    }
    assertThat(rows(executor, database, plan))
        .containsExactlyInAnyOrder(List.of(0L), List.of(1L), List.of(2L));
  }

  @Test
  void queriesShareThePool() throws InterruptedException, ExecutionException {
    PlanNode left = database.numbers(2000, row -> row % 100);
    PlanNode right = database.numbers(2000, row -> row % 200);
    Comparison key = Comparison.equal(column(left, 0), column(right, 0));
    PlanNode plan =
        database.count(over(new HashJoin(JoinType.INNER, List.of(key), List.of()), left, right));
    Callable<List<List<Object>>> query = () -> rows(executor, database, plan);
    try (ExecutorService callers = Executors.newFixedThreadPool(6)) {
      for (Future<List<List<Object>>> result : callers.invokeAll(Collections.nCopies(60, query))) {
        assertThat(result.get()).containsExactly(List.of(20_000L));
      }
    }
  }

  @Test
  void refusesDataThatDoesNotMatchThePlan() {
    PlanNode table = database.numbers(1, row -> row);
    Column own = column(table, 0);
    PlanNode mistyped =
        node(table.operator(), List.of(new Column(own.id(), "t", own.name(), DataType.TEXT)));
    assertThatThrownBy(() -> rows(executor, database, mistyped))
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining("is text, but its data is bigint");
    Table other =
        new Table(
            ((TableScan) table.operator()).table().name(),
            List.of(new ColumnDefinition("other", own.type(), true)));
    PlanNode missing =
        node(new TableScan(ScannedColumns.of(other, Map.of(own, 0)), "t", List.of()), List.of(own));
    assertThatThrownBy(() -> rows(executor, database, missing))
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining("\"other\"");
  }
}
