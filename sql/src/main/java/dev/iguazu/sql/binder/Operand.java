package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;

/**
 * A bound expression that its context may still convert.
 *
 * @param isUntyped whether it is quoted text or NULL, which is text only if nothing says otherwise
 */
record Operand(Scalar scalar, boolean isUntyped, Position position) {
  /** An open parameter has room for so many digits before the point. */
  private static final int PARAMETER_DIGITS = 18;

  DataType type() {
    return scalar.type();
  }

  /**
   * Returns the value in exactly the given type. A literal is converted at once. If that fails and
   * it has a type of its own, the failure waits until it is computed, as a CASE may guard it.
   */
  Scalar as(DataType target) {
    if (type().equals(target)) {
      return scalar;
    }
    if (isUntyped && scalar instanceof Parameter open) {
      return new Parameter(open.number(), target);
    }
    Scalar zoned = isUntyped ? AsWritten.zonedTime(scalar, target) : null;
    if (zoned != null) {
      return zoned;
    }
    try {
      return scalar instanceof Literal ? evaluateAs(target) : new Cast(scalar, target);
    } catch (SourceException unconvertible) {
      if (isUntyped) {
        throw unconvertible;
      }
      return new Cast(scalar, target);
    }
  }

  /** Computes a constant in the given type. */
  Literal evaluateAs(DataType target) {
    try {
      Object value = Interpreter.evaluate(scalar);
      return new Literal(value == null ? null : Casts.cast(value, type(), target), target);
    } catch (EvaluationException e) {
      throw new SourceException(position, requireNonNull(e.getMessage()));
    }
  }

  /** Gives an untyped operand the type of its neighbour, but a number keeps all of its digits. */
  Operand typedLike(DataType neighbour) {
    if (!isUntyped) {
      return this;
    }
    if (scalar instanceof Parameter && neighbour.kind() == TypeKind.DECIMAL) {
      int digits =
          Math.clamp(
              PARAMETER_DIGITS,
              neighbour.integerDigits(),
              DataType.MAX_PRECISION - neighbour.scale());
      return new Operand(as(NumericTypes.decimal(digits, neighbour.scale())), false, position);
    }
    Scalar typed =
        neighbour.kind() == TypeKind.DECIMAL
                && scalar instanceof Literal(String text, DataType unused)
            ? Literals.number(text.strip(), position)
            : as(neighbour);
    return new Operand(typed, false, position);
  }

  boolean isConstant() {
    return scalar instanceof Literal
        || (scalar.columns().isEmpty() && Trees.subqueriesOf(List.of(scalar)).isEmpty());
  }

  /** Returns the value, which {@code user} needs to be of a type. */
  Scalar require(DataType needed, String user) {
    if (!isUntyped && type().kind() != needed.kind()) {
      throw new SourceException(position, user + " needs " + needed + ", not " + type());
    }
    return as(needed);
  }

  /** Returns the value as a bigint, which {@code user} needs to be some integer. */
  Scalar requireCount(String user) {
    return type().kind().isInteger() ? as(DataType.BIGINT) : require(DataType.BIGINT, user);
  }
}
