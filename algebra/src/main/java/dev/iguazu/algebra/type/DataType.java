package dev.iguazu.algebra.type;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type.
 *
 * @param precision a decimal's digits; 0 for other kinds
 * @param scale a decimal's digits after the point, which every value of the type has exactly
 * @param foreign the type of another engine that it stands in for, in a plan for that engine
 */
public record DataType(TypeKind kind, int precision, int scale, @Nullable ForeignType foreign) {
  public static final int MAX_PRECISION = 38;

  public static final DataType BOOLEAN = plain(TypeKind.BOOLEAN);
  public static final DataType SMALLINT = plain(TypeKind.SMALLINT);
  public static final DataType INTEGER = plain(TypeKind.INTEGER);
  public static final DataType BIGINT = plain(TypeKind.BIGINT);
  public static final DataType DOUBLE = plain(TypeKind.DOUBLE);
  public static final DataType TEXT = plain(TypeKind.TEXT);
  public static final DataType DATE = plain(TypeKind.DATE);
  public static final DataType TIMESTAMP = plain(TypeKind.TIMESTAMP);
  public static final DataType INTERVAL = plain(TypeKind.INTERVAL);

  public DataType(TypeKind kind, int precision, int scale) {
    this(kind, precision, scale, null);
  }

  private static DataType plain(TypeKind kind) {
    return new DataType(kind, 0, 0);
  }

  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new IllegalArgumentException("decimal(" + precision + "," + scale + ")");
    }
    return new DataType(TypeKind.DECIMAL, precision, scale);
  }

  /** Whether values of the two types are stored alike, and so compare without a cast. */
  public boolean comparesDirectlyWith(DataType other) {
    if (isOpaque() || other.isOpaque()) {
      return equals(other);
    }
    return kind.isInteger() ? other.kind.isInteger() : kind == other.kind && scale == other.scale;
  }

  public DataType standingFor(@Nullable ForeignType other) {
    return other == null ? this : new DataType(kind, precision, scale, other);
  }

  public String collation() {
    return foreign == null ? "" : foreign.collation();
  }

  /** Whether only another engine knows how its values compare. */
  public boolean isOpaque() {
    return foreign != null && foreign.equality() != ForeignType.Equality.SHARED;
  }

  /**
   * Whether equal values are alike in every way. 0 and -0 are not, and nor are a month and 30 days.
   */
  public boolean equalMeansIdentical() {
    return kind != TypeKind.DOUBLE
        && kind != TypeKind.INTERVAL
        && (foreign == null || foreign.equality() != ForeignType.Equality.LOOSE);
  }

  /** Returns the most digits that an integer or a decimal can have before the point. */
  public int integerDigits() {
    return switch (kind) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> precision - scale;
    };
  }

  /** Returns the type of a SUM of such numbers. */
  public DataType ofSum() {
    return switch (kind) {
      case DOUBLE -> DOUBLE;
      case SMALLINT, INTEGER -> BIGINT;
      default -> decimal(MAX_PRECISION, scale);
    };
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return kind == TypeKind.DECIMAL ? name + "(" + precision + "," + scale + ")" : name;
  }
}
