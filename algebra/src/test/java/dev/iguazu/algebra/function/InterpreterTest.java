package dev.iguazu.algebra.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpreterTest {
  private static final Literal UNKNOWN = new Literal(null, DataType.BOOLEAN);
  private static final Scalar FAILING =
      new Cast(new Literal("maybe", DataType.TEXT), DataType.BOOLEAN);

  @ParameterizedTest
  @CsvSource({"true, , , true", "false, , false, ", ", , , ", "true, false, false, true"})
  void logicHasThreeValues(Boolean a, Boolean b, Boolean and, Boolean or) {
    List<Scalar> operands =
        List.of(new Literal(a, DataType.BOOLEAN), new Literal(b, DataType.BOOLEAN));
    for (List<Scalar> each : List.of(operands, operands.reversed())) {
      assertThat(Interpreter.evaluate(new And(each))).isEqualTo(and);
      assertThat(Interpreter.evaluate(new Or(each))).isEqualTo(or);
    }
  }

  @Test
  void nullPassesThroughAllButItsTest() {
    assertThat(Interpreter.evaluate(new Not(UNKNOWN))).isNull();
    assertThat(Interpreter.evaluate(Comparison.equal(UNKNOWN, UNKNOWN))).isNull();
    assertThat(Interpreter.evaluate(new IsNull(UNKNOWN))).isEqualTo(true);
  }

  @Test
  void aNullInAListMattersOnlyWithoutAMatch() {
    List<Literal> list = List.of(UNKNOWN, Literal.TRUE);
    assertThat(Interpreter.evaluate(new InList(Literal.TRUE, list))).isEqualTo(true);
    assertThat(Interpreter.evaluate(new InList(Literal.FALSE, list))).isNull();
  }

  @Test
  void caseEvaluatesOnlyWhatARowReaches() {
    List<Case.Branch> branches =
        List.of(new Case.Branch(UNKNOWN, FAILING), new Case.Branch(Literal.TRUE, Literal.FALSE));
    assertThat(Interpreter.evaluate(new Case(branches, FAILING))).isEqualTo(false);
  }

  @Test
  void textComparesByCodePoint() {
    Column text = new Column(1, "", "t", DataType.TEXT);
    Scalar less = new Comparison(Comparison.Operator.LESS, text, new Literal("😀", DataType.TEXT));
    assertThat(Interpreter.evaluate(less, column -> "\uFFFD")).isEqualTo(true);
  }
}
