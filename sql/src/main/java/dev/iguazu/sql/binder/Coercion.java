package dev.iguazu.sql.binder;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings operands to a common type, as far as SQL does that unasked. */
public final class Coercion {
  private static final String INCOMPARABLE = "cannot compare %s with %s";

  private Coercion() {}

  /** Returns the operands in one type that holds them all, as the results of a CASE must be. */
  static List<Scalar> unify(List<Operand> operands, String clash) {
    List<Operand> typed = typed(operands, clash);
    DataType common = commonType(typed, clash);
    List<Scalar> unified = new ArrayList<>(typed.size());
    for (Operand operand : typed) {
      unified.add(operand.as(common));
    }
    return unified;
  }

  static Comparison compare(Comparison.Operator operator, Operand left, Operand right) {
    if (left.type().comparesDirectlyWith(right.type())) {
      return new Comparison(operator, left.scalar(), right.scalar());
    }
    List<Operand> typed = typed(List.of(left, right), INCOMPARABLE);
    DataType target = typeForComparing(typed);
    return new Comparison(
        operator, comparand(typed.get(0), target), comparand(typed.get(1), target));
  }

  /**
   * Only the side with fewer places can lack room, and then it is beyond all values of the other.
   */
  private static Scalar comparand(Operand operand, DataType target) {
    if (operand.type().comparesDirectlyWith(target)) {
      return operand.scalar();
    }
    return hasRoom(operand, target)
        ? operand.as(target)
        : new Call(Builtins.SATURATED, List.of(TypeNames.toUnsizedDecimal(operand)), target);
  }

  /** Whether {@link #comparable} holds every value of the operands. */
  static boolean haveRoomTogether(List<Operand> operands) {
    List<Operand> typed = typed(operands, INCOMPARABLE);
    DataType target = typeForComparing(typed);
    return Lists.all(typed, operand -> hasRoom(operand, target));
  }

  private static boolean hasRoom(Operand operand, DataType target) {
    return target.kind() != TypeKind.DECIMAL
        || (operand.scalar() instanceof Literal
            ? literalsFit(List.of(operand), target)
            : NumericTypes.integerDigits(operand.scalar()) + target.scale()
                <= DataType.MAX_PRECISION);
  }

  /** Returns the operands in types that compare directly. */
  static List<Scalar> comparable(List<Operand> operands) {
    List<Operand> typed = typed(operands, INCOMPARABLE);
    DataType target = typeForComparing(typed);
    List<Scalar> converted = new ArrayList<>(typed.size());
    for (Operand operand : typed) {
      converted.add(
          operand.type().comparesDirectlyWith(target) ? operand.scalar() : operand.as(target));
    }
    return converted;
  }

  /**
   * If the literals among the operands fit the type of the rest without loss, only they are
   * converted: a bare column is what statistics describe.
   */
  private static DataType typeForComparing(List<Operand> typed) {
    DataType common = commonType(typed, INCOMPARABLE);
    DataType narrower = typeOfOnlyVariable(typed);
    return narrower != null
            && common.kind() != TypeKind.DOUBLE
            && !narrower.comparesDirectlyWith(common)
            && literalsFit(typed, narrower)
        ? narrower
        : common;
  }

  /** Whether values of the two types can be compared at all. */
  static boolean areCompatible(DataType a, DataType b) {
    return a.kind() == b.kind()
        || (a.kind().isNumeric() && b.kind().isNumeric())
        || (isTemporal(a) && isTemporal(b));
  }

  /** Whether a value converts to the type unasked. */
  public static boolean widens(DataType from, DataType to) {
    return areCompatible(from, to) && width(from) <= width(to);
  }

  private static boolean isTemporal(DataType type) {
    return type.kind() == TypeKind.DATE || type.kind() == TypeKind.TIMESTAMP;
  }

  private static List<Operand> typed(List<Operand> operands, String clash) {
    DataType known = commonType(operands, clash);
    List<Operand> typed = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      typed.add(operand.typedLike(known));
    }
    return typed;
  }

  /** Returns the type that holds all operands that have a type: text if none has. */
  private static DataType commonType(List<Operand> operands, String clash) {
    DataType widest = null;
    int integerDigits = 0;
    int scale = 0;
    for (Operand operand : operands) {
      if (operand.isUntyped()) {
        continue;
      }
      DataType type = operand.type();
      if (widest != null && !areCompatible(widest, type)) {
        throw new SourceException(operand.position(), clash.formatted(widest, type));
      }
      if (widest == null
          || width(type) > width(widest)
          || (width(type) == width(widest) && prevails(type) > prevails(widest))) {
        widest = type;
      }
      integerDigits = Math.max(integerDigits, NumericTypes.integerDigits(operand.scalar()));
      scale = Math.max(scale, type.scale());
    }
    if (widest == null) {
      return DataType.TEXT;
    }
    return widest.kind() == TypeKind.DECIMAL ? NumericTypes.decimal(integerDigits, scale) : widest;
  }

  /**
   * Ranks types of one kind as PostgreSQL does: a zone or a collation prevails, and a real yields.
   */
  private static int prevails(DataType type) {
    return !type.isOpaque()
        ? 0
        : switch (type.kind()) {
          case TIMESTAMP -> 1;
          case DOUBLE -> -1;
          default -> type.collation().isEmpty() ? 0 : 1;
        };
  }

  /** Ranks compatible types: the narrower converts to the wider. */
  private static int width(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, TEXT, INTERVAL, DATE, SMALLINT -> 0;
      case TIMESTAMP, INTEGER -> 1;
      case BIGINT -> 2;
      case DECIMAL -> 3;
      case DOUBLE -> 4;
    };
  }

  private static @Nullable DataType typeOfOnlyVariable(List<Operand> operands) {
    DataType found = null;
    for (Operand operand : operands) {
      if (!(operand.scalar() instanceof Literal)) {
        if (found != null) {
          return null;
        }
        found = operand.type();
      }
    }
    return found;
  }

  private static boolean literalsFit(List<Operand> operands, DataType type) {
    for (Operand operand : operands) {
      if (operand.scalar() instanceof Literal(Object value, DataType own)
          && value != null
          && !survives(value, own, type)) {
        return false;
      }
    }
    return true;
  }

  private static boolean survives(Object value, DataType own, DataType other) {
    try {
      return value.equals(Casts.cast(Casts.cast(value, own, other), other, own));
    } catch (EvaluationException outOfRange) {
      return false;
    }
  }
}
