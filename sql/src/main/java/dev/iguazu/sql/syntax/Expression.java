package dev.iguazu.sql.syntax;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Comparison;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Parentheses leave no trace, and {@code a NOT IN b} is {@code NOT (a IN b)}. */
public sealed interface Expression {
  /** The deepest nesting allowed, which lets everything that walks an expression recurse. */
  int MAX_DEPTH = 500;

  /** Returns the place of the operator, or of the start if there is none. */
  Position position();

  /** Returns the refusal of nesting beyond {@link #MAX_DEPTH}. */
  static SourceException tooDeep(Position position) {
    return new SourceException(
        position,
        "nested more than "
            + MAX_DEPTH
            + " levels deep; each operator in a chain such as a + b + c is a level");
  }

  /** {@code column} or {@code table.column}. */
  record ColumnReference(@Nullable Name table, Name column) implements Expression {
    @Override
    public Position position() {
      return (table == null ? column : table).position();
    }
  }

  /** A number without a sign. */
  record Numeral(String digits, Position position) implements Expression {}

  /** Quoted text, whose type depends on where it stands. */
  record Text(String value, Position position) implements Expression {}

  /** {@code $1}, or the first {@code ?}. */
  record Parameter(int number, Position position) implements Expression {}

  /** TRUE or FALSE. */
  record Truth(boolean value, Position position) implements Expression {}

  /** NULL, whose type depends on where it stands. */
  record Null(Position position) implements Expression {}

  /** DEFAULT, as a value that INSERT or UPDATE gives to a column. */
  record Default(Position position) implements Expression {}

  /** Unary minus or plus. */
  record Sign(boolean negative, Expression operand, Position position) implements Expression {}

  /** Binary arithmetic. */
  record Calculation(
      Arithmetic.Operator operator, Expression left, Expression right, Position position)
      implements Expression {}

  /** A comparison, which may be IS NOT DISTINCT FROM. */
  record Comparing(
      Comparison.Operator operator, Expression left, Expression right, Position position)
      implements Expression {}

  /** A whole chain of ANDs, or of ORs. */
  record Junction(boolean and, List<Expression> operands, Position position)
      implements Expression {}

  /** NOT. */
  record Not(Expression operand, Position position) implements Expression {}

  /** IS NULL. */
  record IsNull(Expression operand, Position position) implements Expression {}

  /** IS TRUE, IS FALSE or, if the truth is null, IS UNKNOWN. */
  record Is(Expression operand, @Nullable Boolean truth, Position position) implements Expression {}

  /** BETWEEN. */
  record Between(Expression operand, Expression low, Expression high, Position position)
      implements Expression {}

  /** IN with a list. */
  record In(Expression operand, List<Expression> values, Position position) implements Expression {}

  /** LIKE. */
  record Like(
      Expression operand, Expression pattern, @Nullable Expression escape, Position position)
      implements Expression {}

  /** CASE. With an operand, each WHEN holds a value to compare it with. */
  record Case(
      @Nullable Expression operand, List<When> branches, Expression otherwise, Position position)
      implements Expression {}

  /** One branch of a CASE. */
  record When(Expression test, Expression result) {}

  /** {@code CAST(x AS type)}, {@code x::type} or {@code type 'text'}. */
  record Cast(Expression operand, TypeName type, Position position) implements Expression {}

  /** {@code (a, b)} or {@code ROW(a, b)}. */
  record Row(List<Expression> values, Position position) implements Expression {}

  /** A query that stands for its only row. */
  record Subquery(QuerySyntax query, Position position) implements Expression {}

  /** EXISTS. */
  record Exists(QuerySyntax query, Position position) implements Expression {}

  /** A comparison with ALL or ANY of a query's rows. IN is {@code = ANY}. */
  record Quantified(
      Comparison.Operator operator,
      Expression operand,
      boolean all,
      QuerySyntax query,
      Position position)
      implements Expression {}

  /**
   * A call of a function, or an operator or special form that means one, such as {@code a || b}.
   *
   * @param star for {@code count(*)}
   */
  record Call(
      Name function,
      List<Expression> arguments,
      boolean star,
      boolean distinct,
      List<QuerySyntax.Order> order,
      @Nullable Expression filter,
      @Nullable WindowSyntax over)
      implements Expression {
    /** Returns a call that has nothing but arguments. */
    public static Call of(String function, List<Expression> arguments, Position position) {
      return new Call(
          new Name(function, false, position), arguments, false, false, List.of(), null, null);
    }

    @Override
    public Position position() {
      return function.position();
    }
  }
}
