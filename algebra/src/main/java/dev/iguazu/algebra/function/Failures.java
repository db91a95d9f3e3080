package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.type.DataType;

/** The errors that several functions share, in PostgreSQL's words. */
final class Failures {
  private static final int MAX_QUOTED_LENGTH = 100;

  private Failures() {}

  static EvaluationException divisionByZero() {
    return new EvaluationException("division by zero");
  }

  static EvaluationException outOfRange(DataType type) {
    return new EvaluationException(type + " out of range");
  }

  static EvaluationException outOfRange(String text, DataType type) {
    return new EvaluationException("value " + quote(text) + " is out of range for type " + type);
  }

  static EvaluationException invalidSyntax(String text, DataType type) {
    return new EvaluationException("invalid input syntax for type " + type + ": " + quote(text));
  }

  private static String quote(String text) {
    boolean tooLong = text.length() > MAX_QUOTED_LENGTH;
    return '"' + (tooLong ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text) + '"';
  }
}
