package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.sql.syntax.TypeName;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the names of types mean, in a column's declaration and in a cast. */
final class TypeNames {
  private static final int TIMESTAMP_DIGITS = 6;
  static final DataType UNSIZED_DECIMAL =
      DataType.decimal(DataType.MAX_PRECISION, NumericTypes.QUOTIENT_SCALE);
  private static final Map<String, DataType> SERIALS =
      Map.of(
          "smallserial",
          DataType.SMALLINT,
          "serial",
          DataType.INTEGER,
          "bigserial",
          DataType.BIGINT);

  private TypeNames() {}

  static DataType ofColumn(TypeName type) {
    DataType serial = SERIALS.get(type.name());
    return serial == null ? resolve(type) : withSizes(0, type, serial);
  }

  /** Returns a type's name as PostgreSQL reads it. */
  static String spelling(TypeName type) {
    String name = type.name().equals("double") ? "double precision" : type.name();
    return type.modifiers().isEmpty()
        ? name
        : type.modifiers().stream()
            .map(String::valueOf)
            .collect(Collectors.joining(",", name + "(", ")"));
  }

  /** Returns what a column's type is in PostgreSQL, if Iguazu's only stands in for that. */
  static @Nullable ForeignType foreignOf(TypeName type) {
    boolean isSized = !type.modifiers().isEmpty();
    boolean standsIn =
        switch (ofColumn(type).kind()) {
          case TEXT -> true;
          case DECIMAL -> !isSized;
          case TIMESTAMP -> isSized;
          case DOUBLE -> isSized || List.of("real", "float4").contains(type.name());
          default -> false;
        };
    return standsIn ? ForeignType.named(spelling(type)) : null;
  }

  /** Returns PostgreSQL's own name for a type. */
  static String heading(TypeName type) {
    return switch (type.name()) {
      case "boolean" -> "bool";
      case "smallint" -> "int2";
      case "int", "integer" -> "int4";
      case "bigint" -> "int8";
      case "real" -> "float4";
      case "double precision", "double", "float" -> "float8";
      case "decimal", "dec" -> "numeric";
      case "char", "character" -> "bpchar";
      case "character varying", "char varying" -> "varchar";
      default -> type.name();
    };
  }

  static boolean excludesNull(TypeName type) {
    return SERIALS.containsKey(type.name());
  }

  static Scalar cast(Operand operand, TypeName name, Position position) {
    DataType type = resolve(name);
    if (!operand.isUntyped() && !Casts.isDefined(operand.type(), type)) {
      throw new SourceException(position, "cannot cast " + operand.type() + " to " + type);
    }
    boolean sized = !name.modifiers().isEmpty();
    if (type.kind() == TypeKind.TIMESTAMP
        && sized
        && name.modifiers().getFirst() < TIMESTAMP_DIGITS) {
      throw new SourceException(
          name.position(),
          "a cast to a timestamp of limited precision is not supported; cast to " + type);
    }
    if (type.kind() == TypeKind.TEXT) {
      return truncated(new Operand(operand.as(type), false, position), name);
    }
    return type.kind() == TypeKind.DECIMAL && !sized ? toUnsizedDecimal(operand) : operand.as(type);
  }

  /** The blanks that end a {@code char} mean nothing, so they are dropped rather than added. */
  private static Scalar truncated(Operand text, TypeName name) {
    boolean isChar = name.name().equals("char") || name.name().equals("character");
    if (name.modifiers().isEmpty() && !isChar) {
      return text.scalar();
    }
    long length = name.modifiers().isEmpty() ? 1 : name.modifiers().getFirst();
    Position position = name.position();
    if (length < 1) {
      throw new SourceException(position, "the length of " + name.name() + " must be at least 1");
    }
    Scalar cut =
        Functions.bind(
            "left",
            List.of(text, Calculations.constant(length, DataType.BIGINT, position)),
            position);
    return isChar
        ? Functions.bind("rtrim", List.of(new Operand(cut, false, position)), position)
        : cut;
  }

  /** A cast to plain {@code numeric} keeps an exact number as it is. */
  static Scalar toUnsizedDecimal(Operand number) {
    Operand operand = number.typedLike(UNSIZED_DECIMAL);
    DataType from = operand.type();
    return operand.as(
        from.kind().isInteger() || from.kind() == TypeKind.DECIMAL
            ? NumericTypes.decimal(NumericTypes.integerDigits(operand.scalar()), from.scale())
            : UNSIZED_DECIMAL);
  }

  private static DataType resolve(TypeName type) {
    return switch (type.name()) {
      case "boolean", "bool" -> withSizes(0, type, DataType.BOOLEAN);
      case "smallint", "int2" -> withSizes(0, type, DataType.SMALLINT);
      case "integer", "int", "int4" -> withSizes(0, type, DataType.INTEGER);
      case "bigint", "int8" -> withSizes(0, type, DataType.BIGINT);
      case "decimal", "numeric", "dec" -> decimal(type);
      case "double precision", "double", "float8", "real", "float4" ->
          withSizes(0, type, DataType.DOUBLE);
      case "float" -> withSizes(1, type, DataType.DOUBLE);
      case "text" -> withSizes(0, type, DataType.TEXT);
      case "varchar", "character varying", "char varying", "char", "character" ->
          withSizes(1, type, DataType.TEXT);
      case "interval" -> withSizes(0, type, DataType.INTERVAL);
      case "date" -> withSizes(0, type, DataType.DATE);
      case "timestamp" -> withSizes(1, type, DataType.TIMESTAMP);
      default ->
          throw new SourceException(
              type.position(), "the type " + type.name() + " is not supported");
    };
  }

  private static DataType withSizes(int most, TypeName name, DataType type) {
    if (name.modifiers().size() > most) {
      throw new SourceException(
          name.position(),
          "the type " + name.name() + " takes " + (most == 0 ? "no size" : "one size"));
    }
    return type;
  }

  private static DataType decimal(TypeName type) {
    List<Integer> sizes = type.modifiers();
    if (sizes.isEmpty()) {
      return UNSIZED_DECIMAL;
    }
    int precision = sizes.getFirst();
    int scale = sizes.size() > 1 ? sizes.get(1) : 0;
    if (precision < 1 || precision > DataType.MAX_PRECISION || scale > precision) {
      throw new SourceException(
          type.position(),
          "a decimal has from 1 to "
              + DataType.MAX_PRECISION
              + " digits, and no more than those after the point");
    }
    return DataType.decimal(precision, scale);
  }
}
