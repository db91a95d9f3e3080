package dev.iguazu.executor.file;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import dev.iguazu.algebra.type.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which SQL type holds the values of a Parquet field. */
final class ParquetTypes {
  private static final DataType UNSIGNED_BIGINT = DataType.decimal(20, 0);

  private ParquetTypes() {}

  /** Returns null if there is none. */
  static @Nullable DataType of(SchemaNode field) {
    if (!(field instanceof PrimitiveNode leaf) || isRepeated(leaf)) {
      return null;
    }
    return switch (leaf.logicalType()) {
      case null -> of(leaf.type());
      case LogicalType.NullType _ -> of(leaf.type());
      case LogicalType.IntType integer -> of(integer);
      case LogicalType.DecimalType decimal when decimal.precision() <= DataType.MAX_PRECISION ->
          DataType.decimal(decimal.precision(), decimal.scale());
      case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
          DataType.TEXT;
      case LogicalType.DateType _ -> DataType.DATE;
      case LogicalType.TimestampType _ when leaf.type() == PhysicalType.INT64 -> DataType.TIMESTAMP;
      default -> null;
    };
  }

  private static @Nullable DataType of(PhysicalType type) {
    return switch (type) {
      case BOOLEAN -> DataType.BOOLEAN;
      case INT32 -> DataType.INTEGER;
      case INT64 -> DataType.BIGINT;
      case FLOAT, DOUBLE -> DataType.DOUBLE;
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> null;
    };
  }

  private static DataType of(LogicalType.IntType type) {
    int bitsWithSign = type.bitWidth() + (type.isSigned() ? 0 : 1);
    if (bitsWithSign <= Integer.SIZE) {
      return bitsWithSign <= Short.SIZE ? DataType.SMALLINT : DataType.INTEGER;
    }
    return bitsWithSign <= Long.SIZE ? DataType.BIGINT : UNSIGNED_BIGINT;
  }

  /** Returns a field's type in Parquet's own words. */
  static String nameOf(SchemaNode field) {
    return switch (field) {
      case PrimitiveNode leaf when !isRepeated(leaf) ->
          Objects.toString(leaf.logicalType(), leaf.type().name());
      case SchemaNode.GroupNode group when !group.isList() -> group.isMap() ? "MAP" : "STRUCT";
      default -> "LIST";
    };
  }

  private static boolean isRepeated(PrimitiveNode leaf) {
    return leaf.repetitionType() == RepetitionType.REPEATED;
  }
}
