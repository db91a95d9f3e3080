package dev.iguazu.postgres;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.ForeignType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the type that stands in for each of PostgreSQL's, and reads its values. */
final class ColumnTypes {
  private static final Pattern SIZED_NUMERIC = Pattern.compile("numeric\\((\\d+),(\\d+)\\)");
  private static final DataType ANY_NUMERIC = DataType.decimal(DataType.MAX_PRECISION, 16);

  private ColumnTypes() {}

  /**
   * Takes a type as {@code format_type} spells it. One that Iguazu lacks is taken for text.
   *
   * @param equality overrides what the name says of how values compare
   */
  static ColumnDefinition define(
      String column,
      String type,
      boolean nullable,
      ForeignType.@Nullable Equality equality,
      String collation) {
    Matcher sized = SIZED_NUMERIC.matcher(type);
    if (sized.matches()) {
      int precision = Integer.parseInt(sized.group(1));
      int scale = Integer.parseInt(sized.group(2));
      if (precision <= DataType.MAX_PRECISION && scale <= precision) {
        return new ColumnDefinition(column, DataType.decimal(precision, scale), nullable);
      }
    }
    DataType standIn =
        switch (type.replaceFirst("\\(.*\\)", "")) {
          case "boolean" -> DataType.BOOLEAN;
          case "smallint" -> DataType.SMALLINT;
          case "integer" -> DataType.INTEGER;
          case "bigint" -> DataType.BIGINT;
          case "numeric" -> ANY_NUMERIC;
          case "real", "double precision" -> DataType.DOUBLE;
          case "date" -> DataType.DATE;
          case "timestamp without time zone", "timestamp with time zone" -> DataType.TIMESTAMP;
          case "interval" -> DataType.INTERVAL;
          default -> DataType.TEXT;
        };
    ForeignType foreign =
        equality == null ? ForeignType.named(type) : new ForeignType(type, equality);
    if (!collation.isEmpty()) {
      boolean isLoose = foreign != null && foreign.equality() == ForeignType.Equality.LOOSE;
      foreign =
          new ForeignType(
              type, isLoose ? ForeignType.Equality.LOOSE : ForeignType.Equality.STRICT, collation);
    }
    return new ColumnDefinition(column, standIn, nullable, foreign);
  }

  /** Returns null for a value that the stand-in lacks, as it does infinity. */
  static @Nullable Object parse(String text, ColumnDefinition column) {
    boolean isPadded =
        column.foreignType() != null && column.foreignType().name().startsWith("character(");
    try {
      return Values.parse(
          column.type().kind() == TypeKind.TIMESTAMP
              ? text.replaceFirst("(?<=:\\d\\d)(\\.\\d+)?[-+][\\d:]+$", "$1")
              : isPadded ? text.stripTrailing() : text,
          column.type());
    } catch (EvaluationException lacking) {
      return null;
    }
  }
}
