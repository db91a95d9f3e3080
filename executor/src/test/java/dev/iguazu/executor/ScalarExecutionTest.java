package dev.iguazu.executor;

import static dev.iguazu.executor.Database.bigint;
import static dev.iguazu.executor.Database.column;
import static dev.iguazu.executor.Database.node;
import static dev.iguazu.executor.Database.over;
import static dev.iguazu.executor.Database.where;
import static dev.iguazu.executor.ExecutionCheck.forSeeds;
import static dev.iguazu.executor.RandomValues.TYPES;
import static dev.iguazu.executor.RandomValues.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.storage.StoredColumn;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScalarExecutionTest {
  @RegisterExtension static final ExecutionCheck CHECK = new ExecutionCheck();

  @Test
  void computesWhatTheInterpreterDoes() {
    AtomicInteger withoutError = new AtomicInteger();
    forSeeds(
        3000,
        (random, database) -> {
          PlanNode table = database.table(random.nextInt(40), TYPES, RandomValues.varied(random));
          Scalar scalar = new RandomScalars(random, table.columns()).of(pick(random, TYPES), 4);
          withoutError.addAndGet(CHECK.inOrder(database, database.compute(scalar, table)) ? 1 : 0);
        });
    assertThat(withoutError.get()).isBetween(1500, 2900);
  }

  @Test
  void filtersInOrder() {
    forSeeds(
        500,
        (random, database) -> {
          PlanNode table = database.table(random.nextInt(100), TYPES, RandomValues.varied(random));
          RandomScalars scalars = new RandomScalars(random, table.columns());
          // A filter stops at a NULL conjunct and AND does not, so their errors may differ.
          List<Scalar> conditions =
              Stream.generate(() -> scalars.predicate(1))
                  .filter(it -> !(it instanceof And))
                  .limit(3)
                  .toList();
          PlanNode scan = where(table, conditions.getFirst());
          CHECK.inOrder(
              database, over(new PhysicalOperator.Select(conditions.subList(1, 3)), scan));
        });
  }

  @Test
  void guardsKeepRowsFromErrors() {
    Database database = new Database();
    PlanNode table = database.numbers(50, row -> row % 3);
    Column x = column(table, 0);
    Scalar isZero = Comparison.equal(x, bigint(0));
    Scalar quotient = new Arithmetic(Arithmetic.Operator.DIVIDE, bigint(6), x, DataType.BIGINT);
    Scalar isThree = Comparison.equal(quotient, bigint(3));
    for (Scalar guarded :
        List.of(
            new Case(List.of(new Case.Branch(isZero, bigint(-1))), quotient),
            new Or(List.of(isZero, isThree)),
            new And(List.of(new Not(isZero), isThree)))) {
      assertThat(CHECK.inOrder(database, database.compute(guarded, table))).isTrue();
    }
    assertThat(CHECK.inOrder(database, database.compute(quotient, table))).isFalse();
  }

  @Test
  void testsNoDictionaryEntryThatNoRowBrings() {
    Database database = new Database();
    PlanNode table =
        database.table(50, List.of(DataType.TEXT), (row, _) -> row % 2 == 0 ? "7" : "x");
    Column text = column(table, 0);
    Scalar isDigit = new Not(Comparison.equal(text, new Literal("x", DataType.TEXT)));
    Scalar isSeven = Comparison.equal(new Cast(text, DataType.BIGINT), bigint(7));
    assertThat(CHECK.inOrder(database, where(table, isDigit, isSeven))).isTrue();
  }

  @Test
  void losesNoRowBySkippingBlocks() {
    Database database = new Database();
    int block = StoredColumn.BLOCK_ROWS;
    PlanNode table = database.numbers(2 * block + 5, row -> row < block ? 0 : row);
    for (Comparison.Operator operator : Comparison.Operator.values()) {
      for (long constant : new long[] {0, block, 2L * block - 1}) {
        Comparison test = new Comparison(operator, bigint(constant), column(table, 0));
        CHECK.inOrder(database, database.count(where(table, test)));
      }
    }
  }

  @Test
  void skipsNoBlockWhoseNullsAreWanted() {
    Database database = new Database();
    PlanNode table =
        database.table(50, List.of(DataType.BIGINT), (row, _) -> row % 2 == 0 ? null : 7L);
    Scalar isNull = Comparison.notDistinct(column(table, 0), new Literal(null, DataType.BIGINT));
    assertThat(CHECK.inOrder(database, where(table, isNull))).isTrue();
  }

  @Test
  void evaluatesConstantsOnOneRow() {
    Database database = new Database();
    PlanNode one = node(new PhysicalOperator.ListRows(List.of(), List.of(List.of())), List.of());
    CHECK.inOrder(database, database.compute(new Cast(bigint(5), DataType.TEXT), one));
    CHECK.inOrder(database, over(new PhysicalOperator.Select(List.of(Literal.FALSE)), one));
  }
}
