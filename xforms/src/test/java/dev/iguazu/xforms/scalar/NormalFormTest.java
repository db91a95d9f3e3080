package dev.iguazu.xforms.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class NormalFormTest {
  private static final Column X = new Column(1, "t", "x", DataType.INTEGER);
  private static final Column Y = new Column(2, "t", "y", DataType.INTEGER);
  private static final List<@Nullable Long> VALUES = Arrays.asList(null, 0L, 1L, 2L);

  private final Random random = new Random(1);

  @Test
  void keepsTheValueOfRandomConditionsOnEveryRow() {
    for (int i = 0; i < 3_000; i++) {
      Scalar condition = condition(4);
      Scalar normal = NormalForm.of(condition);
      for (Long x : VALUES) {
        for (Long y : VALUES) {
          Function<Column, @Nullable Object> row = column -> column.equals(X) ? x : y;
          assertThat(Interpreter.evaluate(normal, row))
              .as("%s for %s and %s", condition, x, y)
              .isEqualTo(Interpreter.evaluate(condition, row));
        }
      }
    }
  }

  @Test
  void makesOneListOfAVeryLongDisjunction() {
    List<Literal> values =
        LongStream.range(0, 100_000).mapToObj(n -> new Literal(n, DataType.INTEGER)).toList();
    Scalar chain = new Or(values.stream().<Scalar>map(n -> Comparison.equal(X, n)).toList());
    assertThat(NormalForm.of(chain)).isEqualTo(new InList(X, values));
  }

  private Scalar condition(int depth) {
    Comparison.Operator[] operators = Comparison.Operator.values();
    return switch (random.nextInt(depth <= 0 ? 4 : 8)) {
      case 0 -> Comparison.equal(number(depth - 1), number(depth - 1));
      case 1 ->
          new Comparison(
              operators[random.nextInt(operators.length)], number(depth - 1), number(depth - 1));
      case 2 -> new InList(number(depth - 1), List.of(constant(), constant()));
      case 3 -> new IsNull(number(depth - 1));
      case 4 -> new Not(condition(depth - 1));
      case 5 -> new And(List.of(condition(depth - 1), condition(depth - 1)));
      default -> new Or(List.of(condition(depth - 1), condition(depth - 1), condition(0)));
    };
  }

  private Scalar number(int depth) {
    return switch (random.nextInt(depth <= 0 ? 3 : 6)) {
      case 0 -> X;
      case 1 -> Y;
      case 2 -> constant();
      case 3 -> new Coalesce(List.of(number(depth - 1), number(depth - 1), number(0)));
      case 4 ->
          new Arithmetic(Arithmetic.Operator.ADD, number(depth - 1), number(0), DataType.INTEGER);
      default -> new Case(List.of(branch(depth - 1), branch(0)), number(0));
    };
  }

  private Case.Branch branch(int depth) {
    return new Case.Branch(condition(depth), number(depth));
  }

  private Literal constant() {
    return new Literal(VALUES.get(random.nextInt(VALUES.size())), DataType.INTEGER);
  }
}
