package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Progression;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import java.util.List;

/** A bound call of {@code generate_series}, over integers or over timestamps. */
record SeriesCall(Scalar start, Scalar stop, Scalar step, Position position) {
  static final String NAME = "generate_series";
  private static final Literal ONE = new Literal(1L, DataType.BIGINT);

  static SeriesCall of(List<Expression> arguments, ExpressionBinder binder, Position position) {
    List<Operand> given = Lists.map(arguments, binder::operand);
    if (given.size() == 3
        && Lists.any(given, operand -> !operand.isUntyped())
        && mayBe(given.get(0), DataType.TIMESTAMP)
        && mayBe(given.get(1), DataType.TIMESTAMP)
        && mayBe(given.get(2), DataType.INTERVAL)) {
      return new SeriesCall(
          given.get(0).as(DataType.TIMESTAMP),
          given.get(1).as(DataType.TIMESTAMP),
          given.get(2).as(DataType.INTERVAL),
          position);
    }
    if (given.size() < 2
        || given.size() > 3
        || !Lists.all(given, operand -> mayBe(operand, DataType.BIGINT))) {
      throw new SourceException(
          position,
          NAME + " takes two or three integers, or two dates or timestamps and an interval");
    }
    DataType type =
        given.stream()
            .filter(operand -> !operand.isUntyped())
            .map(Operand::type)
            .reduce(DataType.INTEGER, NumericTypes::widerInteger);
    Scalar step = given.size() == 3 ? given.getLast().as(type) : new Literal(1L, type);
    return new SeriesCall(given.get(0).as(type), given.get(1).as(type), step, position);
  }

  private static boolean mayBe(Operand operand, DataType type) {
    return operand.isUntyped() || Coercion.widens(operand.type(), type);
  }

  /** Returns each row of the input once for each number from 1 to a length. */
  static Relation numbering(Relation input, Column number, Scalar length) {
    return new Series(input, number, ONE, length, ONE);
  }

  DataType type() {
    return start.type();
  }

  Relation rows(Column element, Binding binding) {
    if (type().kind().isInteger()) {
      return new Series(ConstantRows.SINGLE, element, start, stop, step);
    }
    Column number = binding.computedColumn("position", DataType.BIGINT);
    return new Project(
        numbering(ConstantRows.SINGLE, number, length()),
        List.of(new Assignment(element, elementAt(number))));
  }

  Scalar length() {
    return new Call(progression().length(), List.of(start, stop, step), DataType.BIGINT);
  }

  Scalar elementAt(Column number) {
    Builtin element = progression().element();
    Call call = new Call(element, List.of(start, stop, step, number), element.result());
    return new Operand(call, false, position).as(type());
  }

  private Progression progression() {
    return type().kind().isInteger() ? Progression.OF_INTEGERS : Progression.OF_TIMESTAMPS;
  }
}
