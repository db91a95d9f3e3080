package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Like;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Binds calls of scalar functions. Those that are not plain {@link Overloads} are spelled out. */
final class Functions {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "ceiling", "ceil",
          "pow", "power",
          "log10", "log",
          "char_length", "length",
          "character_length", "length",
          "trim", "btrim");

  private Functions() {}

  /** A name that users have given functions means those alone. */
  static Scalar bind(
      String name, List<UserFunction> users, List<Operand> arguments, Position position) {
    return users.isEmpty()
        ? bind(name, arguments, position)
        : new Overloads(name, arguments, position).resolveAmong(users);
  }

  static Scalar bind(String name, List<Operand> arguments, Position position) {
    Overloads call = new Overloads(name, arguments, position);
    int count = arguments.size();
    if (count == 0) {
      throw call.mismatch();
    }
    Operand first = arguments.getFirst();
    Operand last = arguments.getLast();
    return switch (name) {
      case "coalesce" -> count == 1 ? first.scalar() : new Coalesce(unified(name, arguments));
      case "greatest", "least" -> extreme(name, unified(name, arguments));
      case "nullif" -> nullIf(unified(name, call.exactly(2)));
      case "mod" ->
          Calculations.of(Arithmetic.Operator.MODULO, call.exactly(2).getFirst(), last, position);
      case "round", "trunc" -> count == 2 ? toPlaces(call, first, last) : call.resolve(name);
      case "||" -> concatenation(call);
      case "concat", "concat_ws" -> joined(call);
      case "position" -> call.resolve("strpos", "", call.exactly(2).reversed());
      case "ilike" -> likeIgnoringCase(call);
      case "extract", "date_trunc" -> ofField(name, call);
      case "date_part" ->
          new Operand(ofField("extract", call), false, position).as(DataType.DOUBLE);
      default -> call.resolve(SYNONYMS.getOrDefault(name, name));
    };
  }

  private static List<Scalar> unified(String name, List<Operand> arguments) {
    return Coercion.unify(arguments, name.toUpperCase(Locale.ROOT) + " cannot mix %s and %s");
  }

  private static Scalar extreme(String name, List<Scalar> values) {
    DataType type = values.getFirst().type();
    return new Call(Builtins.extreme(name.equals("greatest"), type), values, type);
  }

  /** A CASE runs faster, but repeats the value, so that nesting would double its size. */
  private static Scalar nullIf(List<Scalar> pair) {
    Scalar value = pair.getFirst();
    if (!(value instanceof Column)) {
      return new Call(Builtins.nullIf(value.type()), pair, value.type());
    }
    Scalar isEqual = Comparison.equal(value, pair.getLast());
    return new Case(List.of(new Case.Branch(isEqual, new Literal(null, value.type()))), value);
  }

  /** A constant number of places is the result's scale, and rounding to it is just a cast. */
  private static Scalar toPlaces(Overloads call, Operand number, Operand places) {
    if (!(number.isUntyped() || number.type().kind().isNumeric())
        || !(places.isUntyped() || places.type().kind().isInteger())) {
      throw call.mismatch();
    }
    Operand exact = new Operand(TypeNames.toUnsizedDecimal(number), false, number.position());
    if (!(places.as(DataType.BIGINT) instanceof Literal(Long wanted, DataType unused))) {
      return call.resolve(call.name(), "", List.of(exact, places));
    }
    int digits = NumericTypes.integerDigits(exact.scalar()) + 1;
    int widestScale =
        Math.max(
            Math.max(exact.type().scale(), NumericTypes.QUOTIENT_SCALE),
            DataType.MAX_PRECISION - digits);
    DataType type = NumericTypes.decimal(digits, Math.clamp(wanted, 0, widestScale));
    if (call.name().equals("round") && wanted >= 0) {
      return exact.as(type);
    }
    return new Operand(
            call.resolve(call.name(), "", List.of(exact, places)), false, call.position())
        .as(type);
  }

  /** One side must be text, and the other is cast to it. */
  private static Scalar concatenation(Overloads call) {
    if (call.exactly(2).stream().noneMatch(side -> side.type().kind() == TypeKind.TEXT)) {
      throw call.mismatch();
    }
    return call.resolve(
        "||",
        "",
        Lists.map(
            call.arguments(), side -> new Operand(side.as(DataType.TEXT), false, side.position())));
  }

  /** Binds a function that takes any number of values of any type. */
  private static Scalar joined(Overloads call) {
    List<Scalar> values = Lists.map(call.arguments(), Operand::scalar);
    if (call.name().equals("concat_ws")
        && (values.size() < 2 || values.getFirst().type().kind() != TypeKind.TEXT)) {
      throw call.mismatch();
    }
    return new Call(Builtins.named(call.name()).getFirst(), values, DataType.TEXT);
  }

  /** Takes a text, a pattern and perhaps an escape character. */
  private static Scalar likeIgnoringCase(Overloads call) {
    List<Operand> arguments = call.arguments();
    if (arguments.size() < 2 || arguments.size() > 3) {
      throw call.mismatch();
    }
    String escape = arguments.size() == 2 ? "\\" : constantText(arguments.getLast(), "ESCAPE");
    // The escape is lowered with the pattern, and would then be taken for the letter.
    if (escape.codePoints().count() > 1
        || !escape.toLowerCase(Locale.ROOT).equals(escape.toUpperCase(Locale.ROOT))) {
      throw new SourceException(
          arguments.getLast().position(),
          "the escape of ILIKE must be one character, and no letter");
    }
    return new Like(
        call.resolve("lower", "", arguments.subList(0, 1)),
        call.resolve("lower", "", arguments.subList(1, 2)),
        escape);
  }

  private static Scalar ofField(String function, Overloads call) {
    Operand unit = call.exactly(2).getFirst();
    String word = constantText(unit, "the unit of " + call.name());
    String field = Builtins.fieldNamed(word);
    if (Builtins.named(function).stream().noneMatch(overload -> overload.field().equals(field))) {
      throw new SourceException(unit.position(), call.name() + " has no unit \"" + word + "\"");
    }
    return call.resolve(function, field, call.arguments().subList(1, 2));
  }

  private static String constantText(Operand operand, String role) {
    if (operand.scalar() instanceof Literal(String text, DataType unused)) {
      return text;
    }
    throw new SourceException(operand.position(), role + " must be a constant text");
  }
}
