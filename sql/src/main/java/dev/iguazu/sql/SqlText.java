package dev.iguazu.sql;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.function.Builtin;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.parser.Precedence;
import dev.iguazu.sql.syntax.Name;
import java.util.List;
import java.util.stream.Collectors;

/** Writes algebra as SQL, with only the parentheses and quotes that it needs. */
public final class SqlText {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  private SqlText() {}

  public static String of(Scalar scalar) {
    return DeepStack.call(() -> {
      SqlText writer = new SqlText();
      writer.write(scalar);
      return writer.text.toString();
    });
  }

  public static String of(AggregateCall call) {
    String order =
        call.ordering().keys().stream().map(SqlText::of).collect(Collectors.joining(", "));
    return Name.fold(call.kind().name())
        + ("(" + arguments(call.kind(), call.distinct(), call.arguments()))
        + (order.isEmpty() ? ")" : " ORDER BY " + order + ")");
  }

  /** Writes a call and, unless it is the default, its frame. A RANGE shows limits, not offsets. */
  public static String of(WindowCall call) {
    String function =
        Name.fold(call.function().toString())
            + ("(" + arguments(call.function(), call.distinct(), call.arguments()) + ")");
    Frame frame = call.frame();
    if (frame.equals(Frame.DEFAULT)) {
      return function;
    }
    return (function + " OVER (" + frame.unit())
        + (" BETWEEN " + bound(frame.start(), frame) + " AND " + bound(frame.end(), frame))
        + (frame.exclusion() == Frame.Exclusion.NO_OTHERS
            ? ")"
            : " EXCLUDE " + words(frame.exclusion()) + ")");
  }

  private static String arguments(
      WindowCall.Function function, boolean distinct, List<Scalar> arguments) {
    return function == AggregateCall.Kind.COUNT && arguments.isEmpty()
        ? "*"
        : (distinct ? "DISTINCT " : "")
            + arguments.stream().map(SqlText::of).collect(Collectors.joining(", "));
  }

  private static String bound(Frame.Bound bound, Frame frame) {
    Scalar value = bound.value();
    if (value == null) {
      return words(bound.side());
    }
    return frame.unit() == Frame.Unit.RANGE ? of(value) : of(value) + " " + bound.side();
  }

  /** Returns a keyword of several words. */
  public static String words(Enum<?> keyword) {
    return keyword.name().replace('_', ' ');
  }

