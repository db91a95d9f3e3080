package dev.iguazu.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.pipeline.Granularity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Holds executors of several thread counts and batch sizes to the {@link Reference}. */
final class ExecutionCheck implements AfterAllCallback {
  private final List<Executor> executors =
      List.of(
          new Executor(1),
          new Executor(1, new Granularity(1, 2)),
          new Executor(4, new Granularity(3, 7)),
          new Executor(3, new Granularity(16, 32)));

  @Override
  public void afterAll(ExtensionContext context) {
    executors.forEach(Executor::close);
  }

  /** Runs a case for each seed, and names the seed that fails. */
  static void forSeeds(int count, BiConsumer<Random, Database> test) {
    for (int seed = 0; seed < count; seed++) {
      try {
        test.accept(new Random(new SplittableRandom(seed).nextLong()), new Database());
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("seed " + seed, failure);
      }
    }
  }

  /** Requires the reference's rows in its order, or like it an error. Returns false on an error. */
  boolean inOrder(Database database, PlanNode plan) {
    return check(database, plan, rows -> rows);
  }

  /** Leaves out the last digits of a variance, and which of equal intervals stands for a group. */
  private static List<List<Object>> rounded(PlanNode plan, List<List<Object>> rows) {
    if (!(plan.operator() instanceof PhysicalOperator.HashAggregate
        || plan.operator() instanceof PhysicalOperator.StreamAggregate
        || plan.operator() instanceof PhysicalOperator.SlideWindow)) {
      return rows;
    }
    return rows.stream()
        .map(row ->
            row.stream()
                .map(value ->
                    value instanceof Double real
                        ? (Object) real.floatValue()
                        : Reference.asKey(value))
                .toList())
        .toList();
  }

  boolean inAnyOrder(Database database, PlanNode plan) {
    return check(database, plan, rows -> rows.stream().map(List::toString).sorted().toList());
  }

  private boolean check(
      Database database, PlanNode plan, Function<List<List<Object>>, List<?>> form) {
    List<List<Object>> expected = new ArrayList<>();
    try {
      for (Map<Column, Object> row : new Reference(database).run(plan)) {
        expected.add(
            plan.columns().stream().map(row::get).map(Reference::withoutNegativeZero).toList());
      }
    } catch (EvaluationException error) {
      for (Executor executor : executors) {
        assertThatThrownBy(() -> rows(executor, database, plan))
            .isInstanceOf(EvaluationException.class);
      }
      return false;
    }
    for (Executor executor : executors) {
      assertThat(form.apply(rounded(plan, rows(executor, database, plan))))
          .isEqualTo(form.apply(rounded(plan, expected)));
    }
    return true;
  }

  /** Runs a plan. Which of -0 and 0 stands for a group is open, so both are given as 0. */
  static List<List<Object>> rows(Executor executor, Database database, PlanNode plan) {
    List<Column> outputs = List.copyOf(plan.columns());
    Result result = executor.execute(plan, outputs, database::stored);
    return IntStream.range(0, result.rowCount())
        .mapToObj(row ->
            IntStream.range(0, outputs.size())
                .mapToObj(column -> Reference.withoutNegativeZero(result.value(row, column)))
                .toList())
        .toList();
  }
}