  public static String of(SortKey key) {
    String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
    return of(key.column())
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() == key.descending() ? "" : nulls);
  }

  /** Returns the name of a table or a column, in quotes if it needs them. */
  public static String name(String name) {
    return Parser.isPlainName(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  private void write(Scalar scalar) {
    DeepStack.reachLevel(++depth);
    switch (scalar) {
      case Column column ->
          text.append(column.qualifier().isEmpty() ? "" : name(column.qualifier()) + ".")
              .append(name(column.name()));
      case Literal literal -> text.append(literal(literal));
      case Call call -> call(call);
      case Coalesce coalesce -> function("coalesce(", coalesce.operands());
      case Parameter parameter -> text.append(parameter);
      case Failure failure -> text.append("error(").append(string(failure.message())).append(')');
      case Subquery subquery ->
          function(
              subquery.kind() == Subquery.Kind.ANY ? "any_row(" : "only_row(", subquery.operands());
      case Comparison comparison -> {
        operand(comparison.left(), Precedence.COMPARISON);
        text.append(' ').append(comparison.operator().symbol()).append(' ');
        operand(comparison.right(), Precedence.COMPARISON);
      }
      case Arithmetic arithmetic -> {
        Precedence level = precedence(arithmetic);
        parenthesizedIf(level.isTighterThan(precedence(arithmetic.left())), arithmetic.left());
        text.append(' ').append(arithmetic.operator().symbol()).append(' ');
        operand(arithmetic.right(), level);
      }
      case And and -> chain(and.operands(), " AND ", Precedence.OR);
      case Or or -> chain(or.operands(), " OR ", Precedence.NONE);
      case Not not when isPredicate(not.operand()) -> predicate(not.operand(), " NOT");
      case Not not -> {
        text.append("NOT ");
        operand(not.operand(), Precedence.AND);
      }
      case IsNull isNull -> predicate(isNull, "");
      case InList in -> predicate(in, "");
      case Like like -> predicate(like, "");
      case Case choice -> choice(choice);
      case Cast cast -> {
        text.append("CAST(");
        write(cast.operand());
        text.append(" AS ").append(cast.type()).append(')');
      }
    }
    depth--;
  }

  private void call(Call call) {
    if (call.function() instanceof Spelling spelling) {
      spell(spelling, call.operands());
    } else if (call.function() instanceof WrittenCall written) {
      write(Spelling.ofWritten(written, call.operands()));
    } else {
      builtin(call);
    }
  }

  private void spell(Spelling spelling, List<Scalar> operands) {
    text.append(spelling.parts().getFirst());
    for (int i = 0; i < operands.size(); i++) {
      operand(operands.get(i), spelling.isInfix() ? Precedence.PRODUCT : Precedence.NONE);
      text.append(spelling.parts().get(i + 1));
    }
  }

  private void builtin(Call call) {
    String name = call.function().sqlName();
    String field = call.function() instanceof Builtin builtin ? builtin.field() : "";
    if (isInfix(call)) {
      chain(call.operands(), " " + name + " ", Precedence.PRODUCT);
    } else if (field.isEmpty()) {
      function(name + "(", call.operands());
    } else {
      function(
          name + "(" + (name.equals("extract") ? field + " FROM " : string(field) + ", "),
          call.operands());
    }
  }

  private static boolean isInfix(Call call) {
    return !Character.isLetter(call.function().sqlName().charAt(0));
  }

  private void function(String opening, List<Scalar> arguments) {
    text.append(opening);
    chain(arguments, ", ", Precedence.NONE);
    text.append(')');
  }

  /** Whether SQL negates the scalar from within, as in NOT LIKE. */
  private static boolean isPredicate(Scalar scalar) {
    return scalar instanceof IsNull || scalar instanceof InList || scalar instanceof Like;
  }

  private void predicate(Scalar predicate, String not) {
    operand(predicate.operands().getFirst(), precedence(predicate));
    if (predicate instanceof InList in) {
      text.append(not).append(" IN (");
      chain(in.values(), ", ", Precedence.NONE);
      text.append(')');
    } else if (predicate instanceof Like like) {
      text.append(not).append(" LIKE ");
      operand(like.pattern(), Precedence.PREDICATE);
      text.append(like.escape().equals("\\") ? "" : " ESCAPE " + string(like.escape()));
    } else {
      text.append(" IS").append(not).append(" NULL");
    }
  }

  private void choice(Case choice) {
    text.append("CASE");
    for (Case.Branch branch : choice.branches()) {
      text.append(" WHEN ");
      write(branch.condition());
      text.append(" THEN ");
      write(branch.result());
    }
    text.append(" ELSE ");
    write(choice.otherwise());
    text.append(" END");
  }

  private void chain(List<? extends Scalar> operands, String separator, Precedence level) {
    for (int i = 0; i < operands.size(); i++) {
      text.append(i == 0 ? "" : separator);
      operand(operands.get(i), level);
    }
  }

  /** Writes an operand that must bind more tightly than the level. */
  private void operand(Scalar operand, Precedence level) {
    parenthesizedIf(!precedence(operand).isTighterThan(level), operand);
  }

  private void parenthesizedIf(boolean needed, Scalar operand) {
    text.append(needed ? "(" : "");
    write(operand);
    text.append(needed ? ")" : "");
  }

  private static Precedence precedence(Scalar scalar) {
    return switch (scalar) {
      case Or unused -> Precedence.OR;
      case And unused -> Precedence.AND;
      case Not not -> isPredicate(not.operand()) ? precedence(not.operand()) : Precedence.NOT;
      case IsNull unused -> Precedence.TEST;
      case Call(Spelling spelling, var operands, var type) ->
          spelling.isInfix() ? Precedence.TEST : Precedence.CAST;
      case Call(WrittenCall written, var operands, var type) ->
          precedence(Spelling.ofWritten(written, operands));
      case Call call when isInfix(call) -> Precedence.PREDICATE;
      case Comparison comparison ->
          comparison.operator() == Comparison.Operator.NOT_DISTINCT
              ? Precedence.TEST
              : Precedence.COMPARISON;
      case InList unused -> Precedence.PREDICATE;
      case Like unused -> Precedence.PREDICATE;
      case Arithmetic arithmetic ->
          switch (arithmetic.operator()) {
            case ADD, SUBTRACT -> Precedence.SUM;
            case MULTIPLY, DIVIDE, MODULO -> Precedence.PRODUCT;
          };
      default -> Precedence.CAST;
    };
  }

  private static String literal(Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return "NULL";
    }
    return switch (literal.type().kind()) {
      case BOOLEAN -> value.equals(true) ? "TRUE" : "FALSE";
      case SMALLINT, INTEGER, BIGINT -> value.toString();
      // Without its point it would be read as an integer, and divide like one.
      case DECIMAL -> Values.format(value) + (literal.type().scale() == 0 ? "." : "");
      case DOUBLE -> string(Values.format(value)) + "::float8";
      case TEXT -> string((String) value);
      case DATE, TIMESTAMP, INTERVAL -> literal.type().kind() + " " + string(Values.format(value));
    };
  }

  private static String string(String value) {
    return "'" + value.replace("'", "''") + "'";
  }
}
